"""Where every tap and form on a campaign's pages is sent."""

import asyncio
from collections.abc import Sequence
from typing import Any

from litestar import post
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.dice import Die
from tablehand.core.chance.sources import Wanted
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, as_text
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import verb_named
from tablehand.table.replies import Reply
from tablehand.table.reports.rule_changes import changes_rules
from tablehand.web.rooms.access import AnyRequest, Guest, admit
from tablehand.web.screens.page import Outcome, Page
from tablehand.web.screens.reference.rule_changes import ask_about_sheets
from tablehand.web.screens.site import FORMS, allowed
from tablehand.web.screens.verb_forms import missing_field


class Tap(Struct):
    """Lines, or a form that comes to some. The rest is added as the table asks for it."""

    key: str
    lines: list[Line] = []
    form: str | None = None
    values: dict[str, list[str]] = {}
    real_dice: bool = False
    dice: list[int] = []
    cards: list[str] = []
    force: bool = False
    confirm: bool = False


def _with_additions(
    game: AnyGame, lines: Sequence[Line], tap: Tap, *, real_cards: bool
) -> list[Line]:
    """The lines, with the dice, cards, force and confirmation that the table asked for."""
    *earlier, last = (one.having({"force": "yes"} if tap.force else {}) for one in lines)
    added = {"dice": as_text(tap.dice)} if tap.dice else {}
    deals = verb_named(game, last.verb).deals and last.option("cards") is None
    if tap.cards or (real_cards and deals):
        added["cards"] = as_text(tap.cards)
    return [*earlier, last.having(added | ({"confirm": "yes"} if tap.confirm else {}))]


def _pad(die: Die) -> dict[str, Any]:
    return {"sides": die.sides, "lowest": die.lowest, "explodes": die.explodes, "label": die.label}


def _answer(guest: Guest, reply: Reply, lines: Sequence[Line]) -> dict[str, Any]:
    refusal = reply.refusal
    if refusal is None:
        reads = verb_named(guest.room.live.game, lines[-1].verb).changes_nothing
        return {"ok": True, "report": reply.text if reads else ""}
    answer = Refusal(refusal.code, refusal.reason).as_dict()
    if isinstance(refusal, Wanted):
        dice = [_pad(die) for die in refusal.dice]
        return answer | {"dice": dice, "card_for": refusal.card_for}
    if reply.differences:
        return answer | {"differences": reply.differences}
    return answer | {"may_force": refusal.forcible}


async def _run(guest: Guest, lines: Sequence[Line], tap: Tap) -> dict[str, Any]:
    live = guest.room.live
    if guest.viewer.is_gm and all(changes_rules(live.game, one) for one in lines):
        if not tap.confirm and (asked := await ask_about_sheets(guest, lines)):
            return asked
        tap = replace(tap, confirm=False)  # The page's question was no part of the line.
    real_cards = live.present.state.settings.real_cards
    lines = _with_additions(live.game, lines, tap, real_cards=real_cards)
    # One pad keys in one roll: a step of several rolls is rolled by the table.
    real = tap.real_dice and not any(verb_named(live.game, one.verb).rolls for one in lines[:-1])
    reply = await guest.room.run(lines, guest.viewer, tap.key, real=real)
    # The table says how to type what a line lacks, which helps only in the command box.
    unreadable = reply.refusal and reply.refusal.code == "syntax" and tap.form != "command"
    if unreadable and (field := missing_field(live.game, lines[-1])):
        return Refusal("syntax", f"Choose: {field.label}.").as_dict()
    return _answer(guest, reply, lines)


@post("/c/{campaign:str}/tap", status_code=200)
async def tap(request: AnyRequest, campaign: FromPath[str], data: JSONBody[Tap]) -> dict[str, Any]:
    guest = await admit(request, campaign)
    outcome = Outcome(data.lines)
    if data.form is not None:
        form = allowed(FORMS, data.form, guest)
        outcome = await asyncio.to_thread(form.submit, Page(guest, {}), data.values)
        guest.room.wake()
    if outcome.dialog:
        return {"ok": True, "dialog": outcome.dialog}
    answer = await _run(guest, outcome.lines, data) if outcome.lines else {"ok": True}
    return answer | ({"go": outcome.go} if answer["ok"] and outcome.go else {})


ROUTES = (tap,)
