"""A campaign's one running simulation, which the danger screen draws as it sharpens."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Event, Thread
from weakref import WeakKeyDictionary

from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.prep.encounters import Encounter
from tablehand.table.simulator.batches import Cancelled
from tablehand.table.simulator.simulation import Simulation, simulate
from tablehand.table.simulator.tuning import Tuned, tune
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Page

_REDRAW_SECONDS = 0.1


class Run:
    """One simulation or tuning. Its thread only waits for the simulator's processes."""

    def __init__(self, page: Page, encounter: Encounter | None) -> None:
        self.encounter = encounter
        """As it was when this was asked for. None for the present fight."""
        self.state = page.present.state
        """The campaign's, at the same moment."""
        self.going = True
        self.cancel = Event()
        self.played = 0
        self.result: Simulation | None = None
        """A simulation's estimate so far. A tuning has one only once it has finished."""
        self.tuned: Tuned | None = None
        self.problem = ""
        self._game = page.game

    def simulate(self, states: Mapping[str, State], fights: int | None) -> None:
        with self._running():
            self._estimated(
                simulate(self._game, states, fights, progress=self._estimated, cancel=self.cancel)
            )

    def tune(self, state: State, group: str, wanted: float, fights: int) -> None:
        with self._running():
            self.tuned, self.result = tune(
                self._game, state, group, wanted, fights, progress=self._tried, cancel=self.cancel
            )

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with suppress(Cancelled):
                yield
        except Refusal as refusal:
            self.problem = refusal.message
        finally:
            self.going = False

    def _estimated(self, so_far: Simulation) -> None:
        self.result = so_far
        self.played = so_far.fights

    def _tried(self, played: int, so_far: Tuned | None) -> None:
        self.tuned = so_far
        self.played = played


_runs: WeakKeyDictionary[Room, Run] = WeakKeyDictionary()


def latest_run(page: Page) -> Run | None:
    return _runs.get(page.room)


def begin(page: Page, run: Run, work: Callable[[], None]) -> None:
    """On the event loop."""
    if (last := latest_run(page)) and last.going and not last.cancel.is_set():
        raise Refusal("stale", "A simulation is already running. Wait for it, or stop it.")
    _runs[page.room] = run
    Thread(target=work, daemon=True).start()
    _keep_gm_informed(page.room, page.viewer.seat, run)


def _keep_gm_informed(room: Room, seat: str, run: Run) -> None:
    """The players' pages are left asleep."""
    if run.going:
        asyncio.get_running_loop().call_later(_REDRAW_SECONDS, _keep_gm_informed, room, seat, run)
    for listener in room.listeners:
        if listener.seat == seat:
            listener.wake()
