"""The simulation driver: one fight under the real rules, with no parsing, text or storage."""

from random import Random
from typing import Any, Literal

from msgspec import Struct

from tablehand.core.chance.sources import Chance, Sampled
from tablehand.core.game import AnyGame
from tablehand.core.model.facts import Tally
from tablehand.core.model.state import State
from tablehand.core.model.steps import Pending, Question, Step
from tablehand.core.model.tactics import Tactics
from tablehand.core.play import AnyPlay, Play

ROUND_LIMIT = 100

Result = Literal["won", "lost", "stalled"]


class Fight(Struct, frozen=True):
    result: Result
    rounds: int
    down: frozenset[str]
    """Those of the party who were not standing at the end of some turn."""
    dead: frozenset[str]
    spent: dict[tuple[str, str], int]
    """By character and resource."""


class _Rehearsal(AnyPlay):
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
        while self.pending and (ready := self._ready()):
            self.withdraw(ready)
            self.run(ready.step, *ready.then)

    def _ready(self) -> Pending | None:
        for pending in self.pending:
            if isinstance(pending.step, Question) or not pending.step.waits(self):
                return pending
        return None


def tactics_for(game: AnyGame, state: State) -> Tactics[Any]:
    """For those in the present fight, or those whom `start` would bring into one."""
    start = Play(game, state, Chance())
    return game.tactics(
        start, [start.characters[name] for name in start.roster(state.table.roster)]
    )


def fight(tactics: Tactics[Any], random: Random) -> Fight:
    """Play on until one side has no one standing, or for `ROUND_LIMIT` rounds."""
    game = tactics.start.game
    play = _Rehearsal(game, tactics.start.state(), Sampled(random))
    play.spent = {}
    tactics.begin(random)
    play.policy = tactics.answer
    play.settle()
    if not play.table.round:
        for step in tactics.opening(play):
            play.perform(step)
        play.perform(game.start())
    pass_turn = game.next()
    first_round = play.table.round
    down: set[str] = set()
    result = _decided(play, tactics, down)
    while not result and play.table.round - first_round < ROUND_LIMIT:
        for step in tactics.turn(play):
            play.perform(step)
        if not (result := _decided(play, tactics, down)):
            play.perform(pass_turn)
    rounds = min(play.table.round - first_round + 1, ROUND_LIMIT)
    for step in tactics.aftermath(play) if result else ():
        play.perform(step)
    dead = frozenset(name for name in tactics.party if tactics.dead(play.characters[name]))
    return Fight(result or "stalled", rounds, frozenset(down), dead, play.spent)


def _decided(play: AnyPlay, tactics: Tactics[Any], down: set[str]) -> Result | None:
    """This also adds to `down` those of the party who are not standing."""
    characters = play.characters
    lost = True
    for name in tactics.party:
        if tactics.standing(characters[name]):
            lost = False
        else:
            down.add(name)
    if lost:
        return "lost"
    for name in tactics.foes:
        if tactics.standing(characters[name]):
            return None
    return "won"
