"""After a hit: Defend, the wound, Critical Damage, and Resist."""

from collections.abc import Hashable
from typing import Literal

from tablehand.core.language.values import Who
from tablehand.core.model.facts import modifiers_of
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import counted
from tablehand.games.five_by_five.model.character import FABLED, Character, Choice, Play
from tablehand.games.five_by_five.model.dice import LEGENDARY, UNSKILLED
from tablehand.games.five_by_five.rolls.odds import HarmOdds, ReactionOdds, ResistOdds
from tablehand.games.five_by_five.rolls.rolling import (
    Purpose,
    TaskRoll,
    make_roll,
    roll_in_combat,
)


class Blow(Record, frozen=True):
    attacker: Who
    target: Who
    wounds: int
    critical: bool
    magic: int | None = None
    """Magic Points paid, which stand in for the weapon."""

    def odds(self, play: Play, kind: type[HarmOdds] = HarmOdds) -> HarmOdds:
        return kind(self.attacker, self.target, play.characters[self.target].wounds)


def _wound(play: Play, name: str, wounds: int) -> None:
    old = play.characters[name]
    new = play.change(name, wounds=min(old.wounds + wounds, old.max_wounds))
    fall = " and is down" if new.down else ""
    play.tell(f"{name} takes {counted(wounds, 'wound')}{fall}.", name, tone="bad")


def _land(play: Play, blow: Blow) -> None:
    _wound(play, blow.target, blow.wounds)
    play.then(Critical(blow.attacker, blow), Resist(blow.target, blow))


class _InBlow(Question[Play], frozen=True):
    """A question that a blow asks on its way."""

    blow: Blow

    def about(self) -> Hashable:
        return self.blow.target

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.blow.odds(play)


class _ForBlow(Purpose, frozen=True):
    """What the roll that answers such a question is for."""

    blow: Blow

    def harmless(self, roll: TaskRoll) -> bool:
        return False

    def forecast(self, play: Play, actor: str) -> Forecast:
        return self.blow.odds(play)


class Defend(_InBlow, frozen=True):
    """Once between their turns, at the cost of their next action."""

    kind = "defend"
    rolling = ("defend",)

    def options(self, play: Play) -> tuple[str, ...]:
        target = play.characters[self.actor]
        untrained = target.npc and target.style != "board" and not target.best("defend")
        if target.down or target.defended or target.style == "all-out" or untrained:
            return ()
        fatal = target.wounds + self.blow.wounds >= target.max_wounds
        return ("defend", "take") if fatal or self._free(play) else ("take", "defend")

    def _free(self, play: Play) -> bool:
        costs = play.rules.defend_costs_action and play.characters[self.actor].style != "board"
        return not (costs and self.actor in play.table.roster)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "take":
            _land(play, self.blow)
            return
        if self.actor in play.table.roster:
            spent = play.characters[self.actor].action_spent or not self._free(play)
            play.change(self.actor, defended=True, action_spent=spent)
        roll_in_combat(play, self.actor, "defend", Defence(self.blow), choice)

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.blow.odds(play, ReactionOdds if option == "defend" else HarmOdds)

    def lapse(self, play: Play) -> None:
        _land(play, self.blow)

    def prompt(self, play: Play) -> str:
        price = "Defending is free" if self._free(play) else "Defending costs the next turn"
        return f"{counted(self.blow.wounds, 'wound')} about to land. {price}."

    def preamble(self, play: Play) -> str:
        attacker = self.blow.attacker
        return f"{attacker} hits {self.actor}." if play.sees(attacker) else ""

    def label(self, play: Play, option: str) -> str:
        return "Take the hit" if option == "take" else "Defend"


class Defence(_ForBlow, frozen=True):
    def land(self, play: Play, roll: TaskRoll) -> None:
        if not roll.success:
            _land(play, self.blow)

    def deed(self, roll: TaskRoll) -> str:
        return "Defends" if roll.success else "fails to Defend"


def _grade(character: Character, use: Literal["weapon", "armor"]) -> int:
    """The number on the sheet, or the rank of a trait that stands in for it if that is higher."""
    carried = character.weapon if use == "weapon" else character.armor
    return max(carried, character.rank(character.best(use)))


class Critical(_InBlow, frozen=True):
    kind = "critical"

    def options(self, play: Play) -> tuple[str, ...]:
        possible = self.blow.critical and play.rules.critical_wounds
        standing = not play.characters[self.blow.target].down
        return ("roll",) if possible and standing and self._rank(play) >= UNSKILLED else ()

    def _rank(self, play: Play) -> int:
        blow = self.blow
        attacker = play.characters[blow.attacker]
        weapon = _grade(attacker, "weapon") if blow.magic is None else min(blow.magic, FABLED)
        margin = weapon - _grade(play.characters[blow.target], "armor")
        rank = min(play.rules.critical_step * margin, LEGENDARY)
        return max(rank, UNSKILLED) if play.rules.critical_floor else rank

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        shifts = modifiers_of((choice.mod, "circumstances"))
        make_roll(
            play,
            TaskRoll(
                self.actor,
                purpose=DeepCut(self.blow),
                trait=None,
                base=self._rank(play),
                shifts=shifts,
            ),
        )

    def prompt(self, play: Play) -> str:
        return "Roll for a critical."

    def label(self, play: Play, option: str) -> str:
        return "Roll the critical"


class DeepCut(_ForBlow, frozen=True):
    """What the roll for a critical is for."""

    def land(self, play: Play, roll: TaskRoll) -> None:
        if roll.success:
            _wound(play, self.blow.target, play.rules.critical_wounds)

    def deed(self, roll: TaskRoll) -> str:
        return f"scores {'a' if roll.success else 'no'} critical on {self.blow.target}"

    def others(self) -> tuple[str, ...]:
        return (self.blow.target,)

    def hides_rank(self) -> bool:
        return True


class Resist(_InBlow, frozen=True):
    kind = "resist"

    def options(self, play: Play) -> tuple[str, ...]:
        target = play.characters[self.actor]
        return ("roll",) if play.rules.shaken_penalty and not (target.down or target.shaken) else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        roll_in_combat(play, self.actor, "resist", Resistance(self.blow), choice)

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.blow.odds(play, ResistOdds)

    def prompt(self, play: Play) -> str:
        return "Wounded. Resist, or be Shaken."

    def label(self, play: Play, option: str) -> str:
        return "Resist"


class Resistance(_ForBlow, frozen=True):
    def land(self, play: Play, roll: TaskRoll) -> None:
        if not roll.success:
            play.change(roll.actor, shaken=True)
            play.tell(f"{roll.actor} is Shaken.", roll.actor, tone="bad")

    def deed(self, roll: TaskRoll) -> str:
        return "Resists" if roll.success else "fails to Resist"

    def forecast(self, play: Play, actor: str) -> Forecast:
        return self.blow.odds(play, ResistOdds)
