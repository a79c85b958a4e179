"""The simulator: fights a second beside the first release, the first estimate, and tuning."""

import io
import os
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable
from itertools import count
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
from tests.support.server import Server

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
_MARGIN = re.compile(r'margin\\">([0-9.]+)')
"""In a patch of the page, which is JSON."""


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


def first_estimate(database: Path, campaign: str) -> float:
    """Seconds from the GM's tap on a new server until the page is sent a margin of 5 or less."""
    server = Server(database, database.with_suffix(".log"))
    try:
        with server.client() as gm:
            gm.get(f"/gm/{server.token}")
            cookie = "; ".join(map("=".join, gm.cookies.items()))
            path = f"/c/{campaign}/danger/live"
            with server.socket(path, additional_headers={"cookie": cookie}) as page:
                page.send('{"version": 1}')
                page.recv()
                start = perf_counter()
                gm.post(f"/c/{campaign}/simulate").raise_for_status()
                margins = (_MARGIN.search(page.recv(timeout=60)) for _ in count())
                next(found for found in margins if found and float(found[1]) <= 5)
                return perf_counter() - start
    finally:
        server.process.terminate()  # Not killed, so that it stops its workers.
        server.process.wait()


def first_estimate_and_tuning(report: Report, live: LiveCampaign, database: Path) -> None:
    state = live.present.state
    firsts = []
    whole, tuning, _ = paired(
        lambda: simulate(live.game, {"house": state}, FIGHTS, seed=1),
        lambda: tune(live.game, state, "Orc", 0.75, seed=1),
        lambda: firsts.append(first_estimate(database, live.id)),
        rounds=ROUNDS,
    )
    first = median(firsts)
    measured = f"{first:.2f} s, {first / whole:.2f} of {FIGHTS:,} fights' {whole:.1f} s"
    report.row("The page's first estimate to 5 points", measured, "a tenth", first <= whole / 10)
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
        database = Path(folder) / "table.db"
        with Store(str(database)) as store:
            live = LiveCampaign(store, find_or_create(store, "Six", "savage", ["house"]), 1)
            for line in SKIRMISH:
                if refusal := live.run(line).refusal:
                    raise refusal
        beside_first_release(report, Path(folder))
        first_estimate_and_tuning(report, live, database)
    memory(report, live.present.state)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
