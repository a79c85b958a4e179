"""Finding how many of a group give the party a chosen chance of winning."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from threading import Event

from msgspec import Struct

from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.simulation import tactics_for
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.model.state import State
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.table.simulator.batches import Job, Runner
from tablehand.table.simulator.lineup import lineup_of
from tablehand.table.simulator.reports import Estimate, chance_of
from tablehand.table.simulator.setups import Resizing
from tablehand.table.simulator.simulation import FIGHTS, Simulation, checked, runner_for, summary
from tablehand.table.simulator.totals import Totals

MOST_IN_A_GROUP = 30

_GLANCE = 20
"""Fights for every count, to see where the chance crosses the one that is wanted."""
_LOOK = 200
"""Fights for the counts around there, which make the chart."""
_CHARTED_EACH_SIDE = 3
_NEAR_ENOUGH = 0.02


class Trial(Struct, frozen=True):
    count: int
    fights: int
    won: Estimate
    anyone_down: Estimate
    anyone_dead: Estimate


class Tuned(Struct, frozen=True):
    group: str
    wanted: float
    count: int
    won: Estimate
    reached: bool
    """False if even the fewest, or the most, leave the chance well short of `wanted`."""
    trials: tuple[Trial, ...]

    def verdict(self) -> str:
        gives = f"{self.group} ×{self.count}, against which the heroes win {self.won.value:.0%}"
        if self.reached:
            return f"The nearest to {self.wanted:.0%} is {gives}."
        return (
            f"No number of {self.group} from 1 to {MOST_IN_A_GROUP} gives {self.wanted:.0%}. "
            f"The nearest is {gives}. Tune another group, or change its sheet."
        )


Progress = Callable[[int, Tuned | None], object]
"""Is given the fights played so far and, once every count has had a glance, the best answer yet."""


class _Search:
    """The chance of winning falls as foes are added, so only counts near the crossing need care."""

    def __init__(
        self, runner: Runner, states: dict[int, State], group: str, wanted: float, *, allies: bool
    ) -> None:
        self.totals = {count: Totals() for count in states}
        self._runner = runner
        self._states = states
        self._group = group
        self._wanted = wanted
        self._sign = -1 if allies else 1
        self._charted: set[int] = set()

    def run(self, fights: int, progress: Progress) -> None:
        self._play(self.totals, min(_GLANCE, fights), progress)
        for each_side, enough in ((_CHARTED_EACH_SIDE, min(_LOOK, fights)), (1, fights)):
            moved = True
            while moved:  # A closer look may move the crossing.
                near = self._around_crossing(each_side)
                self._charted.update(near)
                self._play(near, enough, progress)
                moved = self._around_crossing(each_side) != near

    def best(self) -> Tuned:
        finalists = self._around_crossing(1)
        count = min(finalists, key=lambda count: abs(self._miss(count)))
        won = chance_of(self.totals[count], "won")
        reached = len(finalists) == 2 or abs(self._miss(count)) <= won.margin + _NEAR_ENOUGH
        trials = tuple(map(self._trial, sorted(self._charted.union(finalists))))
        return Tuned(self._group, self._wanted, count, won, reached=reached, trials=trials)

    def _play(self, counts: Iterable[int], fights: int, progress: Progress) -> None:
        """Bring each of the counts up to so many fights."""
        short = [count for count in counts if self.totals[count].fights < fights]
        jobs = [Job((self._states[n],), range(self.totals[n].fights, fights)) for n in short]
        for batch in self._runner.play(jobs):
            self.totals[short[batch.job]].merge(batch.totals[0])
            played = sum(totals.fights for totals in self.totals.values())
            progress(played, self.best() if self._charted else None)

    def _trial(self, count: int) -> Trial:
        totals = self.totals[count]
        return Trial(
            count,
            totals.fights,
            won=chance_of(totals, "won"),
            anyone_down=chance_of(totals, "down"),
            anyone_dead=chance_of(totals, "dead"),
        )

    def _miss(self, count: int) -> float:
        """Positive if it takes more of the group."""
        return self._sign * (chance_of(self.totals[count], "won").value - self._wanted)

    def _around_crossing(self, each_side: int) -> list[int]:
        # Up to the crossing the misses are positive, so their running sum peaks there. Weighted by
        # fights, one lucky glance cannot outweigh a close look.
        weighted = (self._miss(count) * totals.fights for count, totals in self.totals.items())
        sums = list(accumulate(weighted, initial=0))
        too_few = sums.index(max(sums))
        return [n for n in self.totals if too_few - each_side < n <= too_few + each_side]


def tune(
    game: AnyGame,
    state: State,
    group: str,
    wanted: float,
    fights: int = FIGHTS,
    seed: int | None = None,
    *,
    progress: Progress = lambda played, so_far: None,
    cancel: Event | None = None,
) -> tuple[Tuned, Simulation]:
    """The best count, and the full report on it. The best two each get `fights` fights."""
    if not 0 <= wanted <= 1:
        raise Refusal("bad_value", "A chance of winning is 0 to 100 percent. Try 75.")
    fights = checked(fights)
    resizing = Resizing(Play(game, state, Chance()), group)
    states = {count: resizing.state_with(count) for count in range(1, MOST_IN_A_GROUP + 1)}
    runner = runner_for(game, list(states.values()), seed, cancel=cancel)
    allies = tactics_for(game, state).in_party(resizing.first)
    search = _Search(runner, states, resizing.group, wanted, allies=allies)
    search.run(fights, progress)
    tuned = search.best()
    best = states[tuned.count]
    totals = {f"With {tuned.group} ×{tuned.count}": search.totals[tuned.count]}
    # If the group is on the heroes' side, the party is not the same at every count.
    return tuned, summary(runner_for(game, [best], runner.seed), totals, lineup_of(game, best))


def applying(play: AnyPlay, group: str, count: int) -> list[Line]:
    """The lines that give a group on the table its tuned count."""
    return Resizing(play, group).lines(count)
