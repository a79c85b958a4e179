"""`tablehand simulate`."""

from msgspec import to_builtins
from rich.console import Console
from rich.progress import Progress

from tablehand.cli.fight_charts import simulation_text
from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Json, Repeated
from tablehand.cli.output import print_json
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.table.language.lines import read_line
from tablehand.table.packs.verbs import pack_line
from tablehand.table.prep import Prep
from tablehand.table.simulator import simulation
from tablehand.table.simulator.setups import state_after, state_with_encounter


def simulate(
    campaign: str,
    /,
    *,
    db: Db = None,
    fights: int = simulation.FIGHTS,
    seed: int | None = None,
    encounter: str | None = None,
    compare: Repeated = (),
    as_json: Json = False,
) -> None:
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
    """
    with open_existing(db, campaign) as live:
        game = live.game
        state = live.present.state
        if encounter is not None:
            saved = Prep(live.store, game, live.id).named(encounter)
            state = state_with_encounter(game, state, saved)
    states = {"The campaign's rules": state}
    for change in compare:
        states[f"With {change}"] = state_after(game, state, [_change(game, change)])
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Fighting (Ctrl-C stops)", total=fights)
        result = simulation.simulate(
            game, states, fights, seed, progress=lambda done: progress.update(task, completed=done)
        )
    assert result
    if as_json:
        print_json({"ok": True, **to_builtins(result)})
    else:
        print(simulation_text(result))


def _change(game: AnyGame, typed: str) -> Line:
    is_switch = "=" in typed and not typed.lower().endswith(".toml")
    return read_line(f"rule {typed}") if is_switch else pack_line(game, typed)
