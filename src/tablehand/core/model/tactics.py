"""How a game's characters fight when no one is choosing for them."""

from collections.abc import Iterable
from random import Random
from typing import Generic

from tablehand.core.model.state import C
from tablehand.core.model.steps import P, Question, Step


class Tactics(Generic[C, P]):
    """One serves every fight that is played from the same state.

    What it keeps from fight to fight must follow from `start` alone. Otherwise a seed's result
    would depend on how the fights were shared between workers.
    """

    description: str
    """The policy in plain words, for the report."""
    random: Random

    def __init__(self, start: P, fighters: list[C]) -> None:
        self.start = start
        self.party = [one.name for one in fighters if self.in_party(one)]
        self.foes = [one.name for one in fighters if not self.in_party(one)]

    def begin(self, random: Random) -> None:
        """Forget the last fight."""
        self.random = random

    def opening(self, play: P) -> Iterable[Step]:
        """What happens as the sides first meet, if the fight is not already under way."""
        return ()

    def in_party(self, character: C) -> bool:
        return not character.npc

    def friends_of(self, character: C) -> list[str]:
        """Themselves included."""
        return self.party if self.in_party(character) else self.foes

    def enemies_of(self, character: C) -> list[str]:
        return self.foes if self.in_party(character) else self.party

    def standing(self, character: C) -> bool:
        raise NotImplementedError

    def dead(self, character: C) -> bool:
        return False

    def turn(self, play: P) -> Iterable[Step]:
        """What the character whose turn it is does. Each is performed before the next is taken.

        The last enemy may have fallen as the turn passed.
        """
        raise NotImplementedError

    def unused(self, character: C) -> Iterable[str]:
        """What their sheet offers in a fight and these tactics never choose."""
        raise NotImplementedError

    def aftermath(self, play: P) -> Iterable[Step]:
        """The commands that decide who lives once one side has fallen."""
        return ()

    def answer(self, play: P, question: Question, options: tuple[str, ...]) -> str:
        return options[0]
