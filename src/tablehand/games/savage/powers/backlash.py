"""A critical failure in casting, under the setting rule Dynamic Backlash."""

from collections.abc import Mapping

from msgspec.structs import replace

from tablehand.core.language.values import Mention
from tablehand.core.model.effects import Effect
from tablehand.core.model.steps import Forecast
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.conditions import stun, tire
from tablehand.games.savage.combat.harming.damage import Blow
from tablehand.games.savage.combat.hits import Hit
from tablehand.games.savage.combat.lasting import LASTS
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.dice import RAISE, TARGET_NUMBER
from tablehand.games.savage.powers.resisting import Reached, reach
from tablehand.games.savage.powers.sequels import PowerDamage
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.rolls.odds import PointsOdds
from tablehand.games.savage.rolls.points import gain_points, pay_points
from tablehand.games.savage.scenes.common.asking import AskedDice, AskedTable

_ROWS = {
    2: "catastrophe",
    3: "backfire",
    5: "drain",
    8: "stunned",
    10: "damage",
    11: "fatigue",
    12: "surge",
}
_TOLD = {
    "catastrophe": "The backlash is a catastrophe. The GM says what happens.",
    "backfire": "The power turns on the worst target there is.",
    "drain": "The backlash bleeds away Power Points.",
    "stunned": "The backlash leaves its caster reeling.",
    "damage": "The power burns its own caster.",
    "fatigue": "The backlash is exhausting.",
    "surge": "The power works after all, with a raise, and costs nothing.",
}
_RULE = "Backlash"


class Backlash(AskedTable, frozen=True):
    kind = "backlash"
    count = 2

    spell: Spell
    targets: tuple[Mention, ...]
    cost: int
    paid: int
    """What the failure has cost already."""

    def rows(self, play: Play) -> Mapping[int, str]:
        return _ROWS

    def told(self, play: Play, total: int) -> str:
        return _TOLD[self.row(play, total)]

    def take(self, play: Play, row: str) -> None:
        name = self.actor
        match row:
            case "backfire" if worst := self._worst_target(play):
                self._work(play, [worst])
            case "backfire":
                stun(play, name)
            case "drain" if not play.rules.no_power_points:
                pay_points(play, name, max(0, self.cost - self.paid), _RULE, "loses")
                play.then(LosePoints(name))
            case "stunned":
                stun(play, name)
                reeling = Effect(roll=-2, on=(self.spell.choices.skill,), details={LASTS: "fight"})
                put_effect(play, name, _RULE, reeling)
            case "damage":
                play.then(PowerDamage(name, Blow(name, f"2d6+{self.cost}"), None, _RULE))
            case "fatigue":
                tire(play, name, 1)
            case "surge":
                gain_points(play, name, self.paid, _RULE)
                self._work(play, [one for one in self.targets if one in play.characters])

    def _worst_target(self, play: Play) -> str | None:
        """The first friend for a hostile power, and the first foe for any other."""
        spell = self.spell
        if spell.power.range == "self" or spell.power.purpose == "story":
            return None
        present = (play.characters[name] for name in play.roster(play.table.roster))
        others = (one.name for one in present if one.name != self.actor and not one.incapacitated)
        return next(
            (one for one in others if spell.against(play, one) != spell.power.hostile), None
        )

    def _work(self, play: Play, targets: list[str]) -> None:
        spell = self.spell
        reach(play, spell, [Reached(name, TARGET_NUMBER + RAISE, raised=True) for name in targets])
        if spell.power.damage and targets:
            occasion = replace(spell.occasion(), kind="cast")
            first = Blow(targets[0], spell.damage(), spell.power.ap, raised=True, occasion=occasion)
            blows = (replace(first, target=name, place=place) for place, name in enumerate(targets))
            play.then(Hit(self.actor, None, tuple(blows)))

    def prompt(self, play: Play) -> str:
        return f"{self.spell.name} gets away from you: roll for Backlash."


class LosePoints(AskedDice, frozen=True):
    kind = "drain"

    def told(self, play: Play, total: int) -> str:
        return f"More of {self.actor}'s power drains away."

    def land(self, play: Play, total: int) -> None:
        pay_points(play, self.actor, total, _RULE, "loses")

    def prompt(self, play: Play) -> str:
        return "Roll for the further Power Points that you lose."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return PointsOdds(self.actor)
