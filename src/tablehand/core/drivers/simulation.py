"""The simulation driver: one fight under the real rules, with no parsing, text or storage."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from tablehand.core.chance.sources import Sampled
from tablehand.core.model.facts import Tally
from tablehand.core.model.state import State
from tablehand.core.model.steps import Question, Step
from tablehand.core.play import AnyPlay, Play

if TYPE_CHECKING:
    from tablehand.core.game import AnyGame

ROUND_LIMIT = 100

Result = Literal["won", "lost", "stalled"]


class Tactics:
    """How a game's characters fight when no one is choosing for them. One serves one fight."""

    description: str
    """The policy in plain words, for the report."""

    def __init__(self, play: AnyPlay, random: Random) -> None:
        self.random = random
        self.party: list[str] = []
        self.foes: list[str] = []
        for name in self.fighters(play):
            (self.party if self.in_party(play.characters[name]) else self.foes).append(name)

    def fighters(self, play: AnyPlay) -> Iterable[str]:
        """Those in the present fight, or those whom `start` would bring into one."""
        return play.roster(play.table.order)

    def in_party(self, character: Any) -> bool:
        return not character.npc

    def standing(self, character: Any) -> bool:
        raise NotImplementedError

    def dead(self, character: Any) -> bool:
        return False

    def opening(self, play: AnyPlay) -> Iterable[Step]:
        """The commands that start the fight, if none is under way."""
        raise NotImplementedError

    def turn(self, play: AnyPlay) -> Iterable[Step]:
        """What the character whose turn it is does. Each is performed before the next is taken.

        The last enemy may have fallen as the turn passed.
        """
        raise NotImplementedError

    def pass_turn(self, play: AnyPlay) -> Step:
        raise NotImplementedError

    def aftermath(self, play: AnyPlay) -> Iterable[Step]:
        """The commands that decide who lives once one side has fallen."""
        return ()

    def answer(self, play: AnyPlay, question: Question, options: tuple[str, ...]) -> str:
        return options[0]


class Fight(Struct, frozen=True):
    result: Result
    rounds: int
    down: frozenset[str]
    """Those of the party who were not standing at the end of some turn."""
    dead: frozenset[str]
    spent: dict[tuple[str, str], int]
    """By character and resource."""


class _Rehearsal(Play[Any, Any, Any, Any]):
    spent: dict[tuple[str, str], int]

    def tally(self, tally: Tally, text: str, rule: str = "") -> None:
        if tally.amount < 0:
            key = tally.name, tally.resource
            self.spent[key] = self.spent.get(key, 0) - tally.amount

    def perform(self, step: Step) -> None:
        self.agenda = (step,)
        while self.agenda:
            self.advance()
        if self.pending:
            self.settle()

    def settle(self) -> None:
        while self.pending:
            ready = next(
                (p for p in self.pending if isinstance(p.step, Question) or not p.step.waits(self)),
                None,
            )
            if ready is None:
                return
            self.withdraw(ready)
            self.run(ready.step, *ready.then)


def fight(game: "AnyGame", state: State, random: Random) -> Fight:
    """Play on until one side has no one standing, or for `ROUND_LIMIT` rounds."""
    play = _Rehearsal(game, state, Sampled(random))
    play.spent = {}
    tactics = game.tactics(play, random)
    play.policy = tactics.answer
    play.settle()
    for step in () if play.table.round else tactics.opening(play):
        play.perform(step)
    first_round = play.table.round
    characters, standing = play.characters, tactics.standing
    party, foes = tactics.party, tactics.foes
    down: set[str] = set()

    def decided() -> Result | None:
        lost = True
        for name in party:
            if standing(characters[name]):
                lost = False
            else:
                down.add(name)
        if lost:
            return "lost"
        for name in foes:
            if standing(characters[name]):
                return None
        return "won"

    result = decided()
    while not result and play.table.round - first_round < ROUND_LIMIT:
        for step in tactics.turn(play):
            play.perform(step)
        if not (result := decided()):
            play.perform(tactics.pass_turn(play))
    rounds = min(play.table.round - first_round + 1, ROUND_LIMIT)
    for step in tactics.aftermath(play) if result else ():
        play.perform(step)
    dead = frozenset(name for name in party if tactics.dead(characters[name]))
    return Fight(result or "stalled", rounds, frozenset(down), dead, play.spent)
