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
from tablehand.table.language.lines import LINE_LIMIT
from tablehand.web.access import AnyRequest, admit_gm
from tablehand.web.visits import GM, SEATED, Feature, Form, Outcome, Part, Values, Visit, first

_OFFERS = 12


def _heroes(visit: Visit) -> list[Any]:
    return [one for one in visit.play.characters.values() if not one.npc]


def _call(visit: Visit) -> str:
    game, play = visit.game, visit.play
    heroes = [hero for hero in _heroes(visit) if not game.status(play, hero).fallen]
    usual: dict[str, str] = {}
    unusual: dict[str, str] = {}
    for hero in heroes:
        for section in game.rolls(play, hero):
            for button in section.buttons:
                if button.line.verb == "roll" and not button.ask:
                    (unusual if section.folded else usual)[button.label] = button.line.words[1]
    rest = {label: trait for label, trait in unusual.items() if label not in usual}
    context = {"heroes": heroes, "usual": sorted(usual.items()), "unusual": sorted(rest.items())}
    return visit.render("dialogs/call.html", context)


def _roll_together(visit: Visit, values: Values) -> Outcome:
    secret = first(values, "secret") or None
    lines = [line("roll", n, first(values, "trait"), secret=secret) for n in values.get("who", ())]
    if not lines:
        raise Refusal("bad_value", "No one is ticked. Choose who rolls.")
    return Outcome(lines)


def _night(visit: Visit, values: Values) -> Outcome:
    here = values.get("here", ())
    moved = [hero for hero in _heroes(visit) if hero.away == (hero.name in here)]
    return Outcome([*(line("set", h.name, away=not h.away) for h in moved), line("session")])


def _settings(visit: Visit) -> str:
    deals = any(verb.deals for verb in visit.game.verbs)
    fields = [field for field in fields_of(Settings) if deals or field.attribute != "real_cards"]
    return visit.render("dialogs/settings.html", {"fields": fields})


def _dice(visit: Visit, values: Values) -> Outcome:
    return Outcome([Line("dice", (first(values, "expression"),))])


@get("/c/{campaign:str}/complete")
async def completions(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    visit = Visit(await admit_gm(request, campaign), "", {})
    text = request.query_params.get("line", "")[:LINE_LIMIT]
    typed, offers = await asyncio.to_thread(complete, visit.play, text)
    return {"start": text.removesuffix(typed), "offers": offers[:_OFFERS]}


def _static(template: str) -> Part:
    return Part(GM, lambda visit: visit.render(template, {}))


FEATURE = Feature(
    dialogs={
        "call": Part(GM, _call),
        "settings": Part(GM, _settings),
        "shortcuts": _static("dialogs/shortcuts.html"),
        "dice": _static("dialogs/dice.html"),
    },
    forms={
        "call": Form(GM, _roll_together),
        "night": Form(GM, _night),
        "command": Form(GM, lambda visit, values: Outcome(first(values, "line"))),
        "dice": Form(SEATED, _dice),
    },
    routes=(completions,),
)
