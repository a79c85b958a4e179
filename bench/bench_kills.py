"""Writers on one campaign are killed at random. Nothing acknowledged may be lost or doubled."""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random

from msgspec import Struct, json

from bench.report import Report
from tablehand.core.language.line import line
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.history.verification import problems_in
from tablehand.table.library import find_or_create

KILLS, WRITERS = 200, 4
_CAMPAIGN = "Kills"


class Outcome(Struct, frozen=True):
    acknowledged: int
    retried: int
    """Commands that were stored just before a kill, never acknowledged, and sent again."""
    lost: list[str]
    doubled: list[str]
    problems: list[str]


def write_until_killed(location: str, writer: str, first: int) -> None:
    """Each command rolls, so it is logged every time it runs, and it names its own retry key."""
    store = Store(location)
    live = LiveCampaign(store, find_or_create(store, _CAMPAIGN, "five-by-five", ()))
    live.run("add Mara", key="cast")
    for number in count(first):
        key = f"{writer}-{number}"
        was_stored = number == first and store.receipt(live.id, "GM", key) is not None
        reply = live.run([line("set", "Mara", notes=key), line("roll", "Mara", "Luck")], key=key)
        assert reply.ok, reply.error
        print(json.encode((key, reply.text, was_stored)).decode(), flush=True)


def _torment(location: str, writer: int, kills: int) -> list[tuple[str, str, bool]]:
    """Start, kill and start again one writer, who resends whatever was not acknowledged."""
    random, heard = Random(writer), list[tuple[str, str, bool]]()
    for _ in range(kills):
        command = [sys.executable, "-m", "bench.bench_kills", location, f"w{writer}"]
        with subprocess.Popen(
            [*command, str(len(heard))], stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]
        ) as process:
            assert process.stdout
            while_starting = random.random() < 0.15
            said = b"" if while_starting else process.stdout.readline()
            time.sleep(random.uniform(0, 0.5 if while_starting else 0.1))
            assert process.poll() is None, "a writer ended by itself"
            process.kill()
            *whole, _cut_off = (said + process.stdout.read()).split(b"\n")
        heard += [json.decode(text, type=tuple[str, str, bool]) for text in whole]
    return heard


def kill_writers(location: str, kills: int) -> Outcome:
    """The writers also race to create the database and the campaign."""
    with ThreadPoolExecutor(WRITERS) as pool:
        each = pool.map(lambda writer: _torment(location, writer, kills // WRITERS), range(WRITERS))
        heard = [acknowledgement for writer in each for acknowledgement in writer]
    with Store(location) as store:
        logged = [
            (key, str(act.facts[-1]))
            for _, act in LiveCampaign(store, store.named(_CAMPAIGN)).story()
            if (key := act.moves and act.moves[0].line.option("notes"))
        ]
        problems = list(problems_in(store))
    rolls = dict(logged)
    lost = [key for key, text, _ in heard if key not in rolls or rolls[key] not in text]
    doubled = [key for key, times in Counter(key for key, _ in logged).items() if times > 1]
    return Outcome(len(heard), sum(retried for *_, retried in heard), lost, doubled, problems)


def main() -> int:
    report = Report(f"{KILLS} kills among {WRITERS} writers")
    with tempfile.TemporaryDirectory() as folder:
        outcome = kill_writers(str(Path(folder) / "table.db"), KILLS)
    lost = f"{len(outcome.lost)} of {outcome.acknowledged:,} acknowledged"
    doubled = f"{len(outcome.doubled)}, with {outcome.retried} sent again after being stored"
    report.row("lost", lost, "none", outcome.acknowledged > 0 and not outcome.lost)
    report.row("doubled", doubled, "none", not outcome.doubled)
    report.row("verify", " ".join(outcome.problems) or "sound", "sound", not outcome.problems)
    return int(report.missed)


if __name__ == "__main__":
    if sys.argv[1:]:
        write_until_killed(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    sys.exit(main())
