"""One casting of a power, with all that was chosen for it."""

from tablehand.core.language.values import Mention
from tablehand.core.model.records import Record
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.model.dice import Damage, read_damage


class Choices(Record, frozen=True, kw_only=True, omit_defaults=True):
    source: str = ""
    """The power's name in the content."""
    price: int | None = None
    """Its whole cost, before shorting."""
    skill: str = ""
    subject: str = ""
    """The answer to what the power `asks`, or the power to dispel."""
    sizes: int = 0
    device: str = ""
    """The effect that pays for it."""
    rigged: bool = False


class Spell(Record, frozen=True, kw_only=True):
    caster: Mention
    name: str
    power: Power
    """With its modifiers applied."""
    trait: str
    choices: Choices

    @property
    def source(self) -> str:
        return self.choices.source or self.name

    def occasion(self, *facts: RollFact) -> Occasion:
        power = self.power
        own: list[RollFact] = ["power", *facts]
        if power.heavy:
            own.append("heavy")
        if power.tires:
            own.append("tiring")
        return Occasion(weapon=self.source, type=power.type, facts=tuple(own))

    def damage(self) -> str:
        base = read_damage(self.power.damage or "0")
        return str(Damage(base.sides + (6,) * self.power.damage_dice, base.plus))

    def against(self, play: Play, name: str) -> bool:
        """Whether `name` is no willing ally of the caster's."""
        return play.characters[name].side != play.characters[self.caster].side
