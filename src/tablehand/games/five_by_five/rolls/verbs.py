"""The `roll` verb: a task, alone or in aid of something."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Who
from tablehand.core.model.facts import modifiers_of
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, look_up, new_name
from tablehand.core.refusal import Refusal
from tablehand.core.rules.counters import CounterTitle, counter_named
from tablehand.core.rules.rolls import with_win
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, Character, Play
from tablehand.games.five_by_five.rolls.acting import (
    Assist,
    Points,
    Ranks,
    begin_acting,
    pay_magic,
    task_trait,
    task_traits,
)
from tablehand.games.five_by_five.rolls.challenges import Attempt, open_challenges
from tablehand.games.five_by_five.rolls.first_aid import FirstAid
from tablehand.games.five_by_five.rolls.odds import TaskOdds
from tablehand.games.five_by_five.rolls.opposed import open_contest, opponents, read_opponent
from tablehand.games.five_by_five.rolls.rolling import OTHER, Purpose, roll_trait


def trait_names(play: Play, character: Character | None) -> list[str]:
    return [*(task_traits(character) if character else ()), OTHER, *COMBAT_ROLLS]


def trait_named(play: Play, character: Character, typed: str) -> str:
    """Any name will do, since what is not on the sheet is All Other Tasks."""
    return find(typed, [*character.traits, *trait_names(play, character)]) or new_name(typed)


class RollTask(Verb[Play], frozen=True):
    """Roll a trait. Any name that is not on the sheet is All Other Tasks."""

    verb = "roll"
    title = "Roll a task"
    words = ("actor", "trait")
    by = "actor"
    rolls = True

    actor: Who
    trait: Annotated[str, Text(trait_names)]
    mod: Ranks = 0
    borderline: Annotated[bool, About("The trait only nearly fits: −1.", toggle=True)] = False
    assist: Annotated[Who | None, About("Whose task or attack it helps.", toggle=True)] = None
    heal: Annotated[Who | None, About("Who is given first aid.", "First aid", toggle=True)] = None
    vs: Annotated[
        str | None, Text(opponents), About("Who opposes it, as NAME:TRAIT.", "Opposed by")
    ] = None
    challenge: Annotated[
        str | None, Text(open_challenges), About("The challenge it counts toward.", toggle=True)
    ] = None
    mp: Points = None
    counter: CounterTitle = None

    def resolve(self, play: Play) -> None:
        character, helped = begin_acting(play, self.actor)
        trait, use = task_trait(play, character, self.trait)
        purpose = self._purpose(play, trouble=trait is not None and trait == character.trouble)
        purpose = replace(purpose, counter=counter_named(play, self.counter))
        pay_magic(play, character, use, self.mp)
        shifts = (
            modifiers_of((self.mod, "circumstances"), (-self.borderline, "borderline")) + helped
        )
        character = play.characters[self.actor]
        roll_trait(
            play, character, trait, purpose, shifts, called=self.trait, resisting=use == "resist"
        )

    def _purpose(self, play: Play, *, trouble: bool) -> Purpose:
        if sum(map(bool, (self.assist, self.vs, self.challenge, self.heal))) > 1:
            raise Refusal("bad_value", "Give only one of assist, vs, challenge and heal.")
        if self.assist:
            if trouble or self.assist == self.actor:
                raise Refusal("bad_value", "Assist someone else, and not with a Trouble.")
            return Assist(self.assist)
        if self.heal:
            first_aid = FirstAid(self.heal)
            first_aid.begin(play)
            return first_aid
        if self.challenge:
            name = look_up("challenge", self.challenge, play.table.challenges)
            if name not in open_challenges(play, None):
                raise Refusal("bad_value", f"{name} is over. Set the challenge again to retry it.")
            return Attempt(name)
        return open_contest(play, self.actor, self.vs) if self.vs else Purpose()

    def forecast(self, play: Play) -> Forecast:
        opponent = read_opponent(play, self.vs)[0].name if self.vs else None
        return with_win(TaskOdds((self.actor,)), self.actor, opponent)
