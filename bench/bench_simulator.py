"""The simulator: fights a second beside the first release, the first estimate, and tuning."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.report import Report, paired
from tablehand.core.model.state import State
from tablehand.games import load_game
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.library import find_or_create
from tablehand.table.simulator.simulation import Simulation, simulate
from tablehand.table.simulator.tuning import tune

FIRST_RELEASE = "9ee120a"
FIGHTS = 10_000
ROUNDS = 3
SKIRMISH = (
    *(f"add {name} Fighting=d8 Strength=d8 Vigor=d6 Spirit=d6" for name in "ABCD"),
    "weapon A,B,C,D Sword damage=Str+d8",
    "add Orc npc=yes count=6 Fighting=d10 Strength=d12 Vigor=d10 Spirit=d6 armor=1",
    "weapon Orc Axe damage=Str+d12",
)
ROOT = Path(__file__).parent.parent


def fights_by_command(source: Path, database: Path) -> Callable[[], object]:
    """Set the skirmish up with the tablehand in `source`, and give a call that simulates it."""

    def tablehand(*arguments: str, lines: str = "") -> None:
        command = [sys.executable, "-m", "tablehand", *arguments, "--db", str(database)]
        environment = os.environ | {"PYTHONPATH": str(source)}
        subprocess.run(
            command, input=lines, env=environment, text=True, capture_output=True, check=True
        )

    tablehand("play", "Six", "--game", "savage", "--pack", "house", lines="\n".join(SKIRMISH))
    return lambda: tablehand("simulate", "Six", "--fights", str(FIGHTS), "--seed", "1")


def beside_first_release(report: Report, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    ours, theirs = paired(
        fights_by_command(ROOT / "src", folder / "ours.db"),
        fights_by_command(folder / "src", folder / "theirs.db"),
        rounds=ROUNDS,
    )
    measured = f"{FIGHTS / ours:.0f}, {theirs / ours:.2f} times {FIRST_RELEASE}'s"
    report.row("Fights a second", measured, "two thirds of it", theirs / ours >= 2 / 3)


def first_estimate_and_tuning(report: Report, state: State) -> None:
    game = load_game("savage")
    firsts = []

    def all_the_fights() -> None:
        start = perf_counter()
        good = []

        def note(so_far: Simulation) -> None:
            if so_far.reports[0].won.margin <= 0.05:
                good.append(perf_counter() - start)

        simulate(game, {"house": state}, FIGHTS, seed=1, progress=note)
        firsts.append(good[0])

    whole, tuning = paired(
        all_the_fights, lambda: tune(game, state, "Orc", 0.75, seed=1), rounds=ROUNDS
    )
    first = median(firsts)
    measured = f"{first:.2f} s, {first / whole:.2f} of {FIGHTS:,} fights' {whole:.1f} s"
    report.row("The first estimate good to 5 points", measured, "a tenth", first <= whole / 10)
    measured = f"{tuning:.1f} s, {tuning / whole:.2f} of {FIGHTS:,} fights"
    report.row("Tuning the group, from 1 to 30", measured, "no longer", tuning <= whole)


def memory(report: Report, state: State) -> None:
    megabytes: dict[int, float] = {}

    def weigh(so_far: Simulation) -> None:
        # By the last tenth a worker may have finished and gone.
        if (tenth := 10 * so_far.fights // FIGHTS) not in megabytes and tenth < 9:
            megabytes[tenth] = _resident_megabytes()

    simulate(load_game("savage"), {"house": state}, FIGHTS, seed=1, progress=weigh)
    early = megabytes[1]
    peak = max(megabytes.values())
    measured = f"{early:.0f} MB after a tenth of the fights, {peak:.0f} MB at most"
    report.row("Memory", measured, "under 300 MB, and flat", peak < min(300, 1.1 * early))


def _resident_megabytes() -> float:
    """Of this process and its workers. Linux only."""
    workers = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    pages = (int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in ["self", *workers])
    return sum(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main() -> int:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    report = Report("The simulator, on 2 cores: 4 heroes against 6 Extras")
    with TemporaryDirectory() as folder:
        with Store(str(Path(folder) / "table.db")) as store:
            live = LiveCampaign(store, find_or_create(store, "Six", "savage", ["house"]), 1)
            for line in SKIRMISH:
                if refusal := live.run(line).refusal:
                    raise refusal
        beside_first_release(report, Path(folder))
    first_estimate_and_tuning(report, live.present.state)
    memory(report, live.present.state)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
