"""The base game with a campaign's packs over it."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from tablehand.core.names import fold
from tablehand.games.savage.model.pack import Edge, Effects, Pack
from tablehand.games.savage.model.skills import HOUSE_SKILLS, skill_list

_V = TypeVar("_V")

# Two Edges that each set one of these do not add up: the better counts.
_BEST = {"frenzy_dice": max, "cards": max, "redraw_up_to": max, "pp_per_hour": max}
_BEST |= {"recover_days": min}


@cache
def base_pack() -> Pack:
    text = (files(__package__) / "base.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), Pack)


def plain_name(written: str) -> str:
    """A Hindrance without its `:major` or `:minor`."""
    name, _, degree = written.rpartition(":")
    return name.strip() if name and fold(degree.strip()) in ("major", "minor") else written


def is_major(written: str) -> bool:
    return fold(written).replace(" ", "").endswith(":major")


def edge_key(written: str) -> str:
    return fold(plain_name(written)).replace("-", " ")


def _stacked(tables: Iterable[Mapping[str, _V]]) -> dict[str, _V]:
    latest = {fold(name): (name, item) for table in tables for name, item in table.items()}
    return dict(latest.values())


class Content:
    def __init__(self, packs: tuple[Pack, ...]) -> None:
        stack = base, *_ = (base_pack(), *packs)
        changes = [pack.skills for pack in packs]
        self.skills = {
            "base": skill_list([base.skills, *changes]),
            "house": skill_list([base.skills, HOUSE_SKILLS, *changes]),
        }
        self.awards = {trigger: award for pack in stack for trigger, award in pack.awards.items()}
        self.edges = _stacked(pack.edges for pack in stack)
        self.hindrances = _stacked(pack.hindrances for pack in stack)
        self.abilities = _stacked(pack.abilities for pack in stack)
        self.weapons = _stacked(pack.weapons for pack in stack)
        self.armor = _stacked(pack.armor for pack in stack)
        self.powers = _stacked(pack.powers for pack in stack)
        self.npcs = _stacked(pack.npcs for pack in stack)
        self._known = {
            edge_key(name): edge
            for pack in stack
            for table in (pack.abilities, pack.hindrances, pack.edges)
            for name, edge in table.items()
        }
        self.sources = lru_cache(maxsize=512)(self._sources)
        self.effects = lru_cache(maxsize=512)(self._effects)

    def edge(self, written: str) -> Edge | None:
        """The Edge, Hindrance or ability of this name, if the table knows it."""
        return self._known.get(edge_key(written))

    def _sources(self, edges: tuple[str, ...], hindrances: tuple[str, ...]) -> dict[str, Edge]:
        """The Edges and Hindrances in force, each once, without those that are replaced."""
        held = {edge_key(name): name for name in edges + hindrances if self.edge(name)}
        replaced: set[str] = set()
        for key in held:
            while (key := edge_key(self._known[key].replaces)) in self._known.keys() - replaced:
                replaced.add(key)
        return {
            plain_name(name): self._under_every_name(self._known[key])
            for key, name in held.items()
            if key not in replaced
        }

    def _under_every_name(self, edge: Edge) -> Edge:
        traits = {
            skills.find(typed) or typed: amount
            for typed, amount in edge.traits.items()
            for skills in self.skills.values()
        }
        return replace(edge, traits=traits)

    def _effects(self, edges: tuple[str, ...], hindrances: tuple[str, ...]) -> Effects:
        sums: dict[str, Any] = {}
        for edge in self.sources(edges, hindrances).values():
            for key in Effects.__struct_fields__:
                if value := getattr(edge, key):
                    sums[key] = _combined(key, sums[key], value) if key in sums else value
        return Effects(**sums)


def _combined(key: str, one: Any, other: Any) -> Any:
    if isinstance(one, dict):
        return {name: one.get(name, 0) + other.get(name, 0) for name in one | other}
    if isinstance(one, bool):
        return True
    return _BEST[key](one, other) if key in _BEST else one + other
