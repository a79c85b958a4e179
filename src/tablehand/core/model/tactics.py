"""How a game's characters fight when no one is choosing for them."""

from collections.abc import Iterable
from random import Random
from typing import Generic

from tablehand.core.model.state import C
from tablehand.core.model.steps import P, Question, Step


class Tactics(Generic[C, P]):
    """One serves one simulated fight."""

    description: str
    """The policy in plain words, for the report."""

    def __init__(self, fighters: list[C], random: Random) -> None:
        self.random = random
        self.party: list[str] = []
        self.foes: list[str] = []
        for fighter in fighters:
            side = self.party if self.in_party(fighter) else self.foes
            side.append(fighter.name)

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

    def unused(self, play: P, character: C) -> Iterable[str]:
        """What their sheet offers in a fight and these tactics never choose."""
        raise NotImplementedError

    def aftermath(self, play: P) -> Iterable[Step]:
        """The commands that decide who lives once one side has fallen."""
        return ()

    def answer(self, play: P, question: Question, options: tuple[str, ...]) -> str:
        return options[0]
