"""A sheet's chapters: the game's own, then every field that they leave out."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from tablehand.core.language.fields import Field
from tablehand.core.language.line import line
from tablehand.core.language.values import Items, OneOf
from tablehand.core.layouts.builder import (
    ADVANCE,
    GEAR,
    NOTES,
    STATE,
    Holding,
    Holdings,
    Offers,
    Option,
    Own,
    Panel,
    Picks,
    Piece,
    Plain,
    Steps,
)
from tablehand.core.refusal import Refusal
from tablehand.table.language.completion import values_for
from tablehand.web.screens.page import Page
from tablehand.web.screens.sheet.belongings import item_line, item_words
from tablehand.web.screens.verb_forms import Input

_HOMES = {"money": GEAR, "notes": NOTES, "away": NOTES}
"""A section that a game leaves out goes to the chapter of any of these keys that it holds."""
_SHORT_ROW = 28
"""The most letters that a row of steps can share equally on a phone."""


class Drawn(Struct, frozen=True):
    """A piece, with the macro of sheet/pieces.html that draws it."""

    macro: str
    piece: Piece | Input
    look: str = ""
    """How a row of steps is laid out."""


def _drawn(piece: Piece | Input) -> Drawn:
    macro = type(piece).__name__.lower()
    if not isinstance(piece, Steps):
        return Drawn(macro, piece)
    if any(option.detail and not option.die for option in piece.options):
        return Drawn(macro, piece, "listed")
    wordy = sum(len(option.label) for option in piece.options) > _SHORT_ROW
    return Drawn(macro, piece, "wordy" if wordy else "")


def _everyday(page: Page, character: Any) -> Iterator[Panel]:
    buttons = {
        f"{section.title}: {button.label}": (section.title, button)
        for section in page.game.everyday_gear(page.play, character)
        for button in section.buttons
    }
    offers = Offers(
        key="everyday",
        button="Add everyday gear",
        offers=tuple(
            Option(value, button.label, button.detail, group=title)
            for value, (title, button) in buttons.items()
        ),
        lines={value: button.line for value, (_, button) in buttons.items()},
    )
    if buttons:
        yield Panel("Everyday gear", (offers,), "Ready weapons and armor, to change as you like.")


def _items(character: Any) -> Panel:
    held = []
    for name, item in character.items.items():
        count = f"× {item.n}" if item.n > 1 else ""
        words = [count, "worn" if item.worn else "", item_words(item)]
        held.append(
            Holding(name, ", ".join(filter(None, words)), item_line(character.name, name, item))
        )
    adding = line("item", character.name)
    return Panel("Items", (Holdings("an item", tuple(held), adding, drop="remove"),))


class Layout:
    """One character's sheet, less what this viewer may not set."""

    def __init__(self, page: Page, character: Any) -> None:
        game = page.game
        play = page.play
        self._play = play
        self._character = character
        self._texts = game.sheet(play, character)
        self._fields = {
            field.key: field
            for field in game.fields(play, character)
            if page.viewer.is_gm or not field.about.gm
        }
        own = game.chapters(play, character)
        self.chapters = {chapter.title: list(chapter.panels) for chapter in own}
        for title in (GEAR, ADVANCE, STATE, NOTES):
            self.chapters[title] = self.chapters.pop(title, [])
        self.chapters[GEAR] = [*_everyday(page, character), *self.chapters[GEAR], _items(character)]
        for section, keys in self._left_out().items():
            home = next((_HOMES[key] for key in keys if key in _HOMES), STATE)
            self.chapters[home].append(Panel(section, (Plain(tuple(keys)),)))

    def _pieces(self) -> Iterator[Piece]:
        for panels in self.chapters.values():
            for panel in panels:
                yield from panel.pieces

    def _left_out(self) -> dict[str, list[str]]:
        placed: set[str] = set()
        for piece in self._pieces():
            if not isinstance(piece, Holdings):
                placed.update(piece.keys if isinstance(piece, Plain | Own) else [piece.key])
        sections: dict[str, list[str]] = {}
        for key, field in self._fields.items():
            if key not in placed:
                sections.setdefault(field.about.section or "Sheet", []).append(key)
        return sections

    def drawn(self, panel: Panel) -> list[Drawn]:
        return [_drawn(one) for piece in panel.pieces for one in self._controls(piece)]

    def _controls(self, piece: Piece) -> list[Piece | Input]:
        """The piece itself, or a control for each of its plain fields."""
        if not isinstance(piece, Plain):
            return [piece]
        return [self._control(self._fields[key]) for key in piece.keys if key in self._fields]

    def _control(self, field: Field) -> Piece | Input:
        text = self._texts.get(field.key, "")
        values = values_for(self._play, field, self._character)
        if isinstance(field.kind, OneOf):
            words = dict(field.about.choices)
            options = tuple(_option(value, words.get(value)) for value in values)
            return Steps(field.key, field.label, options, text, field.about.help)
        if isinstance(field.kind, Items):
            items = field.kind.read(text, field.key)
            held = tuple(Option(item, item) for item in items)
            offers = tuple(Option(value, value) for value in values if value not in items)
            noun = f"to {field.label.lower()}"
            return Picks(field.key, noun, held, offers, field.about.help, label=field.label)
        return Input(field, field.key, "" if text == "none" else text, values=[])

    def list_of(self, key: str) -> Picks | Holdings | Offers:
        """A list by its field's key, or by the verb that fills it."""
        for piece in self._pieces():
            for one in self._controls(piece):
                if isinstance(one, Picks | Offers) and one.key == key:
                    return one
                if isinstance(one, Holdings) and one.add.verb == key:
                    return one
        raise Refusal("stale", "That is no longer on the sheet. Close this and look again.")


def _option(value: str, words: str | None) -> Option:
    if value.startswith("d") and value[1:].isdecimal():
        return Option(value, value, die=int(value[1:]))
    return Option(value, words or value.replace("_", " ").capitalize())
