"""Area attacks that their targets may leap clear of."""

from collections.abc import Hashable

from msgspec.structs import replace

from tablehand.core.language.values import Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question, Step, Wait
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.harming.damage import Blow
from tablehand.games.savage.combat.hits import Strike, first_hit
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.offers import Reroll
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion

_EVASION = Modifier(-2, "evasion")


def check_evadable(*, area: bool) -> None:
    if not area:
        raise Refusal("bad_value", "Only an area attack can be evaded. Leave out evade=.")


class Evadable(Strike, frozen=True):
    """A roll that hits stands at once, as the targets roll before any damage."""

    def sequel(self, roll: TraitRoll) -> Step | None:
        return Blast(roll, self.struck(roll)) if roll.success else None

    def land(self, play: Play, roll: TraitRoll) -> None:
        super().land(play, roll)
        name = roll.attempt.occasion.weapon
        weapon = play.characters[roll.actor].weapons.get(name)
        if weapon and weapon.range and not roll.success:
            play.remember(roll.actor, adrift=name)
            play.tell("The blast drifts, and may still catch someone.", roll.actor)


class Stomping(Strike, frozen=True):
    def sets_target(self) -> bool:
        return True

    def sequel(self, roll: TraitRoll) -> Step | None:
        blows = tuple(replace(blow, raised=False) for blow in self.struck(roll))
        return Blast(roll, blows, opposed=True) if roll.success else None


class Blast(Step[Play], frozen=True):
    roll: TraitRoll
    blows: tuple[Blow, ...]
    opposed: bool = False
    """They must match the attack's total, and have no penalty."""

    def resolve(self, play: Play) -> None:
        roll = self.roll
        roll.land(play)
        # The odds are for the first target, whose fate no other's bears on.
        first = roll.attempt.marks[0].target
        blows = tuple(b for b in self.blows if b.target == first or not play.chance.branches)
        for blow in blows:
            evade = LeapClear(
                blow.target, roll.actor, roll.totals[blow.place] if self.opposed else None
            )
            if evade.options(play):
                play.ask(evade)
        play.then(BlastLands(roll.actor, blows))


class Evading(Purpose, frozen=True):
    kind = "evade"
    doing = "leap clear"

    attacker: Who

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def against(self, play: Play) -> str:
        return self.attacker

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            play.change(roll.actor, evaded=(*play.characters[roll.actor].evaded, self.attacker))


class LeapClear(RollQuestion, frozen=True):
    kind = "evade"

    attacker: Who
    to_match: int | None = None

    def about(self) -> Hashable:
        return self.attacker

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        return () if character.incapacitated or character.vehicle else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        extra = [_EVASION] if self.to_match is None else []
        tn = self.to_match or TARGET_NUMBER
        self.roll(play, choice, "Agility", Evading(self.attacker), *extra, tn=tn)

    def prompt(self, play: Play) -> str:
        return "Caught in the area: roll Agility to leap clear."

    def label(self, play: Play, option: str) -> str:
        return "Evade"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RollOdds((self.actor, self.attacker) if self.to_match else (self.actor,))


def _evaded_by(question: Question) -> str | None:
    """Whose attack it is about evading, if anyone's."""
    if isinstance(question, Reroll) and isinstance(question.roll.attempt.purpose, Evading):
        return question.roll.attempt.purpose.attacker
    return question.attacker if isinstance(question, LeapClear) else None


class BlastLands(Wait[Play], frozen=True):
    attacker: Who
    blows: tuple[Blow, ...]

    def waits(self, play: Play) -> bool:
        return any(_evaded_by(question) == self.attacker for _, question in play.questions())

    def proceed(self, play: Play) -> None:
        caught = []
        for blow in self.blows:
            evaded = list(play.characters[blow.target].evaded)
            if self.attacker in evaded:
                evaded.remove(self.attacker)
                play.change(blow.target, evaded=tuple(evaded))
            else:
                caught.append(blow)
        if caught:
            play.then(first_hit(self.attacker, None, tuple(caught)))
