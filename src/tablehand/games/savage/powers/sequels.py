"""What powers add to a turn or a blow: damage that comes later, and Fatigue."""

from collections.abc import Hashable

from tablehand.core.language.values import Mention
from tablehand.core.model.effects import Effect
from tablehand.core.model.steps import Forecast, Question, Step
from tablehand.core.rules.effects import end_effect
from tablehand.games.savage.combat.harming.damage import Blow, roll_damage
from tablehand.games.savage.combat.sequels import IfHurt, Impact
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.powers.bestowing import linger
from tablehand.games.savage.powers.results import weary
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.scenes.hooks.sequels import SceneSequels


class PowerDamage(Question[Play], frozen=True):
    """Damage with no attack roll."""

    kind = "power_damage"

    blow: Blow
    by: Mention | None
    cause: str

    def about(self) -> Hashable:
        return self.blow.target, self.cause

    def options(self, play: Play) -> tuple[str, ...]:
        return () if play.characters[self.blow.target].incapacitated else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        by = self.by if self.by in play.characters else None
        roll_damage(play, by=by, blow=self.blow, mod=choice.mod, total=choice.total)

    def takes(self, option: str) -> tuple[str, ...]:
        return "mod", "total"

    def prompt(self, play: Play) -> str:
        target = self.blow.target if play.sees(self.blow.target) else "someone"
        return f"{self.cause}: roll damage to {target}."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.blow.damage}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.blow.target, self.actor)


def _blow(effect: Effect, target: str) -> Blow:
    details = effect.details
    facts: tuple[RollFact, ...] = ("power", "heavy") if "heavy" in details else ("power",)
    occasion = Occasion(weapon=effect.source, type=str(details.get("type", "")), facts=facts)
    return Blow(target, str(details["damage"]), int(details.get("ap", 0)), occasion=occasion)


class PowerSequels(SceneSequels):
    def turn_begins(self, play: Play, name: str) -> None:
        super().turn_begins(play, name)
        for title, effect in play.characters[name].effects.items():
            if effect.source and "damage" in effect.details and "field" not in effect.details:
                play.ask(PowerDamage(name, _blow(effect, name), effect.by, effect.source))
                end_effect(play, name, title)

    def turn_ends(self, play: Play, name: str) -> None:
        bearer = play.characters[name]
        for title, effect in bearer.effects.items():
            for other in bearer.threatens if "field" in effect.details else ():
                if not play.characters[other].incapacitated:
                    play.ask(PowerDamage(name, _blow(effect, other), name, title))
                    if "lingers" in effect.details:
                        linger(play, other, effect)

    def after(self, play: Play, impact: Impact) -> tuple[Step, ...]:
        steps = super().after(play, impact)
        if not impact.tires:
            return steps
        target = play.characters[impact.target]
        return *steps, TireIfHarmed(target.name, target.wounds, target.shaken)


class TireIfHarmed(IfHurt, frozen=True):
    def resolve(self, play: Play) -> None:
        if self.is_hurt(play) and not play.characters[self.target].incapacitated:
            weary(play, self.target)
