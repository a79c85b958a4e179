"""The content in force: the core's, with a campaign's packs over it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Annotated, TypeVar

from tablehand.core import play
from tablehand.core.language.values import Name
from tablehand.games.pentra.model.character import Character, Marks, Table
from tablehand.games.pentra.model.pack import Item, Origin, Power, Shift, Talent
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.model.traits import CORE_SKILLS, POWER, Traits

_Item = TypeVar("_Item", bound=Item)

_HINDRANCES = {
    "Grim": Shift(field="death"),
    "Shoddy Equipment": Shift(field="durability"),
    "Unlucky": Shift(field="edge", shift=2),
    "Uncoordinated": Shift(field="evasion", shift=2),
    "Unhealthy": Shift(field="health", shift=2),
    "Slow": Shift(field="initiative"),
    "Poverty": Shift(field="resource"),
    "Uncontrolled Power": Shift(field="drain"),
}
_TALENTS = {
    "Meticulous Gear": Talent(field="durability"),
    "Improved Meticulous Gear": Talent(field="durability", requires="Meticulous Gear"),
    "Lucky": Talent(field="edge", shift=2),
    "Quick": Talent(field="evasion", shift=2),
    "Healthy": Talent(field="health", shift=2),
    "Fast": Talent(field="initiative"),
    "Rich": Talent(field="resource"),
    "Very Rich": Talent(field="resource", requires="Rich"),
}


class Setting:
    """Starts as the core. Only `packs.checks.stack` changes one, and only while building it."""

    def __init__(self) -> None:
        self.attributes = list(CORE_SKILLS)
        self.skills = {skill: own for own, skills in CORE_SKILLS.items() for skill in skills}
        self.renamed: dict[str, str] = {}
        self.origins = {"Human": Origin(attribute="Charm")}
        self.hindrances = dict(_HINDRANCES)
        self.talents = dict(_TALENTS)
        self.items: dict[str, Item] = {}
        self.powers: dict[str, Power] = {}
        self.archetypes: dict[str, Character] = {}
        self.threats: dict[str, Character] = {}

    @cached_property
    def _traits(self) -> dict[bool, Traits]:
        return {
            False: Traits(self.attributes, self.skills),
            True: Traits([*self.attributes, POWER], self.skills),
        }

    def traits(self, rules: Rules) -> Traits:
        return self._traits[rules.power]

    def traits_changed(self) -> None:
        vars(self).pop("_traits", None)

    def items_of(self, kind: type[_Item]) -> dict[str, _Item]:
        return {name: item for name, item in self.items.items() if isinstance(item, kind)}

    def skill(self, name: str) -> str:
        """What this setting calls a skill that may have been renamed."""
        return self.renamed.get(name, name)

    def first_names(self) -> dict[str, str]:
        """Each renamed skill, with the name that it had before any pack renamed it."""
        return {new: old for old, new in reversed(self.renamed.items())}


Play = play.Play[Character, Table, Rules, Setting, Marks]

PARTY = "party"
WhomOrParty = Annotated[tuple[str, ...], Name(many=True, also=(PARTY,))]


def traits_in(play: Play) -> Traits:
    return play.content.traits(play.rules)


def living_heroes(play: Play) -> list[Character]:
    return [one for one in play.characters.values() if not (one.npc or one.dead)]


def with_party(play: Play, names: Iterable[str]) -> tuple[str, ...]:
    """Those named, once each, where `party` is every living hero who is not away."""
    party = [hero.name for hero in living_heroes(play) if not hero.away]
    each = ([name] if name in play.characters else party for name in names)
    return tuple(dict.fromkeys(chain.from_iterable(each)))
