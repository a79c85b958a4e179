"""Live pages: one table against a bare server, fifty tables against one, and memory over time.

Linux only, since it reads the server's memory from /proc.
"""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import chain, islice, permutations
from pathlib import Path
from random import Random
from statistics import median, quantiles

from msgspec import Struct
from msgspec.structs import replace

from bench.load_clients import Command, Table
from bench.report import Report
from tablehand.core.language.line import Line, line
from tablehand.games import load_game
from tablehand.store import Store
from tablehand.store.seats import Seats, new_seat
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.creation import create_sample
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tablehand.web.rooms.access import DISPLAY_COOKIE, SEAT_COOKIE, gm_cookie
from tablehand.web.rooms.hub import Hub
from tests.support.server import Server

PHONES = 4
TURNS = 12
TAPS_A_FIGHT = 2 * TURNS + 2
TIMED_FIGHTS = 12
SECONDS_A_TAP_ALONE = 0.2
TABLES = 50
SECONDS_A_TAP = 5
TIMED_TAPS = 20
FIGHTS = 200
SETTLED_AFTER = 15


class Campaign(Struct):
    id: str
    cookies: list[str]
    taps: Iterator[list[Line]]
    """One fight after another, without end."""


def _fights(view: View, random: Random) -> Iterator[list[Line]]:
    """Each begins with everyone restored, since the pages of the fallen are cheap to draw."""
    game = view.game
    seen = [one for one in view.seen() if not one.hidden]
    restore = [line("set", one.name, **game.sheet(view.play, one), force=True) for one in seen]
    # Forced, so that the fight goes on at the same pace whoever has fallen.
    attacks = [
        button.line.having({"force": "yes"})
        for one, other in permutations(seen, 2)
        if one.npc != other.npc
        for button in game.controls(view.play, one, other).attacks[:1]
    ]
    settle = line("settle")
    while True:
        yield [*restore, line("start")]
        for _ in range(TURNS):
            yield [settle, random.choice(attacks)]
            yield [settle, line("next")]
        yield [settle, line("end")]


def _campaign(hub: Hub, game: str, seed: int) -> Campaign:
    """The game's sample, with a GM, its heroes on phones, and a display."""
    record = create_sample(hub.store, load_game(game))
    live = LiveCampaign(hub.store, record)
    view = View(live.game, live.present.state, THE_GM)
    heroes = [one.name for one in view.seen() if not one.npc]
    cookies = [f"{gm_cookie(hub)}={hub.gm_token}"]
    for number in range(PHONES):
        seat, token = new_seat("")
        Seats(hub.store, record.id).keep(replace(seat, characters=(heroes[number % len(heroes)],)))
        cookies.append(f"{SEAT_COOKIE}{record.id}={token}")
    cookies.append(f"{DISPLAY_COOKIE}{record.id}={hub.display_token(record)}")
    return Campaign(record.id, cookies, _fights(view, Random(seed)))


@asynccontextmanager
async def _tablehand(
    game: str, count: int
) -> AsyncIterator[tuple[Server, list[tuple[Table, Campaign]]]]:
    """A new server with so many tables, and all their pages open."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "table.db"
        with Store(str(database)) as store:
            campaigns = [_campaign(Hub(store, 0, ""), game, seed) for seed in range(count)]
        server = Server(database, Path(folder) / "server.log")
        tables = [Table(server.port, one.id, one.cookies) for one in campaigns]
        try:
            for table in tables:
                await table.open()
            yield server, list(zip(tables, campaigns, strict=True))
        finally:
            for table in tables:
                table.close()
            server.kill()


@asynccontextmanager
async def _bare(campaign: Campaign) -> AsyncIterator[Table]:
    command = [sys.executable, "-m", "bench.bare_broadcast"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            table = Table(int(process.stdout.readline()), campaign.id, campaign.cookies)
            await table.open()
            yield table
            table.close()
        finally:
            process.kill()


def _megabytes(server: Server, measure: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) / 1024


def _milliseconds(commands: list[Command]) -> list[float]:
    """A few taps change nothing, such as a shot from an empty crossbow, and are not timed."""
    waits = [1000 * command.seconds for command in commands if command.seconds is not None]
    assert len(waits) >= 0.75 * len(commands), "Too many of the taps were refused."
    return waits


def _p99(waits: list[float]) -> float:
    return quantiles(waits, n=100, method="inclusive")[98]


async def _one_table(report: Report, game: str) -> float:
    """The two servers take turns, a fight at a time. Gives tablehand's p99."""
    ours: list[float] = []
    theirs: list[float] = []
    async with _tablehand(game, 1) as (_, [(table, campaign)]), _bare(campaign) as peer:
        for fight in range(1 + TIMED_FIGHTS):
            taps = islice(campaign.taps, TAPS_A_FIGHT)
            played = await table.play(taps, every=SECONDS_A_TAP_ALONE)
            replayed = await peer.replay(played, every=SECONDS_A_TAP_ALONE)
            if fight:  # The first warms both up.
                ours += _milliseconds(played)
                theirs += _milliseconds(replayed)
    ratio = median(ours) / median(theirs)
    measured = f"{median(ours):.1f} ms, {ratio:.1f}× the peer's {median(theirs):.2f} ms"
    report.row("one table of six pages, median", measured, "20×", ratio <= 20)
    return _p99(ours)


async def _many_tables(report: Report, game: str, p99_alone: float) -> None:
    random = Random(1)
    async with _tablehand(game, TABLES) as (server, tables):
        # So that the tables are at different points of a fight, as a club's would be.
        for table, campaign in tables:
            await table.play(islice(campaign.taps, random.randint(1, TAPS_A_FIGHT)), every=0)
        playing = [
            table.play(
                islice(campaign.taps, TIMED_TAPS),
                every=SECONDS_A_TAP,
                after=random.uniform(0, SECONDS_A_TAP),
            )
            for table, campaign in tables
        ]
        waits = _milliseconds(list(chain(*await asyncio.gather(*playing))))
        peak = _megabytes(server, "VmHWM")
    work = f"{TABLES} tables, a command every {SECONDS_A_TAP} s at each"
    ratio = _p99(waits) / p99_alone
    measured = f"{_p99(waits):.0f} ms, {ratio:.1f}× one table's {p99_alone:.0f} ms"
    report.row(f"{work}, p99", f"{measured}; median {median(waits):.0f} ms", "2×", ratio <= 2)
    report.row(f"{work}, peak memory", f"{peak:.0f} MB", "300 MB", peak < 300)


async def _many_fights(report: Report, game: str) -> None:
    sizes = []
    async with _tablehand(game, 1) as (server, [(table, campaign)]):
        for _ in range(FIGHTS):
            await table.play(islice(campaign.taps, TAPS_A_FIGHT), every=0)
            sizes.append(_megabytes(server, "VmRSS"))
    settled = sizes[SETTLED_AFTER - 1]
    measured = f"{settled:.1f} MB after {SETTLED_AFTER}, {sizes[-1]:.1f} MB after {FIGHTS}"
    flat = sizes[-1] <= 1.05 * settled
    report.row(f"one table, {FIGHTS} fights, memory", measured, "flat, within 5%", flat)


async def main(game: str = "savage") -> int:
    report = Report(f"From a tap until the last page is complete ({game})")
    p99_alone = await _one_table(report, game)
    await _many_tables(report, game, p99_alone)
    await _many_fights(report, game)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:2])))
