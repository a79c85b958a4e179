"""Sheets, cards and the house-rules handout, holding only what one viewer may see."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.values import Name
from tablehand.core.layouts.paper import Block, Boxes, Rows, Sheet, Writing
from tablehand.core.model.facts import Audience
from tablehand.core.refusal import Refusal
from tablehand.exchange.rendering import Document, Kind
from tablehand.store.pictures import PictureStore
from tablehand.table.packs.descriptions import in_force, switch_words
from tablehand.table.viewing.views import View

_NOTE_LINES = 4


def sheets(view: View, names: Iterable[str] = (), campaign: str = "") -> Document:
    """A page for each character or group named; with no names, for each hero."""
    chosen = _named(view, names) or [one for one in view.seen() if not one.npc]
    if not chosen:
        raise Refusal("bad_value", "There are no heroes yet. Name an NPC, or print a blank sheet.")
    pages = []
    for one in chosen:
        sheet = view.game.printed_sheet(view.play, one)
        notes = _notes(view, one)
        pages.append(_over(sheet, Writing("Notes", notes, 0 if notes else _NOTE_LINES)))
    title = chosen[0].name if len(chosen) == 1 else "Character sheets"
    return _document(view, kind="sheets", title=title, campaign=campaign, pages=pages)


def with_portraits(sheets: Document, view: View, pictures: PictureStore) -> Document:
    characters = (view.state.characters[sheet.name] for sheet in sheets.sheets)
    found = {one.name: pictures.get(one.portrait) for one in characters if one.portrait}
    return replace(sheets, portraits={name: jpeg for name, jpeg in found.items() if jpeg})


def blank_sheet(view: View, campaign: str = "") -> Document:
    sheet = _over(view.game.printed_sheet(view.play, None), Writing("Notes", (), _NOTE_LINES))
    return _document(view, kind="sheets", title="Character sheet", campaign=campaign, pages=[sheet])


def cards(view: View, names: Iterable[str] = (), campaign: str = "") -> Document:
    """A card for each character or group named; with no names, for each NPC."""
    chosen = _named(view, names) or [
        one for one in view.seen() if one.npc and view.knows_numbers(one.name)
    ]
    if not chosen:
        raise Refusal("bad_value", "There are no NPCs to print. Add one, or name a character.")
    alike: dict[tuple[str, Sheet], list[Sheet]] = {}
    for one in chosen:
        card = view.game.printed_card(view.play, one)
        if notes := _notes(view, one):
            card = _over(card, Writing("Notes", notes))
        if one.gm_notes and view.viewer.is_gm:
            card = _over(card, Writing("For the GM", _lines(one.gm_notes)))
        alike.setdefault((one.group or one.name, replace(card, name="")), []).append(card)
    shared = [
        replace(same[0], name=f"{group} ×{len(same)}") if same[1:] else same[0]
        for (group, _), same in alike.items()
    ]
    return _document(view, kind="cards", title="NPC cards", campaign=campaign, pages=shared)


def handout(view: View, campaign: str = "") -> Document:
    """How this table differs from the base game. It is for players, whoever prints it."""
    game = view.game
    state = view.state
    base = game.rules()
    changed = [
        Writing(field.label, (_switch_in_words(field, value),))
        for field in fields_of(game.rules)
        if (value := getattr(state.rules, field.attribute)) != getattr(base, field.attribute)
        and field.attribute not in game.overridden(view.play)
    ]
    content = [
        Writing(passage.title, passage.lines)
        for pack in in_force(view.play)
        for passage in game.describe_pack(pack)
        if passage.audience is Audience.TABLE
    ]
    blocks = (*changed, *content) or (Writing("By the book", ("No rule is changed.",)),)
    subtitle = " ".join(pack.description for pack in state.packs if pack.description)
    page = Sheet("House rules", subtitle, ((blocks,),))
    return _document(view, kind="handout", title="House rules", campaign=campaign, pages=[page])


def _switch_in_words(field: Field, value: object) -> str:
    """The help of a yes-or-no switch says what it does when it is on."""
    rule = field.about.help
    if isinstance(value, bool):
        return rule if value else f"Not at this table: {rule}"
    return f"{rule.rstrip('.')}{'' if rule.endswith('?') else ':'} {switch_words(field, value)}."


def card_in_words(view: View, name: str) -> tuple[str, ...]:
    """A character's card as a few lines of text."""
    card = view.game.printed_card(view.play, view.state.characters[name])
    blocks = (block for band in card.bands for column in band for block in column)
    return tuple(filter(None, (card.subtitle, *map(_in_words, blocks))))


def _in_words(block: Block) -> str:
    if isinstance(block, Boxes):
        items = [f"{box.label} {box.value}" for box in block.boxes]
    elif isinstance(block, Rows):
        items = [" ".join(filter(None, row)) for row in block.rows]
    else:
        items = list(block.lines) if isinstance(block, Writing) else []
    return ": ".join(filter(None, (block.title, ", ".join(items)))) if items else ""


def _named(view: View, typed: Iterable[str]) -> list[Any]:
    names = dict.fromkeys(Name(many=True).look_up(view.play, list(typed)))
    for name in names:
        if not view.knows_numbers(name):
            raise Refusal("forbidden", f"{name}'s sheet is the GM's. Ask them to print it.")
    return [view.state.characters[name] for name in names]


def _notes(view: View, character: Any) -> tuple[str, ...]:
    own = view.viewer.runs(character)
    return _lines(character.reminders) + _lines(character.notes) if own else ()


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def _over(sheet: Sheet, below: Block) -> Sheet:
    return replace(sheet, bands=(*sheet.bands, ((below,),)))


def _document(view: View, kind: Kind, title: str, campaign: str, pages: list[Sheet]) -> Document:
    game = view.game
    return Document(
        kind,
        title,
        game=game.title,
        campaign=campaign,
        credit=game.credit,
        ink=game.ink,
        sheets=tuple(pages),
    )
