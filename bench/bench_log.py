"""A long campaign must be as quick to play as a new one."""

import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from bench.report import Report, paired
from tablehand.core.language.line import Line, line
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.creation import create_sample
from tablehand.table.language.lines import is_blank, read_line
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

SHORT, MIDDLING, LONG = 100, 10_000, 100_000
_FIGHT = 60


def long_campaign(store: Store, commands: int, game: str = "savage") -> CampaignRecord:
    """The game's sample, after at least `commands` commands of random fights.

    It ends as a new fight starts, with the same fresh cast whatever its length.
    """
    record = create_sample(store, load_game(game))
    live, random = LiveCampaign(store, record, seed=1), Random(1)
    _new_fight(live)
    while live.present.last.seq < commands:
        with store.writing(record.id):  # One commit a fight, only to be done sooner.
            for typed in islice(_fighting(live, random), _FIGHT):
                live.run([typed], key=f"{random.getrandbits(96):x}")
            _new_fight(live)
    return record


def _new_fight(live: LiveCampaign) -> None:
    sample = (live.game.folder / "sample.txt").read_text(encoding="utf-8").splitlines()
    leaving = [line("remove", name) for name in live.present.state.characters]
    coming = [read_line(text) for text in sample if not is_blank(text)]
    for typed in (line("settle"), line("end"), *leaving, *coming, line("start"), line("settle")):
        live.run([typed])


def _fighting(live: LiveCampaign, random: Random) -> Iterator[Line]:
    while True:
        play, chance = View(live.game, live.present.state, THE_GM).play, random.random()
        if chance < 0.03:
            yield line("undo")
        elif questions := play.questions():
            _, question = random.choice(questions)
            yield line("choose", question.actor, random.choice(question.options(play)))
        elif chance < 0.4:
            yield line("next")
        else:
            pair = random.sample(list(play.characters.values()), 2)
            attacks = live.game.controls(play, *pair).attacks
            yield random.choice(attacks).line if attacks else line("next")


def _attack(live: LiveCampaign) -> Line:
    play = View(live.game, live.present.state, THE_GM).play
    first, *_, last = play.characters.values()
    return live.game.controls(play, first, last).attacks[0].line


def _command_and_undo(tables: list[LiveCampaign]) -> list[tuple[float, float]]:
    """At each table in turn, the same attack with the same dice, and then its undo."""
    times: list[tuple[list[float], list[float]]] = [([], []) for _ in tables]
    for turn in range(1000):
        for live, taken in zip(tables, times, strict=True):
            for typed, series in zip((_attack(live), line("undo")), taken, strict=True):
                start = perf_counter()
                reply = live.run([typed], key=f"{typed.verb} {turn}")
                series.append(perf_counter() - start)
                assert reply.ok, reply.error
    return [(median(commands), median(undos)) for commands, undos in times]


def _opening(path: Path) -> None:
    with Store(str(path)) as store:
        LiveCampaign(store, store.campaigns()[0])


def main(game: str = "savage") -> int:
    report = Report(f"A campaign of {LONG:,} commands ({game})")
    with tempfile.TemporaryDirectory() as folder:
        short, middling, long = (Path(folder) / f"{size}.db" for size in (SHORT, MIDDLING, LONG))
        for path in (short, middling, long):
            with Store(str(path)) as store:
                long_campaign(store, int(path.stem), game)
        print(f"       on disk: {long.stat().st_size / LONG:,.0f} bytes a command")

        [opening] = paired(lambda: _opening(long), rounds=5)
        report.row("opening", f"{opening * 1000:.0f} ms", "under 1 s", opening < 1)

        with Store(str(short)) as new, Store(str(long)) as old:
            tables = [LiveCampaign(store, store.campaigns()[0], seed=2) for store in (new, old)]
            costs = _command_and_undo(tables)
        for work, at_first, at_last in zip(("a command", "an undo"), *costs, strict=True):
            measured = f"{at_last * 1000:.2f} ms, {at_last / at_first:.2f}× its cost at {SHORT}"
            report.row(work, measured, "1.5×", at_last <= 1.5 * at_first)

        for path in (middling, long):
            with Store(str(path)) as store:
                store.database.run("DELETE FROM snapshots")
        small, large = paired(lambda: _opening(middling), lambda: _opening(long), rounds=5)
        measured = f"{large * 1000:.0f} ms, {large / small:.1f}× its cost at {MIDDLING:,}"
        report.row("opening with no snapshot", measured, "linear, 12×", large <= 12 * small)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
