"""What `roll` and `attack` share: who may act, with which trait, helped by whom, at what cost."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who
from tablehand.core.model.facts import Modifier, Tally, modifiers_of
from tablehand.core.names import counted, find, nearest
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, Character, Play, Use
from tablehand.games.five_by_five.rolls.rolling import (
    ALL_OTHER_TASKS,
    OTHER,
    Purpose,
    TaskRoll,
)

Ranks = Annotated[int, About("Ranks up or down, for the circumstances.", "Ranks", toggle=True)]
Points = Annotated[int | None, Number(0), About("Magic Points to pay.", "Magic Points")]


class Assist(Purpose, frozen=True):
    """Cooperation: two ranks for a success, one for a failure, one lost for Doubles."""

    ally: Who

    def land(self, play: Play, roll: TaskRoll) -> None:
        ranks = 2 if roll.success else -1 if roll.doubles else 0 if roll.automatic else 1
        play.change(self.ally, help=ranks)
        way = "lower" if ranks < 0 else "higher"
        text = f"{self.ally}'s next task or attack is {counted(abs(ranks), 'rank')} {way}."
        play.tell_numbers(text, self.ally, roll.actor, rule="Cooperation")

    def deed(self, roll: TaskRoll) -> str:
        return f"{super().deed(roll)}, assisting {self.ally}"

    def others(self) -> tuple[str, ...]:
        return (self.ally,)

    def helps(self, name: str) -> bool:
        return name == self.ally


def begin_acting(play: Play, name: str) -> tuple[Character, tuple[Modifier, ...]]:
    """The character, ready to roll, and the help that the roll uses up."""
    play.act(name)
    helped = use_help(play, name)
    character = play.characters[name]
    if character.down:
        play.forbid(f"{name} is down, and cannot act until healed.")
    if character.action_spent:
        play.forbid(f"{name} spent this action to Defend.")
    return character, helped


def use_help(play: Play, name: str) -> tuple[Modifier, ...]:
    play.take_help(name)
    helped = modifiers_of((play.characters[name].help, "assisted"))
    if helped:
        play.change(name, help=0)
    return helped


def task_traits(character: Character) -> list[str]:
    return character.bound_to("task", "magic") + ([character.trouble] if character.trouble else [])


def trait_for(character: Character, typed: str) -> tuple[str | None, Use]:
    """The trait that a task named `typed` rolls (None for All Other Tasks), and its use."""
    if character.trouble and find(typed, [character.trouble]):
        return character.trouble, "task"
    for use in COMBAT_ROLLS:
        if find(typed, [use]):
            return character.best(use), use
    name = find(typed, character.traits)
    return name, character.traits[name].use if name else "task"


def task_trait(play: Play, character: Character, typed: str) -> tuple[str | None, Use]:
    """`trait_for`, with a word about a likely misspelling, and a refusal of a bound trait."""
    name, use = trait_for(character, typed)
    if name is None and use == "task" and not find(typed, (OTHER, ALL_OTHER_TASKS)):
        if near := nearest(typed, [*character.traits, character.trouble or ""]):
            text = f'"{typed}" is not on the sheet, so it is unskilled. Did you mean {near}?'
            play.tell_numbers(text, character.name)
    elif use not in ("task", "magic") and not find(typed, COMBAT_ROLLS):
        play.forbid(f"{name} is bound to {use.capitalize()}, and serves for nothing else.")
    return name, use


def pay_magic(play: Play, character: Character, use: Use, points: int | None) -> int | None:
    """Magic is paid for whatever the result. Returns the points, or None if it is not magic."""
    if use != "magic":
        if points is not None:
            raise Refusal("bad_value", "Only a magic trait takes Magic Points. Leave out mp=.")
        return None
    name = character.name
    cost = play.rules.spell_cost if points is None else points
    if cost > character.mp:
        left = counted(character.mp, "Magic Point")
        raise Refusal("cannot_afford", f"{name} has {left} and needs {cost}. Pay less, or rest.")
    if cost:
        play.change(name, mp=character.mp - cost)
        text = f"{name} spends {counted(cost, 'Magic Point')}."
        play.tally(Tally(name, "Magic Points", -cost, "A spell"), text)
    return cost
