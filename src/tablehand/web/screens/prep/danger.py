"""How dangerous is this? The simulator, run for the present fight or a prepared encounter."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import Any
from weakref import WeakKeyDictionary

from litestar import post
from litestar.params import FromPath

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Number, OneOf, Switch
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import state_after
from tablehand.table.packs.descriptions import switch_words
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.prep.encounters import Encounter, npc_groups
from tablehand.table.simulator.batches import Cancelled
from tablehand.table.simulator.reports import binned
from tablehand.table.simulator.setups import (
    party_of,
    state_with_encounter,
    state_with_hidden,
)
from tablehand.table.simulator.simulation import FIGHTS, Simulation, simulate
from tablehand.table.simulator.tuning import Tuned, applying, tune
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Outcome, Page, Values
from tablehand.web.screens.prep.encounters import prep_of
from tablehand.web.screens.reference.rules import packs_on_offer

_SIZES = (500, FIGHTS, 10_000, 100_000)
_FAIR = 75
"""The chance of winning, in percent, that the page offers to tune for."""
_SECONDS_A_REDRAW = 0.1


class Run:
    """One simulation or tuning. Its thread only waits for the simulator's processes."""

    def __init__(self, page: Page) -> None:
        self.encounter = page.ui.get("encounter", "")
        self.state = page.present.state
        """The campaign's, when it was asked for."""
        self.going = True
        self.cancel = Event()
        self.done = 0
        self.result: Simulation | None = None
        """The estimate so far, while it is going."""
        self.tuned: Tuned | None = None
        self.applied = False
        self.problem = ""
        self._game = page.game

    def simulate(self, states: Mapping[str, State], fights: int | None) -> None:
        with self._running():
            final = simulate(self._game, states, fights, progress=self._show, cancel=self.cancel)
            self._show(final)

    def tune(self, state: State, group: str, wanted: float) -> None:
        with self._running():
            self.tuned, self.result = tune(
                self._game, state, group, wanted, progress=self._count, cancel=self.cancel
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

    def _show(self, so_far: Simulation) -> None:
        self.result = so_far
        self.done = so_far.fights

    def _count(self, done: int, so_far: Tuned | None) -> None:
        self.done = done


_runs: WeakKeyDictionary[Room, Run] = WeakKeyDictionary()


def _other_values(field: Field, value: object) -> list[object]:
    kind = field.kind
    if isinstance(kind, Switch):
        return [not value]
    if isinstance(kind, Number) and isinstance(value, int):
        near = sorted({value - 1, value + 1, field.default} - {value})
        return [n for n in near if kind.least <= n <= kind.most]
    return [one for one in kind.choices if one != value] if isinstance(kind, OneOf) else []


def _changes(page: Page) -> dict[str, dict[str, tuple[str, Line]]]:
    """What the rules can be compared with, by heading and then by a key for the form."""
    packs = packs_on_offer(page).items()
    found = {"Packs": {f"pack {name}": (pack.name, built_in_line(name)) for name, pack in packs}}
    for field in fields_of(page.game.rules):
        for value in _other_values(field, getattr(page.play.rules, field.attribute)):
            words = f"{field.label}: {switch_words(field, value)}"
            change = words, line("rule", **{field.key: value})
            found.setdefault(field.about.section or "Switches", {})[str(change[1])] = change
    return {heading: changes for heading, changes in found.items() if changes}


def _fight(page: Page) -> State:
    state = page.present.state
    if name := page.ui.get("encounter"):
        return state_with_encounter(page.game, state, prep_of(page).named(name))
    return state_with_hidden(page.game, state) if page.ui.get("hidden") else state


def _work(page: Page, run: Run) -> Callable[[], None]:
    if page.ui.get("tuning"):
        wanted = Number(0, 100).read(page.ui.get("win", ""), "The chance of winning") / 100
        return partial(run.tune, _fight(page), page.ui.get("group", ""), wanted)
    size = page.ui.get("fights")
    fights = Number(1, max(_SIZES)).read(size, "fights") if size else None
    return partial(run.simulate, _states(page), fights)


def _states(page: Page) -> dict[str, State]:
    game = page.game
    state = _fight(page)
    party_of(game, state)
    states = {"This campaign’s rules": state}
    if key := page.ui.get("compare"):
        found = next((group[key] for group in _changes(page).values() if key in group), None)
        if found is None:
            raise Refusal("stale", "The rules have just changed. Choose the comparison again.")
        states[found[0]] = state_after(game, state, [found[1]])
    return states


def _keep_gm_informed(room: Room, seat: str, run: Run) -> None:
    """On the event loop. The players' pages are left asleep."""
    if run.going:
        asyncio.get_running_loop().call_later(_SECONDS_A_REDRAW, _keep_gm_informed, room, seat, run)
    for listener in room.listeners:
        if listener.seat == seat:
            listener.wake()


@post("/c/{campaign:str}/simulate", status_code=200)
async def start(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    page = Page(await admit_gm(request, campaign), dict(request.query_params))
    run = Run(page)
    work = await asyncio.to_thread(_work, page, run)
    if (last := _runs.get(page.room)) and last.going and not last.cancel.is_set():
        raise Refusal("stale", "A simulation is already running. Wait for it, or cancel it.")
    _runs[page.room] = run
    Thread(target=work, daemon=True).start()
    _keep_gm_informed(page.room, page.viewer.seat, run)
    return {"ok": True}


def cancel(page: Page, values: Values) -> Outcome:
    if run := _runs.get(page.room):
        run.cancel.set()
    return Outcome()


def apply_tuning(page: Page, values: Values) -> Outcome:
    """A prepared encounter is changed in Prep, and the present fight by one undoable step."""
    run = _runs.get(page.room)
    if not (run and run.tuned) or run.applied:
        raise Refusal("stale", "That count has been used or replaced. Tune the fight again.")
    group = run.tuned.group
    count = run.tuned.count
    lines: list[Line] = []
    if run.encounter:
        prep = prep_of(page)
        prep.keep(prep.named(run.encounter).with_count(group, count))
    else:
        lines = applying(page.play, group, count)
    run.applied = True
    return Outcome(lines)


def _groups(page: Page, encounters: list[Encounter]) -> list[str]:
    """Those that can be tuned, the largest first."""
    chosen = next((one for one in encounters if one.name == page.ui.get("encounter")), None)
    if chosen:
        sizes = {foe.name: foe.count for foe in chosen.foes}
    else:
        sizes = {group: len(members) for group, members in npc_groups(page.play).items()}
    return sorted(sizes, key=lambda group: -sizes[group])


def screen(page: Page) -> str:
    run = _runs.get(page.room)
    going = bool(run and run.going)  # Read before the result, which is set first.
    result = run.result if run else None
    tuned = run.tuned if run else None
    encounters = [one for one in prep_of(page).all() if one.foes]
    hidden = any(one.hidden for one in page.play.characters.values())
    context = {
        "run": run,
        "going": going,
        "result": result,
        "tuned": tuned,
        "deadly": tuned and any(trial.anyone_dead.value for trial in tuned.trials),
        "lengths": binned(result.reports[0]) if result else [],
        "outdated": run and not run.applied and run.state != page.present.state,
        "encounters": [encounter.name for encounter in encounters],
        "groups": _groups(page, encounters),
        "offer_hidden": hidden and not page.ui.get("encounter"),
        "changes": _changes(page),
        "sizes": _SIZES,
        "fair": _FAIR,
    }
    return page.render("prep/danger.html", context)


ROUTES = (start,)
