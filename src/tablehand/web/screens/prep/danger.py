"""How dangerous is this? The simulator, run for the present fight or a prepared encounter."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from litestar import post
from litestar.params import FromPath
from msgspec import Struct

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Number, OneOf, Switch
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import state_after
from tablehand.table.packs.descriptions import switch_words
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.prep.encounters import Encounter, npc_groups
from tablehand.table.simulator.reports import binned
from tablehand.table.simulator.setups import party_of, state_with_encounter, state_with_hidden
from tablehand.table.simulator.simulation import FIGHTS, Simulation
from tablehand.table.simulator.tuning import MOST_IN_A_GROUP, Tuned, applying
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.prep.simulations import Run, begin, latest_run
from tablehand.web.screens.prepared import prep_of
from tablehand.web.screens.reference.rules import packs_on_offer

_SIZES = (500, FIGHTS, 10_000, 100_000)
_FAIR = 75
"""The chance of winning, in percent, that the page offers to tune for."""


class _Comparison(Struct, frozen=True):
    """A change to the rules, with which the fight can be played as well."""

    heading: str
    words: str
    line: Line


def _other_values(field: Field, value: object) -> list[object]:
    kind = field.kind
    if isinstance(kind, Switch):
        return [not value]
    if isinstance(kind, Number) and isinstance(value, int):
        near = sorted({value - 1, value + 1, field.default} - {value})
        return [n for n in near if kind.least <= n <= kind.most]
    return [one for one in kind.choices if one != value] if isinstance(kind, OneOf) else []


def _comparisons(page: Page) -> dict[str, _Comparison]:
    """By their value in the form."""
    found = {
        f"pack {name}": _Comparison("Packs", pack.name, built_in_line(name))
        for name, pack in packs_on_offer(page).items()
    }
    for field in fields_of(page.game.rules):
        for value in _other_values(field, getattr(page.play.rules, field.attribute)):
            change = line("rule", **{field.key: value})
            words = f"{field.label}: {switch_words(field, value)}"
            found[str(change)] = _Comparison(field.about.section or "Switches", words, change)
    return found


def _fight(page: Page, encounter: Encounter | None) -> State:
    state = page.present.state
    if encounter:
        return state_with_encounter(page.game, state, encounter)
    return state_with_hidden(page.game, state) if page.ui.get("hidden") else state


def _under_each_rules(page: Page, fight: State) -> dict[str, State]:
    states = {"This campaign’s rules": fight}
    if key := page.ui.get("compare"):
        comparison = _comparisons(page).get(key)
        if comparison is None:
            raise Refusal("stale", "The rules have just changed. Choose the comparison again.")
        states[comparison.words] = state_after(page.game, fight, [comparison.line])
    return states


def _planned(page: Page) -> tuple[Run, Callable[[], None]]:
    """The run that the form asks for, and the work of its thread."""
    name = page.ui.get("encounter")
    run = Run(page, prep_of(page).named(name) if name else None)
    fight = _fight(page, run.encounter)
    size = page.ui.get("fights")
    fights = Number(1, max(_SIZES)).read(size, "fights") if size else None
    if page.ui.get("tuning"):
        wanted = Number(0, 100).read(page.ui.get("win", ""), "The chance of winning") / 100
        return run, partial(run.tune, fight, page.ui.get("group", ""), wanted, fights or FIGHTS)
    party_of(page.game, fight)  # It refuses a fight that lacks a side, before any thread starts.
    return run, partial(run.simulate, _under_each_rules(page, fight), fights)


@post("/c/{campaign:str}/simulate", status_code=200)
async def start(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    page = Page(await admit_gm(request, campaign), dict(request.query_params))
    begin(page, *await asyncio.to_thread(_planned, page))
    if page.ui.get("go"):
        return {"ok": True, "go": page.url("danger", encounter=page.ui.get("encounter"))}
    return {"ok": True}


def cancel(page: Page, values: Values) -> Outcome:
    if run := latest_run(page):
        run.cancel.set()
    return Outcome()


def apply_tuning(page: Page, values: Values) -> Outcome:
    """A prepared encounter is changed in Prep, and the present fight by one undoable step."""
    group = first(values, "group")
    count = Number(1, MOST_IN_A_GROUP).read(first(values, "count"), "count")
    if name := first(values, "encounter"):
        prep = prep_of(page)
        prep.keep(prep.named(name).with_count(group, count))
        return Outcome()
    return Outcome(applying(page.play, group, count))


def _counts(page: Page, encounter: Encounter | None) -> dict[str, int]:
    """How many of each group there are to fight."""
    if encounter:
        return {foe.name: foe.count for foe in encounter.foes}
    characters = page.play.characters
    return {
        group: sum(not page.game.has_fallen(characters[name]) for name in members)
        for group, members in npc_groups(page.play).items()
    }


class _Report(Struct, frozen=True, kw_only=True):
    """A run as it stood at one moment, since its thread goes on while the page is drawn."""

    encounter: str
    """Empty for the present fight."""
    played: int
    problem: str
    result: Simulation | None
    tuned: Tuned | None
    applied: bool
    """Whether the fight now has the count that was found."""
    outdated: bool
    """Whether the fight has changed in any other way since it was played."""

    @property
    def lengths(self) -> list[tuple[str, float]]:
        return binned(self.result.reports[0]) if self.result else []

    @property
    def deadly(self) -> bool:
        return any(trial.anyone_dead.value for trial in self.tuned.trials) if self.tuned else False


def _report(page: Page, run: Run, saved: Encounter | None) -> _Report:
    """`saved` is the run's encounter as it is now."""
    result = run.result  # Read first, since a tuning sets it last.
    tuned = run.tuned
    applied = bool(tuned and _counts(page, saved).get(tuned.group) == tuned.count)
    table_changed = run.state != page.present.state
    if run.encounter and saved:
        then = run.encounter
        then = then.with_count(tuned.group, tuned.count) if tuned and applied else then
        outdated = table_changed or then.foes != saved.foes
    else:
        outdated = table_changed and not applied
    return _Report(
        encounter=saved.name if saved else "",
        played=run.played,
        problem=run.problem,
        result=result,
        tuned=tuned,
        applied=applied,
        outdated=outdated,
    )


def screen(page: Page) -> str:
    """It reports a run only beside the fight that was played, so that none is taken for another."""
    encounters = {one.name: one for one in prep_of(page).all() if one.foes}
    chosen = encounters.get(page.ui.get("encounter", ""))
    run = latest_run(page)
    going = bool(run and run.going)  # Read before the result, which is set first.
    played_here = run and (run.encounter and run.encounter.name) == (chosen and chosen.name)
    counts = _counts(page, chosen)
    comparisons: dict[str, dict[str, str]] = {}
    for key, one in _comparisons(page).items():
        comparisons.setdefault(one.heading, {})[key] = one.words
    context = {
        "going": going,
        "run": _report(page, run, chosen) if run and played_here else None,
        "encounters": encounters,
        "groups": sorted(counts, key=lambda group: -counts[group]),
        "offer_hidden": not chosen and any(one.hidden for one in page.play.characters.values()),
        "comparisons": comparisons,
        "sizes": _SIZES,
        "fair": _FAIR,
    }
    return page.render("prep/danger.html", context)


ROUTES = (start,)
