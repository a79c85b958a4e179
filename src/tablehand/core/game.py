"""The one object that a game supplies. Nothing else asks which game is being played."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Generic

from msgspec import Struct

from tablehand.core.drivers.simulation import Tactics
from tablehand.core.language.fields import Field, settable, write_fields
from tablehand.core.language.line import Line
from tablehand.core.layouts.controls import (
    Budget,
    Button,
    Controls,
    Grid,
    Meter,
    Passage,
    Problem,
    Prompt,
    Section,
    Status,
)
from tablehand.core.model.state import Pack, State
from tablehand.core.model.verbs import Verb
from tablehand.core.play import C, K, Play, R, T

_STACKS_KEPT = 256


class Game(Generic[C, T, R, K]):
    """Its folder also holds `sample.txt`, and may hold `packs/*.toml` and `templates/`."""

    name: str
    title: str
    pitch: str
    credit: str
    sample_name: str
    sample_packs: tuple[str, ...] = ()
    ledger: str
    """The resource whose comings and goings the GM can review."""

    character: type[C]
    table: type[T]
    rules: type[R]
    """Each field is a switch."""
    pack: type[Pack]
    choice: type[Struct]
    """Every key that `choose` may take, each with a default."""
    verbs: tuple[type[Verb], ...]
    tactics: type[Tactics]
    visible: frozenset[str]
    """The keys of `show` that players see of an NPC. All others are the GM's."""

    def __init__(self) -> None:
        self._stacks: dict[int, tuple[tuple[Any, ...], K]] = {}

    @cached_property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def no_choice(self) -> Struct:
        return self.choice()

    @property
    def folder(self) -> Traversable:
        return files(self.package)

    def module(self, name: str) -> ModuleType | None:
        """One that its folder may hold: `builder`, `imports` or `printing`."""
        return _optional_module(f"{self.package}.{name}")

    def empty(self) -> State:
        return State({}, self.table(), self.rules())

    # Packs and switches

    def stack(self, packs: tuple[Any, ...]) -> K:
        """The content of the core rules with these packs over it. Refuses what does not fit."""
        raise NotImplementedError

    def content_of(self, packs: tuple[Any, ...]) -> K:
        # Packs hold dicts and cannot be hashed, so a stack is kept alive and known by identity.
        kept = self._stacks.get(id(packs))
        if kept is None:
            if len(self._stacks) >= _STACKS_KEPT:
                self._stacks.clear()
            kept = self._stacks[id(packs)] = packs, self.stack(packs)
        return kept[1]

    def adjust(self, play: Play[C, T, R, K]) -> None:
        """Bring the sheets into line after a switch has changed or a pack has been added."""

    def describe_pack(self, pack: Any) -> Iterable[Passage]:
        """A pack's content, but for its switches, in plain words."""
        return ()

    def reading(self, play: Play[C, T, R, K]) -> Iterable[Passage]:
        """What the Rules screen says besides switches and packs."""
        return ()

    # Sheets

    def create(self, play: Play[C, T, R, K], name: str, fields: Mapping[str, str]) -> C:
        raise NotImplementedError

    def edit(self, play: Play[C, T, R, K], character: C, fields: Mapping[str, str]) -> C:
        raise NotImplementedError

    def forget(self, play: Play[C, T, R, K], name: str) -> None:
        """Take a character who is about to be removed out of the fight and off others' sheets."""
        raise NotImplementedError

    def fields(self, play: Play[C, T, R, K], character: C | None) -> Iterable[Field]:
        """What a form offers for this character, or for a new one."""
        return settable(self.character)

    def sheet(self, play: Play[C, T, R, K], character: C) -> dict[str, str]:
        """The fields with which `add` makes this character again."""
        return write_fields(character)

    def outfit(self, play: Play[C, T, R, K], character: C) -> Iterable[Line]:
        """The lines after `add` that complete it, such as its weapons. Each names it first."""
        return ()

    def audit(self, play: Play[C, T, R, K], character: C) -> Iterable[Problem]:
        raise NotImplementedError

    def budgets(self, play: Play[C, T, R, K], character: C) -> Iterable[Budget]:
        raise NotImplementedError

    def advances(self, play: Play[C, T, R, K], character: C) -> Iterable[Button]:
        """The ways in which the character could improve next, each with its cost."""
        raise NotImplementedError

    # Replies

    def show(self, play: Play[C, T, R, K], character: C) -> dict[str, Any]:
        """The game's own keys of an entry in `characters`."""
        raise NotImplementedError

    def show_table(self, play: Play[C, T, R, K]) -> dict[str, Any]:
        """The game's own keys of `table`, as far as `play.clearance` may see them."""
        return {}

    # Screens. Each is given the viewer's `play.clearance`, and names no one hidden from it.

    def status(self, play: Play[C, T, R, K], character: C) -> Status:
        raise NotImplementedError

    def rolls(self, play: Play[C, T, R, K], character: C) -> tuple[Section, ...]:
        raise NotImplementedError

    def controls(self, play: Play[C, T, R, K], character: C, target: C | None) -> Controls:
        """`attacks` is empty when there is no `target`."""
        raise NotImplementedError

    def opposed(self, one: C, other: C) -> bool:
        """Whether `other` is a likely target for `one`."""
        return one.npc != other.npc

    def table_meters(self, play: Play[C, T, R, K]) -> Iterable[Meter]:
        return ()

    def table_buttons(self, play: Play[C, T, R, K]) -> Iterable[Button]:
        """The GM's one-tap commands for the whole table, such as resting."""
        return ()

    def due(self, play: Play[C, T, R, K]) -> Iterable[Prompt]:
        return ()

    def odds_grids(self, play: Play[C, T, R, K]) -> Iterable[Grid]:
        raise NotImplementedError


@cache
def _optional_module(path: str) -> ModuleType | None:
    return import_module(path) if find_spec(path) else None


AnyGame = Game[Any, Any, Any, Any]
