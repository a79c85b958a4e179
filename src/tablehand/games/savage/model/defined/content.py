"""The base game with a campaign's packs over it."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeVar

from msgspec import Struct, convert
from msgspec.structs import replace

from tablehand.core.names import fold
from tablehand.games.savage.model.defined.entries import (
    edge_key,
    is_major,
    name_key,
    plain_name,
    split_bracket,
)
from tablehand.games.savage.model.defined.pack import Edge, Pack
from tablehand.games.savage.model.defined.skills import HOUSE_SKILLS, skill_list
from tablehand.games.savage.model.defined.sources import Index, Source, indexed, needs_subject

__all__ = ["Content", "Entry", "edge_key", "is_major", "plain_name"]

FULL_AUTOMATION = 2

_V = TypeVar("_V")
_FOLDER = files("tablehand.games.savage") / "content"
_HEAD = {"format": 1, "game": "savage", "name": "The base game"}


@cache
def base_packs(automation: int) -> tuple[Pack, ...]:
    """`base.toml`, and every file in the folder of this value of the switch."""
    own = (_FOLDER / f"automation-{automation}").iterdir()
    return tuple(map(_read, (_FOLDER / "base.toml", *sorted(own, key=lambda file: file.name))))


def _read(file: Traversable) -> Pack:
    return convert(_HEAD | tomllib.loads(file.read_text(encoding="utf-8")), Pack)


def _stacked(tables: Iterable[Mapping[str, _V]]) -> dict[str, _V]:
    latest = {fold(name): (name, item) for table in tables for name, item in table.items()}
    return dict(latest.values())


class Entry(Struct, frozen=True):
    """An Edge, a Hindrance, an ability or an ancestry, as one character has it."""

    name: str
    edge: Edge
    subject: str = ""
    major: bool = False
    granted_by: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.subject})" if self.subject else self.name

    def source(self) -> Source:
        return Source(self.label, self.edge.clauses(major=self.major), self.subject)

    def lacks_subject(self) -> bool:
        return not self.subject and any(map(needs_subject, (self.edge, *self.edge.effects)))


class Content:
    def __init__(self, packs: tuple[Pack, ...], automation: int = FULL_AUTOMATION) -> None:
        self._packs = packs
        self._automation = automation
        stack = base, *_ = (*base_packs(automation), *packs)
        changes = [pack.skills for pack in packs]
        self.skills = {
            "base": skill_list([base.skills, *changes]),
            "house": skill_list([base.skills, HOUSE_SKILLS, *changes]),
        }
        self.awards = {trigger: award for pack in stack for trigger, award in pack.awards.items()}
        hours = [pack.fatigue_hours for pack in stack if pack.fatigue_hours is not None]
        self.fatigue_hours = hours[-1] if hours else 0
        self.edges = _stacked(pack.edges for pack in stack)
        self.hindrances = _stacked(pack.hindrances for pack in stack)
        self.abilities = _stacked(pack.abilities for pack in stack)
        self.ancestries = _stacked(pack.ancestries for pack in stack)
        self.conditions = _stacked(pack.conditions for pack in stack)
        self.options = _stacked(pack.options for pack in stack)
        self.weapons = _stacked(pack.weapons for pack in stack)
        self.armor = _stacked(pack.armor for pack in stack)
        self.powers = _stacked(pack.powers for pack in stack)
        self.modifiers = _stacked(pack.modifiers for pack in stack)
        self.npcs = _stacked(pack.npcs for pack in stack)
        self._known = _by_key(
            table for pack in stack for table in (pack.abilities, pack.hindrances, pack.edges)
        )
        self._ancestries = _by_key([self.ancestries])
        self._conditions = _by_key([self.conditions])
        self._options = _by_key([self.options])
        self.entries = lru_cache(maxsize=2048)(self._entries)
        self.sheet = lru_cache(maxsize=2048)(self._sheet)
        self.borrowed = lru_cache(maxsize=512)(self._borrowed)

    @cached_property
    def first_release(self) -> "Content":
        """The same packs over the content of `automation` 1."""
        return self if self._automation == 1 else Content(self._packs, automation=1)

    @cached_property
    def ancestry_names(self) -> list[str]:
        """Those that a sheet may have. Under `automation` 1 the base game's are only notes."""
        stack = *base_packs(FULL_AUTOMATION), *self._packs
        return list(_stacked(pack.ancestries for pack in stack))

    def entry(self, written: str) -> Entry | None:
        """The Edge, Hindrance or ability that a sheet means by this, if the table knows it."""
        name, subject = split_bracket(written)
        major = is_major(written)
        if known := self._known.get(edge_key(written)):
            return Entry(*known, major=major)
        if known := self._known.get(name_key(name)):
            return Entry(*known, subject=subject, major=major)
        return None

    def edge(self, written: str) -> Edge | None:
        entry = self.entry(written)
        return entry.edge if entry else None

    def ancestry(self, typed: str) -> Entry | None:
        known = self._ancestries.get(name_key(typed))
        return Entry(*known) if known else None

    def option(self, typed: str) -> Entry | None:
        """A toggle that is open to anyone."""
        known = self._options.get(name_key(typed))
        return Entry(*known) if known else None

    def included(self, entry: Entry) -> Iterator[Entry]:
        """The plainer Edges that this one replaces."""
        seen = {entry.name}
        while (plainer := self.entry(entry.edge.replaces)) and plainer.name not in seen:
            seen.add(plainer.name)
            entry = replace(plainer, subject=entry.subject)
            yield entry

    def _entries(
        self, edges: tuple[str, ...], hindrances: tuple[str, ...], ancestry: str
    ) -> tuple[Entry, ...]:
        """All that is in force on a sheet: what is listed and granted, less what is replaced."""
        listed = filter(None, (self.ancestry(ancestry), *map(self.entry, edges + hindrances)))
        found = [one for entry in listed for one in self._with_grants(entry)]
        found = [self._with_subject(entry, found) for entry in found]
        replaced = {_identity(one) for entry in found for one in self.included(entry)}
        kept: dict[object, Entry] = {}
        for place, entry in enumerate(found):
            key = place if _stacks(entry) else _identity(entry)
            if key not in replaced and (key not in kept or entry.major):
                kept[key] = entry
        return tuple(kept.values())

    def _with_grants(self, listed: Entry) -> list[Entry]:
        """Each hands on its grants once, so those that grant each other cannot loop."""
        found = [listed]
        granters = set()
        for entry in found:
            edge = entry.edge
            named = (entry.subject,) if edge.subject == "entry" else ()
            if entry.label not in granters:
                granters.add(entry.label)
                grants = map(self.entry, edge.has + named + (edge.major_has if entry.major else ()))
                found += (replace(one, granted_by=listed.name) for one in grants if one)
        return found

    def _with_subject(self, entry: Entry, others: list[Entry]) -> Entry:
        """An improved Edge that names no subject has that of the plainer one."""
        if not entry.lacks_subject():
            return entry
        plainer = {one.name for one in self.included(entry)} | set(entry.edge.requires)
        subjects = (other.subject for other in others if other.name in plainer)
        return replace(entry, subject=next(filter(None, subjects), ""))

    def _index(self, sources: Iterable[Source], *, on_sheet: bool = False) -> Index:
        return indexed(sources, self.skills.values(), on_sheet=on_sheet)

    def _sheet(self, edges: tuple[str, ...], hindrances: tuple[str, ...], ancestry: str) -> Index:
        entries = self.entries(edges, hindrances, ancestry)
        return self._index((entry.source() for entry in entries), on_sheet=True)

    def _borrowed(self, label: str) -> Index:
        """What `using=` names that is not on the sheet: an option, or an Edge that was forced."""
        entry = self.option(label) or self.entry(label)
        return self._index([entry.source()] if entry else [])

    def condition(self, title: str) -> Index:
        known = self._conditions.get(name_key(title))
        return self._index([Source(title, known[1].clauses())] if known else [])

    def lasting(self, title: str, source: str, details: tuple[tuple[str, int | str], ...]) -> Index:
        """What an effect does on behalf of the power or the condition that is its `source`."""
        given = dict(details)
        subject = str(given.get("subject", ""))
        sources = []
        raised = bool(given.get("raised"))
        power = self.powers.get(source)
        if word := str(given.get("mod", "")):
            if mod := (self.modifiers | (power.mods if power else {})).get(word):
                sources.append(Source(title, mod.clauses(raised=raised)))
        elif power:
            sources.append(Source(title, power.clauses(raised=raised), subject))
        elif known := self._conditions.get(name_key(source)):
            sources.append(Source(title, known[1].clauses(), subject))
        if edge := given.get("edge"):
            sources += [entry.source() for entry in self.entries((str(edge),), (), "")]
        return self._index(sources)


def _by_key(tables: Iterable[Mapping[str, Edge]]) -> dict[str, tuple[str, Edge]]:
    named = [(name, edge) for table in tables for name, edge in table.items()]
    latest = {name_key(name): (name, edge) for name, edge in named}
    aliases = {name_key(a): latest[name_key(name)] for name, edge in named for a in edge.aliases}
    return aliases | latest


def _stacks(entry: Entry) -> bool:
    """Whether listing it twice counts twice. Only an ancestry's ability does so for one subject."""
    edge = entry.edge
    return edge.repeatable and (bool(edge.cost) or not edge.takes_subject())


def _identity(entry: Entry) -> tuple[str, str]:
    apart = entry.edge.takes_subject()
    return entry.name, name_key(entry.subject) if apart else ""
