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
from tablehand.core.names import look_up
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import state_after
from tablehand.table.prep.encounters import npc_groups
from tablehand.table.simulator.batches import Crew, Job
from tablehand.table.simulator.lineup import lineup_of
from tablehand.table.simulator.reports import Estimate, chance_of
from tablehand.table.simulator.setups import resizing
from tablehand.table.simulator.simulation import FIGHTS, Simulation, checked, crew_for, summary
from tablehand.table.simulator.totals import Totals

MOST_IN_A_GROUP = 30

_GLANCE = 20
"""Fights for every count, to see where the chance crosses the one that is wanted."""
_LOOK = 200
"""Fights for the counts around there, which make the chart."""
_CHARTED = ("won", "down", "dead")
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


class _Search:
    """The chance of winning falls as foes are added, so only counts near the crossing need care."""

    def __init__(self, crew: Crew, states: dict[int, State], wanted: float, *, allies: bool):
        self.totals = {count: Totals() for count in states}
        self._crew = crew
        self._states = states
        self._wanted = wanted
        self._sign = -1 if allies else 1

    def play(self, counts: Iterable[int], fights: int, progress: Callable[[int], object]) -> bool:
        """Bring each of the counts up to so many fights. Gives whether any was short."""
        short = [count for count in counts if self.totals[count].fights < fights]
        jobs = [Job((self._states[n],), range(self.totals[n].fights, fights)) for n in short]
        for batch in self._crew.play(jobs):
            self.totals[short[batch.job]].merge(batch.totals[0])
            progress(sum(totals.fights for totals in self.totals.values()))
        return bool(short)

    def miss(self, count: int) -> float:
        """Positive if it takes more of the group."""
        return self._sign * (chance_of(self.totals[count], "won").value - self._wanted)

    def around_crossing(self, each_side: int) -> list[int]:
        # Up to the crossing the misses are positive, so their running sum peaks there. Weighted by
        # fights, one lucky glance cannot outweigh a close look.
        weighted = (self.miss(count) * totals.fights for count, totals in self.totals.items())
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
    cores: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
    cancel: Event | None = None,
) -> tuple[Tuned, Simulation]:
    """The best count, and the full report on it. The best two each get `fights` fights."""
    if not 0 <= wanted <= 1:
        raise Refusal("bad_value", "A chance of winning is 0 to 100 percent. Try 75.")
    play = Play(game, state, Chance())
    group = look_up("group of NPCs", group, npc_groups(play))
    counts = range(1, MOST_IN_A_GROUP + 1)
    states = {n: state_after(game, state, _joining(play, group, n)) for n in counts}
    crew = crew_for(game, list(states.values()), seed, cores=cores, cancel=cancel)
    member = play.characters[npc_groups(play)[group][0]]
    search = _Search(crew, states, wanted, allies=tactics_for(game, state).in_party(member))

    search.play(counts, min(_GLANCE, checked(fights)), progress)
    for each_side, enough in ((_CHARTED_EACH_SIDE, min(_LOOK, fights)), (1, fights)):
        while search.play(search.around_crossing(each_side), enough, progress):
            pass  # A closer look may move the crossing.
    finalists = search.around_crossing(1)
    best = min(finalists, key=lambda count: abs(search.miss(count)))

    won = chance_of(search.totals[best], "won")
    trials = (
        Trial(count, totals.fights, *(chance_of(totals, what) for what in _CHARTED))
        for count, totals in search.totals.items()
        if totals.fights >= min(_LOOK, fights)
    )
    reached = len(finalists) == 2 or abs(search.miss(best)) <= won.margin + _NEAR_ENOUGH
    tuned = Tuned(group, wanted, best, won, reached=reached, trials=tuple(trials))
    at_best = crew_for(game, [states[best]], crew.seed, cores=cores, cancel=cancel)
    totals = {f"With {group} ×{best}": search.totals[best]}
    return tuned, summary(at_best, totals, lineup_of(game, states[best]))


def _joining(play: AnyPlay, group: str, count: int) -> list[Line]:
    """A group that is being tuned fights, even if it is hidden for now."""
    return resizing(play, group, count, hidden=False, joining=bool(play.table.round))


def applying(play: AnyPlay, group: str, count: int) -> list[Line]:
    """The lines that give a group on the table its tuned count, and leave it where it stands."""
    members = npc_groups(play)[look_up("group of NPCs", group, npc_groups(play))]
    hidden = play.characters[members[0]].hidden
    fighting = members[0] in play.table.roster
    return resizing(play, group, count, hidden=hidden, joining=fighting)
