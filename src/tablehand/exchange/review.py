"""A file that has been read, and what the GM changes in it before any of it is kept."""

import json
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.line import as_text
from tablehand.core.layouts.arrivals import BOOK_LIMIT, Arrival
from tablehand.core.model.state import State
from tablehand.core.names import NAME_LIMIT, new_name
from tablehand.core.refusal import Refusal
from tablehand.exchange.imports import played
from tablehand.exchange.printing import card_in_words
from tablehand.exchange.reading import Track, read
from tablehand.exchange.tidying import printable, spellable
from tablehand.table.prep.bestiary import Creature
from tablehand.table.prep.encounters import encounter_of

_MOST_SHOWN = 20_000


class Choice(Struct, frozen=True):
    """What the GM wants of one character."""

    name: str
    marks: dict[str, bool] = {}
    """Yes-or-no fields, such as whether it is a Wild Card."""
    declined: frozenset[int] = frozenset()
    """The places of the guesses that are wrong."""
    left_out: bool = False


class Review:
    """Each character has been tried alone, so that any choice of them can be brought in."""

    def __init__(self, game: AnyGame, state: State, data: bytes, track: Track = iter) -> None:
        self._game = game
        self._empty_table = replace(state, characters={})
        self.creatures: list[Creature] = []
        self.choices: list[Choice] = []
        reading = read(game, state, data, most=BOOK_LIMIT, check=self._try, track=track)
        self.arrivals = reading.arrivals
        self.unread = reading.unread

    def _try(self, one: Arrival) -> None:
        creature = self._creature(one)
        marks = self._game.readers.marks if self._game.readers else ()
        fields = creature.foe.fields
        self.creatures.append(creature)
        self.choices.append(Choice(one.name, {key: fields[key] == "yes" for key in marks}))

    def _creature(self, one: Arrival) -> Creature:
        alone = replace(one, name=one.group or one.name, group=None)
        _, _, after = played(self._game, self._empty_table, [alone])
        name = next(iter(after.state.characters))
        [foe] = encounter_of(after.play, name, [name]).foes
        return Creature(foe, card_in_words(after, name))

    def choose(self, at: int, choice: Choice) -> None:
        choice = replace(choice, name=new_name(spellable(choice.name)))
        if choice != self.choices[at]:
            self.creatures[at] = self._creature(_amended(self.arrivals[at], choice))
            self.choices[at] = choice

    def wanted(self) -> list[int]:
        places = [at for at, choice in enumerate(self.choices) if not choice.left_out]
        if not places:
            raise Refusal("bad_value", "Everyone is left out. Tick at least one character.")
        return places

    def amended(self, at: int) -> Arrival:
        return _amended(self.arrivals[at], self.choices[at])


def _amended(one: Arrival, choice: Choice) -> Arrival:
    declined = [guess for at, guess in enumerate(one.guesses) if at in choice.declined]
    fields = one.fields | {key: as_text(value) for key, value in choice.marks.items()}
    for guess in declined:
        fields |= guess.otherwise
    dropped = [guess.line for guess in declined]
    return replace(
        one,
        name=choice.name,
        group=one.group if choice.name == one.name else None,
        fields=fields,
        outfit=tuple(line for line in one.outfit if line not in dropped),
    )


def book_named(file_name: str) -> str:
    """What the bestiary calls the creatures of one file."""
    return spellable(file_name)[:NAME_LIMIT] or "Pasted text"


def source_text(source: Any) -> str:
    """What the file has for a character, for a person to compare with the sheet."""
    if not isinstance(source, str):
        source = json.dumps(_filled(source, depth=8), indent=1, ensure_ascii=False)
    text = printable(source)
    return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}…"


def _filled(value: Any, depth: int) -> Any:
    """JSON without its empty values and its bookkeeping, whose keys start with `_`."""
    if isinstance(value, dict) and depth:
        inner = {k: _filled(v, depth - 1) for k, v in value.items() if not k.startswith("_")}
        return {key: item for key, item in inner.items() if item not in ("", None, [], {})}
    if isinstance(value, list) and depth:
        return [_filled(item, depth - 1) for item in value]
    return "…" if isinstance(value, dict | list) else value
