"""Prepared encounters: NPCs saved as the lines that make them, a scene's opening, or both."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf

from msgspec import Struct, json
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.language.values import TEXT_LIMIT
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import NAME_LIMIT, find, fold, look_up, new_name, spare_names
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import names_in_use
from tablehand.store import Store
from tablehand.store.prep import PrepStore
from tablehand.table.packs.moving import Destination, Home, home_of

_RENUMBERED = re.compile(r" \(\d+\)$")


class Foe(Struct, frozen=True):
    name: str
    count: int
    fields: dict[str, str]
    outfit: tuple[Line, ...] = ()
    home: Home | None = None


class Encounter(Struct, frozen=True):
    name: str
    foes: tuple[Foe, ...]
    notes: str = ""
    opening: tuple[Line, ...] = ()
    """The lines that start its scene, once its foes are on the table."""
    place: int | None = None
    """In the campaign's adventure, from 1. With one, it is not shared with other campaigns."""

    def with_count(self, name: str, count: int) -> "Encounter":
        name = look_up("group", name, (foe.name for foe in self.foes))
        foes = (replace(foe, count=count) if foe.name == name else foe for foe in self.foes)
        return replace(self, foes=tuple(foes))


class Prep:
    def __init__(self, store: Store, game: AnyGame, campaign: str) -> None:
        self._saved = PrepStore(store, game.name, campaign)

    def all(self) -> list[Encounter]:
        """The adventure's scenes in order, and then the rest by name."""
        return _in_order(self._saved.all())

    def adventure(self) -> list[Encounter]:
        return [one for one in _in_order(self._saved.own()) if one.place]

    def named(self, name: str) -> Encounter:
        encounters = {encounter.name: encounter for encounter in self.all()}
        return encounters[look_up("encounter", name, encounters)]

    def keep(self, encounter: Encounter) -> None:
        if len(encounter.notes) > TEXT_LIMIT:
            raise Refusal("too_large", f"Notes have at most {TEXT_LIMIT:,} letters. Shorten them.")
        self._saved.keep(encounter.name, json.encode(encounter), own=bool(encounter.place))

    def add(self, encounter: Encounter) -> None:
        """Save a new encounter. Prep has no undo, so a name that is in use is refused."""
        kept = {other.name: other for other in self.all()}
        if (name := find(encounter.name, kept)) and kept[name] != encounter:
            raise Refusal("bad_value", f'"{name}" is already saved. Choose another name.')
        self.keep(encounter)

    def merge(self, encounters: Iterable[Encounter]) -> None:
        """Save those that are new. One whose name another has is numbered."""
        kept = {fold(one.name): one for one in self.all()}
        for encounter in encounters:
            for name in spare_names(encounter.name):
                named = replace(encounter, name=name)
                if kept.setdefault(fold(name), named) == named:
                    self.keep(named)
                    break

    def discard(self, name: str) -> None:
        self._saved.discard(name)


def _in_order(bodies: Iterable[str]) -> list[Encounter]:
    encounters = (json.decode(body, type=Encounter) for body in bodies)
    return sorted(encounters, key=lambda one: one.place or inf)


def npc_groups(play: AnyPlay) -> dict[str, list[str]]:
    """Each group on the table with its members. A lone NPC is a group of one."""
    groups: dict[str, list[str]] = {}
    for one in play.characters.values():
        if one.npc:
            groups.setdefault(one.group or one.name, []).append(one.name)
    return groups


def encounter_of(
    play: AnyPlay, name: str, members: Iterable[str], notes: str = "", opening: Sequence[Line] = ()
) -> Encounter:
    """An encounter of these characters as they are now. A group is saved from its first member."""
    by_group: dict[str, list[str]] = {}
    for member in dict.fromkeys(members):
        by_group.setdefault(play.characters[member].group or member, []).append(member)
    if not (by_group or opening):
        raise Refusal("bad_value", "An encounter needs someone in it. Choose at least one NPC.")
    foes = []
    for group, names in by_group.items():
        first = play.characters[names[0]]
        fields = play.game.sheet(play, first)
        outfit = tuple(play.game.outfit(play, first))
        foes.append(
            Foe(_RENUMBERED.sub("", group), len(names), fields, outfit, home_of(play, first))
        )
    saved_as: dict[str, str] = {}
    for (group, names), foe in zip(by_group.items(), foes, strict=True):
        saved_as |= {group: foe.name, **dict(zip(names, _members(foe, foe.name), strict=True))}
    lines = tuple(_renamed(one, saved_as) for one in opening)
    return Encounter(new_name(name), tuple(foes), notes, lines)


def _renamed(opening: Line, names: Mapping[str, str]) -> Line:
    words = tuple(names.get(word, word) for word in opening.words)
    options = {key: names.get(text, text) for key, text in opening.options.items()}
    return Line(opening.verb, words, options)


def warnings_about(encounter: Encounter, destination: Destination) -> list[str]:
    """How its foes would differ under a campaign's rules from how they were saved."""
    return [
        f"{foe.name}: {warning}"
        for foe in encounter.foes
        for warning in _fitted(foe, destination).warnings
    ]


def _fitted(foe: Foe, destination: Destination) -> Arrival:
    outfit = tuple(replace(one, words=one.words[1:]) for one in foe.outfit)
    return destination.fitted(Arrival(foe.name, foe.fields, outfit), foe.home)


def bring_in(encounter: Encounter, play: AnyPlay, *, hidden: bool = False) -> list[Line]:
    """The lines that put an encounter on the table. Names that are in use get a number."""
    destination = Destination(play)
    lines = []
    for foe, name in _free_names(encounter, play):
        fitted = _fitted(foe, destination)
        # Forced, since this campaign's packs may lack a skill that the saved foe has.
        options = {"hidden": "yes" if hidden else "no", "force": "yes"}
        options |= {"count": str(foe.count)} if foe.count > 1 else {}
        lines.append(Line("add", (name,), fitted.fields).having(options))
        for member in _members(foe, name):
            outfit = (replace(one, words=(member, *one.words)) for one in fitted.outfit)
            lines += (one.having({"force": "yes"}) for one in outfit)
    return lines


def start_scene(encounter: Encounter, play: AnyPlay) -> list[Line]:
    """The lines that bring its foes in and open its scene, under the names that they get."""
    arrive_as: dict[str, str] = {}
    for foe, name in _free_names(encounter, play):
        members = zip(_members(foe, foe.name), _members(foe, name), strict=True)
        arrive_as |= {foe.name: name, **dict(members)}
    return [
        *([Line("end")] if closes_the_last(encounter, play) else []),
        *bring_in(encounter, play),
        *(_renamed(one, arrive_as) for one in encounter.opening),
    ]


def closes_the_last(encounter: Encounter, play: AnyPlay) -> bool:
    """An adventure's scenes follow one another, so what is left of the last is put away."""
    return bool(encounter.place) and play.game.end.offered(play, None)


def _members(foe: Foe, name: str) -> list[str]:
    return [f"{name} {n}" for n in range(1, foe.count + 1)] if foe.count > 1 else [name]


def _free_names(encounter: Encounter, play: AnyPlay) -> Iterator[tuple[Foe, str]]:
    taken = names_in_use(play)
    for foe in encounter.foes:
        for name in _names_for(foe):
            if taken.isdisjoint(wanted := set(map(fold, [name, *_members(foe, name)]))):
                break
        taken |= wanted
        yield foe, name


def _names_for(foe: Foe) -> Iterator[str]:
    """The foe's name, then `Name (2)` and so on, each leaving room for a member's number."""
    room = NAME_LIMIT - (len(f" {foe.count}") if foe.count > 1 else 0)
    return spare_names(foe.name, room)
