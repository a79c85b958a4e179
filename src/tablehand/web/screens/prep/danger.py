"""How dangerous is this? The simulator, run for the present fight or a prepared encounter."""

import asyncio
from collections.abc import Mapping
from threading import Event, Thread
from typing import Any
from weakref import WeakKeyDictionary

from litestar import post
from litestar.params import FromPath

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Number, OneOf, Switch
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.packs.descriptions import switch_words
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.simulator.reports import binned
from tablehand.table.simulator.setups import party_of, state_after, state_with_encounter
from tablehand.table.simulator.simulation import FIGHTS, Simulation, simulate
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Outcome, Page, Values
from tablehand.web.screens.prep.encounters import prep_of
from tablehand.web.screens.reference.rules import packs_on_offer

_SIZES = (500, FIGHTS, 10_000, 100_000)
_SECONDS_A_REDRAW = 0.4


class Run:
    """One simulation. Its thread only waits for the simulator's processes."""

    def __init__(self, title: str, fights: int, state: State) -> None:
        self.title = title
        self.fights = fights
        self.state = state
        """The campaign's, when it was asked for."""
        self.done = 0
        self.going = True
        self.cancel = Event()
        self.result: Simulation | None = None
        self.problem = ""

    def play(self, game: AnyGame, states: Mapping[str, State]) -> None:
        try:
            self.result = simulate(
                game, states, self.fights, progress=self._advance, cancel=self.cancel
            )
        except Refusal as refusal:
            self.problem = refusal.message
        finally:
            self.going = False

    def _advance(self, done: int) -> None:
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


def _states(page: Page) -> dict[str, State]:
    game = page.game
    state = page.present.state
    if name := page.ui.get("encounter"):
        state = state_with_encounter(game, state, prep_of(page).named(name))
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
    fights = Number(1, max(_SIZES)).read(page.ui.get("fights", str(FIGHTS)), "fights")
    states = await asyncio.to_thread(_states, page)
    if (last := _runs.get(page.room)) and last.going and not last.cancel.is_set():
        raise Refusal("stale", "A simulation is already running. Wait for it, or cancel it.")
    title = page.ui.get("encounter") or "The present fight"
    run = _runs[page.room] = Run(title, fights, page.present.state)
    Thread(target=run.play, args=(page.game, states), daemon=True).start()
    _keep_gm_informed(page.room, page.viewer.seat, run)
    return {"ok": True}


def cancel(page: Page, values: Values) -> Outcome:
    if run := _runs.get(page.room):
        run.cancel.set()
    return Outcome()


def screen(page: Page) -> str:
    run = _runs.get(page.room)
    going = bool(run and run.going)  # Read before the result, which is set first.
    result = run.result if run else None
    context = {
        "run": run,
        "going": going,
        "result": result,
        "lengths": binned(result.reports[0]) if result else [],
        "outdated": run and run.state != page.present.state,
        "encounters": [encounter.name for encounter in prep_of(page).all()],
        "changes": _changes(page),
        "sizes": _SIZES,
        "size": page.ui.get("fights", str(FIGHTS)),
    }
    return page.render("danger.html", context)


ROUTES = (start,)
