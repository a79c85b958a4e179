"""Task Rolls, Doubles and Karma Points. Every roll in the game is made here."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablehand.core.chance.dice import Faces
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Face, Modifier, Tally, Tone, Working, modifiers_of
from tablehand.core.model.state import Gain
from tablehand.core.names import counted
from tablehand.core.rules.counters import add_successes
from tablehand.core.rules.effects import use_roll_effects
from tablehand.core.rules.rolls import OpenRoll, SecondChance, Stakes
from tablehand.core.rules.withholding import earn
from tablehand.games.five_by_five.model.character import (
    Character,
    Choice,
    CombatRoll,
    FirstRoll,
    Marks,
    Play,
)
from tablehand.games.five_by_five.model.dice import (
    LEGENDARY,
    RANKS,
    TARGET_NUMBERS,
    TWO_D5,
    UNSKILLED,
    FiveByFiveThrow,
    as_read,
    rank_needed,
)

ALL_OTHER_TASKS = "All Other Tasks"
OTHER = "other"
"""How a line names All Other Tasks."""


class Purpose(Stakes[Play, "TaskRoll"], frozen=True, kw_only=True):
    """What a roll is for. This one is for nothing but itself."""

    counter: str | None = None

    def made(self, play: Play, roll: "TaskRoll") -> None:
        """Called when the dice have fallen. Karma may yet change the result."""

    def deed(self, roll: "TaskRoll") -> str:
        return f"{'succeeds' if roll.success else 'fails'} at {roll.trait}"

    def hides_rank(self) -> bool:
        """Whether the rank rolled at is made of the others' numbers."""
        return False

    def worth_karma(self, play: Play, roll: "TaskRoll") -> bool:
        return True


class TaskRoll(OpenRoll[Play], frozen=True):
    actor: Who
    purpose: Purpose
    trait: str | None
    """None for a critical, which neither earns nor takes Karma."""
    base: int | None
    """The trait's rank; None for Trouble."""
    shifts: tuple[Modifier, ...] = ()
    dice: Faces = ()
    karma_gained: int = 0
    karma_spent: int = 0

    @property
    def rank(self) -> int:
        return (self.base or 0) + sum(shift.amount for shift in self.shifts) + self.karma_spent

    @property
    def automatic(self) -> bool:
        return self.base is not None and not UNSKILLED <= self.rank <= LEGENDARY

    @property
    def doubles(self) -> bool:
        return bool(self.dice) and self.dice[0] == self.dice[1]

    @property
    def total(self) -> int | None:
        return self.dice[0] * self.dice[1] if self.dice else None

    @property
    def success(self) -> bool:
        if self.base is None:
            return self.doubles
        needed = rank_needed(self.dice) if self.dice else LEGENDARY + 1
        return needed is not None and needed <= self.rank

    @property
    def cost(self) -> int:
        """The Karma that would turn this failure into a success; 0 if none could."""
        if not self.dice or self.base is None or self.trait is None:
            return 0
        return max(0, (rank_needed(self.dice) or 0) - self.rank)

    def stakes(self) -> Purpose:
        return self.purpose

    def land(self, play: Play) -> None:
        add_successes(play, self.purpose.counter, self.success)
        super().land(play)

    def marked(self, marks: Marks) -> Marks:
        return replace(marks, success=self.success)

    def others(self) -> tuple[str, ...]:
        return self.purpose.others()

    def reads(self) -> tuple[str, ...]:
        return self.others() if self.purpose.hides_rank() else ()

    def outcome(self, play: Play) -> tuple[str, Tone]:
        # Players hear this, and are told neither an NPC's traits nor its dice.
        npc = play.characters[self.actor].npc
        told = replace(self, trait="a task") if npc else self
        doubles = ": Doubles" if self.doubles and not npc else ""
        text = f"{self.actor} {self.purpose.deed(told)}{doubles}."
        return text, "good" if self.success else "bad"

    def working(self, play: Play, *, veiled: bool) -> Working:
        rolled = self.base is not None and not (self.automatic or veiled)
        keys: dict[str, Any] = {
            "actor": self.actor,
            "trait": self.trait,
            "dice": self.dice,
            "total": self.total,
            "rank": "Trouble" if self.base is None else RANKS[self.rank] if rolled else None,
            "tn": TARGET_NUMBERS[self.rank] if rolled else None,
            "success": self.success,
            "doubles": self.doubles,
            "automatic": self.automatic,
            "karma_gained": self.karma_gained,
            "karma_spent": self.karma_spent,
        }
        karma = (Modifier(self.karma_spent, "Karma"),) if self.karma_spent else ()
        modifiers = (*self.shifts, *karma)
        target = "" if veiled else self._target()
        thrown = "{} × {} = {}".format(*self.dice, self.total) if self.dice else ""
        start = (
            "" if veiled or self.base is None else f"{self.trait or 'Critical'} {RANKS[self.base]}"
        )
        parts = (start, *map(str, modifiers), thrown, "Doubles" if self.doubles else "", target)
        faces = tuple(Face(6, value) for value in self.dice)
        return Working(
            text=", ".join(filter(None, parts)),
            keys=keys,
            dice=faces,
            modifiers=modifiers,
            target=target,
        )

    def _target(self) -> str:
        if self.base is None:
            return "Trouble needs Doubles"
        if self.automatic:
            return "above Legendary: no roll" if self.success else "below Unskilled: no roll"
        return f"{RANKS[self.rank]} needs {TARGET_NUMBERS[self.rank]} or less"


def roll_trait(
    play: Play,
    character: Character,
    trait: str | None,
    purpose: Purpose,
    shifts: Iterable[Modifier],
    *,
    called: str,
    resisting: bool = False,
) -> None:
    """Roll a listed trait, the Trouble, or (None) All Other Tasks.

    `called` is the task or combat roll that it stands for, which an effect may also name.
    """
    name = character.name
    if trait and play.narrate:
        play.change(name, uses=character.uses | {trait: character.uses.get(trait, 0) + 1})
    if play.narrate and not character.npc:
        play.change_table(played=play.table.night)
    if trait is not None and trait == character.trouble:
        make_roll(play, TaskRoll(name, purpose, trait, None))
        return
    effects = use_roll_effects(play, name, called, trait or OTHER)
    roll = TaskRoll(
        actor=name,
        purpose=purpose,
        trait=trait or ALL_OTHER_TASKS,
        base=character.rank(trait),
        shifts=(*shifts, *effects),
    )
    if character.shaken and not resisting:
        # Applied last, and never below Unskilled: a combat roll can always be tried.
        lost = min(play.rules.shaken_penalty, max(roll.rank, UNSKILLED))
        roll = replace(roll, shifts=(*roll.shifts, *modifiers_of((-lost, "Shaken"))))
    make_roll(play, roll)


def roll_in_combat(
    play: Play, name: str, use: CombatRoll, purpose: Purpose, choice: Choice
) -> None:
    """The Interrupt, Defend or Resist that a fight asks for. It leaves an assist waiting."""
    character = play.characters[name]
    roll_trait(
        play,
        character=character,
        trait=character.best(use),
        purpose=purpose,
        shifts=modifiers_of((choice.mod, "circumstances")),
        called=use,
        resisting=use == "resist",
    )


def make_roll(play: Play, roll: TaskRoll) -> None:
    character = play.characters[roll.actor]
    opposed = roll.purpose.opposed_by() is not None
    throw = FiveByFiveThrow(TWO_D5, roll.rank, character.karma, opposed=opposed)
    if roll.automatic:
        play.chance.ignore(throw)
    else:
        roll = replace(roll, dice=as_read(play.chance.roll(throw)))
    if roll.trait is not None and (play.rules.npc_karma or not character.npc):
        roll = replace(roll, karma_gained=roll.doubles + (roll.base is None))
    play.show(roll)
    roll.purpose.made(play, roll)
    if roll.karma_gained:
        earn(play, Gain(roll.actor, roll.karma_gained, _why_karma(roll)))
    offer = Karma(roll.actor, roll)
    if play.marks.first is None:
        affordable = bool(offer.options(play))
        play.mark(first=FirstRoll(roll.success, doubles=roll.doubles, karma_would_do=affordable))
    play.then(offer)


def _why_karma(roll: TaskRoll) -> str:
    if roll.base is not None:
        return "Doubles"
    return "Double Trouble" if roll.doubles else "Trouble"


def move_karma(play: Play, name: str, amount: int, reason: str) -> None:
    play.change(name, karma=play.characters[name].karma + amount)
    text = f"{name} {'gains' if amount > 0 else 'spends'} {abs(amount)} Karma."
    play.tally(Tally(name, "Karma", amount, reason), text, reason if amount > 0 else "")


class Karma(SecondChance[Play], frozen=True):
    """Karma is spent after the roll, a rank a point, to turn failure into success."""

    kind = "karma"

    roll: TaskRoll

    def options(self, play: Play) -> tuple[str, ...]:
        roll = self.roll
        affordable = 0 < roll.cost <= play.characters[self.actor].karma
        return ("keep", "spend") if affordable and roll.purpose.worth_karma(play, roll) else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        roll = self.roll
        if option == "spend":
            move_karma(play, self.actor, -roll.cost, "Turned a failure")
            roll = replace(roll, karma_spent=roll.cost)
            play.show(roll)
        else:
            play.tell_numbers(f"{self.actor} keeps their Karma.", self.actor)
        roll.land(play)

    def open_roll(self) -> TaskRoll:
        return self.roll

    def prompt(self, play: Play) -> str:
        roll = self.roll
        ranks = f"{RANKS[roll.rank]} to {RANKS[roll.rank + roll.cost]}"
        return f"Rolled {roll.total}. Going up {counted(roll.cost, 'rank')}, {ranks}, succeeds."

    def label(self, play: Play, option: str) -> str:
        return f"Spend {self.roll.cost} Karma" if option == "spend" else "Accept the failure"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"cost": self.roll.cost}
