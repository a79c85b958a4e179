"""The GM's tools at the table: calling for a roll, a new game night, settings, the command box."""

import asyncio
from typing import Any

from litestar import get
from litestar.params import FromPath

from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.model.state import Settings
from tablehand.core.refusal import Refusal
from tablehand.table.language.completion import complete
from tablehand.table.language.lines import LINE_LIMIT, read_line
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.screens.page import Outcome, Page, Values, first

_OFFERS = 12


def _heroes(page: Page) -> list[Any]:
    return [one for one in page.play.characters.values() if not one.npc]


def call_dialog(page: Page) -> str:
    game = page.game
    play = page.play
    heroes = [hero for hero in _heroes(page) if not game.has_fallen(hero)]
    usual: dict[str, str] = {}
    unusual: dict[str, str] = {}
    for hero in heroes:
        for section in game.rolls(play, hero):
            for button in section.buttons:
                if button.line.verb == "roll" and not button.ask:
                    (unusual if section.folded else usual)[button.label] = button.line.words[1]
    rest = {label: trait for label, trait in unusual.items() if label not in usual}
    context = {"heroes": heroes, "usual": sorted(usual.items()), "unusual": sorted(rest.items())}
    return page.render("dialogs/call.html", context)


def call_for_roll(page: Page, values: Values) -> Outcome:
    if not values.get("who"):
        raise Refusal("bad_value", "No one is ticked. Choose who rolls.")
    options = {key: first(values, key) or None for key in ("mod", "secret")}
    call = line("call", first(values, "trait"), *values["who"], **options)
    # No phone is asked for a secret roll, so the table makes it at once.
    rolls = [line("choose", name, "roll") for name in values["who"] if options["secret"]]
    return Outcome([call, *rolls])


def begin_night(page: Page, values: Values) -> Outcome:
    here = values.get("here", ())
    moved = [hero for hero in _heroes(page) if hero.away == (hero.name in here)]
    return Outcome([*(line("set", h.name, away=not h.away) for h in moved), line("session")])


def settings_dialog(page: Page) -> str:
    deals = any(verb.deals for verb in page.game.verbs)
    fields = [field for field in fields_of(Settings) if deals or field.attribute != "real_cards"]
    return page.render("dialogs/settings.html", {"fields": fields})


def roll_dice(page: Page, values: Values) -> Outcome:
    return Outcome([Line("dice", (first(values, "expression"),))])


@get("/c/{campaign:str}/complete")
async def completions(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    page = Page(await admit_gm(request, campaign), {})
    text = request.query_params.get("line", "")[:LINE_LIMIT]
    typed, offers = await asyncio.to_thread(complete, page.play, text)
    return {"start": text.removesuffix(typed), "offers": offers[:_OFFERS]}


def run_command(page: Page, values: Values) -> Outcome:
    text = first(values, "line")
    return Outcome([line("note", text) if first(values, "as") == "story" else read_line(text)])


def shortcuts_dialog(page: Page) -> str:
    return page.render("dialogs/shortcuts.html", {})


def dice_dialog(page: Page) -> str:
    return page.render("dialogs/dice.html", {})


ROUTES = (completions,)
