"""Fitting a sheet that was saved under other rules to a campaign's own, and saying how."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, as_text
from tablehand.core.language.values import Items
from tablehand.core.layouts.arrivals import NOT_FIELDS, Arrival
from tablehand.core.model.state import State
from tablehand.core.names import find, fold, listed
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Code, Refusal
from tablehand.table.packs.verbs import AddPack, built_in_packs

_NOTHING = ("", "0", "none")


class Home(Struct, frozen=True):
    """What another campaign needs to know of the rules that a sheet was saved under."""

    packs: tuple[str, ...] = ()
    core_names: dict[str, tuple[str, ...]] = {}
    unknown: tuple[str, ...] = ()
    """What those rules made nothing of either."""


def home_of(play: AnyPlay, character: Any) -> Home:
    return Home(
        packs=tuple(pack.name for pack in play.packs),
        core_names=dict(play.game.core_names(play)),
        unknown=tuple(play.game.unknown(play, character)),
    )


class _Rules:
    """One set of rules, on which sheets are tried."""

    def __init__(self, game: AnyGame, state: State) -> None:
        self.play: AnyPlay = Play(game, state, Chance())
        self.play.forced = True
        self.fields = {fold(field.key): field for field in game.fields(self.play, None)}
        self.core_names = game.core_names(self.play)
        self.packs = [pack.name for pack in state.packs]
        self.fault = cache(self._fault)

    def made(self, fields: Mapping[str, str]) -> Any:
        """The character, or the refusal of their sheet."""
        try:
            return self.play.game.create(self.play, "Anyone", fields)
        except Refusal as refusal:
            return refusal

    def _fault(self, key: str, text: str) -> Code | None:
        made = self.made({key: text})
        return made.code if isinstance(made, Refusal) else None

    def is_blank(self, key: str, text: str) -> bool:
        field = self.fields.get(fold(key))
        return text in _NOTHING or (field is not None and text == as_text(field.default))


@cache
def _under_built_in_packs(game: AnyGame) -> list[State]:
    states = []
    for name in built_in_packs(game):
        play: AnyPlay = Play(game, game.empty(), Chance())
        play.perform(AddPack(name))
        states.append(play.state())
    return states


class Destination:
    """A sheet with no `Home` is taken to come from the core rules or a built-in pack."""

    def __init__(self, play: AnyPlay) -> None:
        self._here = _Rules(play.game, play.state())
        self._built_in = [_Rules(play.game, state) for state in _under_built_in_packs(play.game)]

    def built_in_keys(self) -> list[str]:
        """The fields that a sheet can have under any of the built-in packs."""
        return [field.key for rules in self._built_in for field in rules.fields.values()]

    def fitted(self, one: Arrival, home: Home | None) -> Arrival:
        """With this campaign's names and less what it refuses, and a warning for each."""
        one = self._converted(one, home)
        if isinstance(self._here.made(one.fields), Refusal):
            one = self._without_missing(one, home)
        # A roster's reader has its own word for what the table does not know.
        return one if one.kind == "row" else _warned(one, *self._idle(one, home or Home()))

    def _converted(self, one: Arrival, home: Home | None) -> Arrival:
        theirs = [home.core_names] if home else [rules.core_names for rules in self._built_in]
        foreign = {
            fold(name): core
            for names in theirs
            for name, core in names.items()
            if core and fold(name) not in self._here.fields
        }
        ours = {fold(old): new for new, core in self._here.core_names.items() for old in core}
        fields = dict(one.fields)
        warnings = []
        for key, text in one.fields.items():
            names = foreign.get(fold(key), (key,))
            if fold(key) in foreign:
                del fields[key]
                fields |= {name: text for name in names if not find(name, fields)}
            now = list(dict.fromkeys(ours.get(fold(name), name) for name in names))
            if now != [key] and text not in _NOTHING:
                warnings.append(f"{key} {text} is {listed(now)} here.")
        outfit = tuple(_with_skill(line, foreign) for line in one.outfit)
        return _warned(replace(one, fields=fields, outfit=outfit), *warnings)

    def _without_missing(self, one: Arrival, home: Home | None) -> Arrival:
        """What no known rules have is left in, to be refused as the mistake that it is."""
        fields = dict(one.fields)
        missing: dict[str, list[str]] = {}
        for key, text in one.fields.items():
            field = self._here.fields.get(fold(key))
            many = field is not None and isinstance(field.kind, Items)
            parts = Items().read(text, key) if many else (text,)
            lost = {part: at for part in parts if (at := self._found_at(key, part, home))}
            for part, advice in lost.items():
                if not any(rules.is_blank(key, part) for rules in (self._here, *self._built_in)):
                    missing.setdefault(advice, []).append(part if field else f"{key} {part}")
            if kept := [part for part in parts if part not in lost]:
                fields[key] = as_text(kept) if lost else text
            elif lost:
                del fields[key]
        gone = {fold(key): () for key in one.fields if key not in fields}
        outfit = tuple(_with_skill(line, gone) for line in one.outfit)
        warnings = (
            f"This campaign has no {listed(names, 'or')}, so they arrive without. {advice}"
            for advice, names in missing.items()
        )
        return _warned(replace(one, fields=fields, outfit=outfit), *warnings)

    def _found_at(self, key: str, text: str, home: Home | None) -> str | None:
        """Where to get something that this campaign refuses, if that is known."""
        if find(key, NOT_FIELDS) or not (fault := self._here.fault(key, text)):
            return None
        having = [rules for rules in self._built_in if not rules.fault(key, text)]
        if packs := self._absent([name for rules in having for name in rules.packs]):
            return _from_packs(packs)
        if having or (home and fault == "unknown_name"):
            return self._advice(home)
        return None

    def _idle(self, one: Arrival, home: Home) -> Iterator[str]:
        play = self._here.play
        character = self._here.made(one.fields)
        unknown = () if isinstance(character, Refusal) else play.game.unknown(play, character)
        if idle := [name for name in unknown if not find(name, home.unknown)]:
            kept = f"This campaign's rules do not know {listed(idle, 'or')}: kept, with no effect."
            yield f"{kept} {self._advice(home)}"

    def _absent(self, packs: Iterable[str]) -> list[str]:
        return [name for name in packs if not find(name, self._here.packs)]

    def _advice(self, home: Home | None) -> str:
        packs = self._absent(home.packs if home else ())
        return _from_packs(packs) if packs else "Compare the two campaigns' Rules screens."


def _from_packs(packs: list[str]) -> str:
    return "To keep all, first add the pack " + listed(f'"{name}"' for name in packs) + "."


def _warned(one: Arrival, *warnings: str) -> Arrival:
    return replace(one, warnings=(*one.warnings, *warnings))


def _with_skill(line: Line, names: Mapping[str, tuple[str, ...]]) -> Line:
    """A weapon's or a power's line. A skill that has no name here gives way to the usual one."""
    skill = fold(line.options.get("skill", ""))
    if skill not in names:
        return line
    options = {key: text for key, text in line.options.items() if key != "skill"}
    return replace(line, options=options | ({"skill": names[skill][0]} if names[skill] else {}))
