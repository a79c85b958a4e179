"""The Rules screen: this campaign's switches against the base game, and its packs."""

from collections.abc import Iterable
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath
from msgspec import Struct

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import as_text
from tablehand.core.language.values import Number, OneOf, Switch
from tablehand.core.layouts.controls import Passage
from tablehand.core.names import find
from tablehand.table.packs.descriptions import (
    describe_rules,
    in_force,
    switch_words,
    switches_as_pack,
)
from tablehand.table.packs.files import PACK_BYTES, pack_too_large
from tablehand.table.packs.verbs import built_in_line, read_built_in_packs, uploaded_line
from tablehand.table.reports.rule_changes import sheet_changes
from tablehand.table.viewing.story import on_shelf
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.screens.files import HAS_PDF
from tablehand.web.screens.page import Page
from tablehand.web.screens.reference.rule_changes import ask_about_sheets
from tablehand.web.screens.transfers import download, uploaded

_MENU_LETTERS = 24
"""A phone's menu would cut a longer choice short."""


class ShownSwitch(Struct, frozen=True):
    field: Field
    value: str
    """As a line spells it."""
    words: str
    base: str
    """The base game's value in words, if this campaign's differs."""
    choices: list[tuple[str, str]]
    overridden: bool
    """A pack has a rule of its own in its place."""

    @property
    def control(self) -> str:
        kind = self.field.kind
        if self.choices:
            wordy = any(len(words) > _MENU_LETTERS for _, words in self.choices)
            return "list" if wordy else "menu"
        if isinstance(kind, Number):
            return "stepper"
        return "checkbox" if kind == Switch() else "text"


class Section(Struct, frozen=True):
    title: str
    switches: list[ShownSwitch]

    @property
    def changed(self) -> int:
        return sum(bool(switch.base) for switch in self.switches)

    @property
    def draft(self) -> bool:
        return self.switches[0].field.about.draft


def _switch(field: Field, value: object, *, overridden: bool) -> ShownSwitch:
    values = field.kind.choices if isinstance(field.kind, OneOf) else dict(field.about.choices)
    return ShownSwitch(
        field=field,
        value=as_text(value),
        words="Replaced by a pack" if overridden else switch_words(field, value),
        base="" if overridden or value == field.default else switch_words(field, field.default),
        choices=[(one, switch_words(field, one)) for one in values],
        overridden=overridden,
    )


def packs_on_offer(page: Page) -> dict[str, Any]:
    taken = [pack.name for pack in page.play.packs]
    offered = read_built_in_packs(page.game).items()
    return {name: pack for name, pack in offered if not find(pack.name, taken)}


def _readable(page: Page, passages: Iterable[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.audience <= page.view.clearance]


def screen(page: Page) -> str:
    game = page.game
    play = page.play
    overridden = set(game.overridden(play))
    switches = []
    for field in fields_of(game.rules):
        value = getattr(play.rules, field.attribute)
        switches.append(_switch(field, value, overridden=field.attribute in overridden))
    sections: dict[str, list[ShownSwitch]] = {}
    for switch in switches:
        # A player reads the changed ones first, in a list of their own.
        if page.viewer.is_gm or not switch.base:
            sections.setdefault(switch.field.about.section or "General", []).append(switch)
    upgrade = game.upgrade(play) if page.viewer.is_gm else None
    context = {
        "upgrade": upgrade,
        "altered": sheet_changes(game, page.present.state, [upgrade.line]) if upgrade else [],
        "sections": [Section(title, listed) for title, listed in sections.items()],
        "changed": [switch for switch in switches if switch.base],
        "packs": [_readable(page, describe_rules(game, pack)) for pack in in_force(play)],
        "lore": on_shelf(page.view, "lore"),
        "offers": [(pack, built_in_line(name)) for name, pack in packs_on_offer(page).items()],
        "reading": _readable(page, game.reading(play)),
        "has_pdf": HAS_PDF,
    }
    return page.render("reference/rules.html", context)


@post("/c/{campaign:str}/pack-file", status_code=200, request_max_body_size=None)
async def upload_pack(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    guest = await admit_gm(request, campaign)
    data = await uploaded(request, PACK_BYTES, pack_too_large())
    adding = uploaded_line(request.query_params.get("file_name", ""), data)
    confirmed = request.query_params.get("confirm")
    if not confirmed and (asked := await ask_about_sheets(guest, [adding])):
        return asked
    reply = await guest.room.run([adding], guest.viewer, None)
    if reply.refusal:
        raise reply.refusal
    return {"ok": True}


@get("/c/{campaign:str}/pack-file")
async def download_pack(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    room = (await admit_gm(request, campaign)).room
    name = f"{room.record.name} rules"
    text = switches_as_pack(room.live.game, room.live.present.state, name)
    return download(text.encode(), name, "toml", "application/toml")


ROUTES = (upload_pack, download_pack)
