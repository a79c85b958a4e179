"""Damage with no attack roll."""

from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who, Whom
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.harming.damage import Blow, NoCap, damage_throw
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Ignore, Using
from tablehand.games.savage.model.derived.effects import AT_REST
from tablehand.games.savage.model.dice import DamageText, attributes_in, read_damage
from tablehand.games.savage.rolls.acting import Mod, require
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.toggles import toggled


class DealDamage(Verb[Play], frozen=True):
    """Damage with no attack roll, such as 9 or 2d6+1. For several targets it is rolled once."""

    verb = "damage"
    title = "Take damage"
    words = ("target", "amount")
    rolls = True

    target: Whom
    amount: Annotated[str, DamageText(lambda play, character: ("2d6", "3d6", "9"))]
    source: Annotated[Who | None, About("Who deals it.", "Dealt by")] = field(
        default=None, name="by"
    )
    ap: Annotated[int, Number(0, 999), About("Armor that it pierces.", "AP")] = 0
    mod: Mod = 0
    nocap: NoCap = False
    type: Annotated[str | None, About("Such as fire.")] = None
    heavy: Annotated[bool, About("It can harm Heavy Armor.", "Heavy Weapon")] = False
    using: Using = ()
    ignore: Ignore = ()

    def subjects(self) -> tuple[str, ...]:
        """A secret roll is about whoever deals the damage, so their reroll is secret too."""
        return (self.source,) if self.source else self.target

    def resolve(self, play: Play) -> None:
        damage = read_damage(self.amount)
        if (attributes := attributes_in(self.amount)) and not self.source:
            advice = "Add by=NAME, or type a die."
            raise Refusal("bad_value", f"That needs someone's {attributes[0]}. {advice}")
        if self.nocap:
            require(play, "mook_cap", "the Mook Cap")
        if (self.using or self.ignore) and not self.source:
            raise Refusal("bad_value", "using= and ignore= need someone's sheet. Add by=NAME.")
        toggles = toggled(play, self.source, self.using, self.ignore) if self.source else AT_REST
        occasion = replace(toggles, type=self.type or "", facts=("heavy",) if self.heavy else ())
        first, *others = (
            damage_throw(
                play,
                by=self.source,
                blow=Blow(name, self.amount, self.ap, nocap=self.nocap, occasion=occasion),
                mod=self.mod,
                total=None if damage.sides else damage.plus,
            )
            for name in self._targets()
        )
        play.throw(replace(first, further=tuple(other.harm for other in others)))

    def _targets(self) -> list[str]:
        if not self.target:
            raise Refusal("syntax", "Name who takes the damage, as in: damage NAME 2d6.")
        return list(dict.fromkeys(self.target))

    def forecast(self, play: Play) -> Forecast:
        return HarmOdds.on(play, self._targets()[0], *([self.source] if self.source else []))
