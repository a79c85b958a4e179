"""Where every tap and form on a campaign's pages is sent."""

import asyncio
from collections.abc import Sequence
from typing import Any

from litestar import post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from tablehand.core.chance.dice import Die
from tablehand.core.chance.sources import Wanted
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, as_text
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import verb_named
from tablehand.table.replies import Reply
from tablehand.table.reports.rule_changes import changes_rules
from tablehand.web.guards import limits
from tablehand.web.rooms.access import AnyRequest, Guest, admit
from tablehand.web.screens.page import Outcome, Page
from tablehand.web.screens.reference.previews import preview
from tablehand.web.screens.site import FORMS, allowed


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


@post("/c/{campaign:str}/tap", status_code=200, request_max_body_size=limits.PAGE_BODY)
async def tap(request: AnyRequest, campaign: FromPath[str], data: JSONBody[Tap]) -> dict[str, Any]:
    guest = await admit(request, campaign)
    room = guest.room
    outcome = Outcome(data.lines)
    if data.form is not None:
        form = allowed(FORMS, data.form, guest)
        page = Page(guest, {})
        outcome = await asyncio.to_thread(form.submit, page, data.values)
        room.wake()
    lines = outcome.lines
    answer: dict[str, Any] = {"ok": True} | ({"dialog": outcome.dialog} if outcome.dialog else {})
    if lines:
        game = room.live.game
        settings = room.live.present.state.settings
        if guest.viewer.is_gm and all(changes_rules(game, one) for one in lines):
            if not data.confirm and (asked := await preview(guest, lines)):
                return asked
            data.confirm = False  # The page's question was no part of the line.
        lines = _with_additions(game, lines, data, real_cards=settings.real_cards)
        # One pad keys in one roll: a step of several rolls is rolled by the table.
        real = data.real_dice and not any(verb_named(game, one.verb).rolls for one in lines[:-1])
        answer = _answer(guest, await room.run(lines, guest.viewer, data.key, real=real), lines)
    return answer | ({"go": outcome.go} if answer["ok"] and outcome.go else {})


ROUTES = (tap,)
