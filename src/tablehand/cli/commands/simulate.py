"""`tablehand simulate`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from msgspec import to_builtins
from rich.console import Console
from rich.progress import Progress

from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Json, Repeated
from tablehand.cli.output import REFUSED, print_json
from tablehand.cli.terminal.fight_charts import simulation_text, tuning_text
from tablehand.core.game import AnyGame
from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import state_after
from tablehand.table.language.lines import read_line
from tablehand.table.packs.verbs import pack_line
from tablehand.table.prep.encounters import Prep
from tablehand.table.simulator import simulation, tuning
from tablehand.table.simulator.setups import state_with_encounter, state_with_hidden


def simulate(
    campaign: str,
    /,
    *,
    db: Db = None,
    fights: int = simulation.FIGHTS,
    seed: int | None = None,
    encounter: str | None = None,
    compare: Repeated = (),
    hidden: Annotated[bool, Parameter(negative="--no-hidden")] = False,
    tune: str | None = None,
    win: str | None = None,
    as_json: Json = False,
) -> int:
    """Play a fight many times, to see how dangerous it is. The campaign is not changed.

    Parameters
    ----------
    campaign
        Its name.
    fights
        How many times to play it.
    seed
        Makes the result repeat.
    encounter
        A prepared encounter, instead of the present fight.
    compare
        Also play it with a switch changed (KEY=VALUE) or a pack added. May be repeated.
    hidden
        Count hidden characters too.
    tune
        Find how many of this group of NPCs give the chance of winning in --win.
    win
        With --tune, the heroes' chance of winning, in percent.
    """
    if (tune is None) != (win is None) or (tune and compare):
        raise Refusal("syntax", "Tune with both --tune GROUP and --win PERCENT, and no --compare.")
    with open_existing(db, campaign) as live:
        game = live.game
        state = live.present.state
        if encounter is not None:
            saved = Prep(live.store, game, live.id).named(encounter)
            state = state_with_encounter(game, state, saved)
    if hidden:
        state = state_with_hidden(game, state)
    if tune is not None and win is not None:
        with _progress_bar(total=None) as show:
            tuned, result = tuning.tune(
                game,
                state,
                tune,
                _chance(win),
                fights,
                seed,
                progress=lambda played, _: show(played),
            )
        return _print_tuned(tuned, result, as_json=as_json)
    states = {"The campaign's rules": state}
    for change in compare:
        states[f"With {change}"] = state_after(game, state, [_change(game, change)])
    with _progress_bar(total=fights) as show:
        result = simulation.simulate(
            game, states, fights, seed, progress=lambda so_far: show(so_far.fights)
        )
    if as_json:
        print_json({"ok": True, **to_builtins(result)})
    else:
        print(simulation_text(result))
    return 0


@contextmanager
def _progress_bar(total: int | None) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Fighting (Ctrl-C stops)", total=total)
        yield lambda done: progress.update(task, completed=done)


def _print_tuned(tuned: tuning.Tuned, result: simulation.Simulation, *, as_json: bool) -> int:
    """A chance that no count reaches is refused, though the nearest is still given."""
    refusal = None if tuned.reached else Refusal("bad_value", tuned.verdict())
    if as_json:
        outcome = refusal.as_dict() if refusal else {"ok": True}
        print_json({**outcome, "tuned": to_builtins(tuned), **to_builtins(result)})
        return REFUSED if refusal else 0
    print(tuning_text(tuned), end="\n\n")
    if refusal:
        raise refusal
    print(tuned.verdict(), simulation_text(result), sep="\n\n")
    return 0


def _chance(percent: str) -> float:
    try:
        return float(percent.removesuffix("%")) / 100
    except ValueError:
        raise Refusal("syntax", f'--win cannot be "{percent}". Give a percentage: 75.') from None


def _change(game: AnyGame, typed: str) -> Line:
    if find(typed, (field.key for field in fields_of(game.rules))) and not Path(typed).is_file():
        raise Refusal("syntax", f"{typed} is a switch. Give it a value: --compare {typed}=VALUE")
    is_switch = "=" in typed and not typed.lower().endswith(".toml")
    return read_line(f"rule {typed}") if is_switch else pack_line(game, typed)
