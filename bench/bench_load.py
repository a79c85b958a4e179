"""Many tables at once, against a bare broadcast server on the same stack.

Linux only, since it reads the server's memory and CPU time from /proc.
"""

import asyncio
import gc
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, permutations
from pathlib import Path
from random import Random
from statistics import median, quantiles
from uuid import uuid4

from msgspec.structs import replace

from bench.load_clients import SEQ, Client, Plan, Seat, Table
from bench.report import Report
from tablehand.core.language.line import Line, line
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.store.seats import Seats, new_seat
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.creation import create_sample
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tablehand.web.rooms.access import DISPLAY_COOKIE, SEAT_COOKIE, gm_cookie
from tablehand.web.rooms.hub import Hub
from tests.support.server import Server

TABLES, PHONES, ROUNDS = 50, 4, 3
_MEGABYTES = 300

Waits = list[float]
Planner = Callable[[Hub, CampaignRecord, list[str], Callable[[], Line]], Plan]


def _api(hub: Hub, record: CampaignRecord, tokens: list[str], attack: Callable[[], Line]) -> Plan:
    path = f"/api/campaigns/{record.name.replace(' ', '%20')}"

    def command(news: bytes) -> dict[str, object]:
        return {"line": "settle" if b'"pending":[{' in news else str(attack()), "key": uuid4().hex}

    everyone = [hub.gm_token, *tokens, hub.display_token(record)]
    seats = [Seat(f"{path}/live", {"token": token}) for token in everyone]
    return Plan(seats, f"{path}/commands", {"Authorization": f"Bearer {hub.gm_token}"}, command)


def _pages(hub: Hub, record: CampaignRecord, tokens: list[str], attack: Callable[[], Line]) -> Plan:
    cookies = [f"{gm_cookie(hub)}={hub.gm_token}"]
    cookies += [f"{SEAT_COOKIE}{record.id}={token}" for token in tokens]
    cookies.append(f"{DISPLAY_COOKIE}{record.id}={hub.display_token(record)}")

    def command(patch: bytes) -> dict[str, object]:
        # The GM's page may be behind, with a question still unheard that would refuse an attack.
        lines = [line("settle")] + ([] if b'"question-' in patch else [attack()])
        return {"lines": lines, "key": uuid4().hex}

    seats = [Seat(f"/c/{record.id}/table/live", {"version": 1}, cookie) for cookie in cookies]
    return Plan(seats, f"/c/{record.id}/tap", {"Cookie": cookies[0]}, command, redraws=True)


def _lay(hub: Hub, game: str, planner: Planner, random: Random) -> Plan:
    """The game's sample in a fight, with its heroes on phones."""
    record = create_sample(hub.store, load_game(game))
    live = LiveCampaign(hub.store, record, seed=1)
    live.run([line("start"), line("settle")])
    play = View(live.game, live.present.state, THE_GM).play
    seen = [one for one in play.characters.values() if not one.hidden]
    heroes, tokens = [one.name for one in seen if not one.npc], []
    for number in range(PHONES):
        seat, token = new_seat("")
        Seats(hub.store, record.id).keep(replace(seat, characters=(heroes[number % len(heroes)],)))
        tokens.append(token)
    # Forced, so that the fight goes on at the same pace whoever has fallen.
    attacks = [
        button.line.having({"force": "yes"})
        for one, other in permutations(seen, 2)
        if one.npc != other.npc
        for button in live.game.controls(play, one, other).attacks[:1]
    ]
    return planner(hub, record, tokens, lambda: random.choice(attacks))


@contextmanager
def _bare(payload: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "bench.bare_broadcast", str(payload)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline())
        finally:
            process.kill()


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def _opened(port: int, plans: list[Plan]) -> list[Table]:
    tables = [Table(port, plan) for plan in plans]
    await asyncio.gather(*(table.open() for table in tables))
    return tables


async def _round(tables: list[Table], seconds: int, seed: int) -> Waits:
    """Each table taps at its own moment in the second, which is the same for both servers."""
    random = Random(seed)
    await asyncio.gather(*(table.play(seconds, 0.1 + random.random()) for table in tables))
    return list(chain(*await asyncio.gather(*(table.waits() for table in tables))))


def _bare_plan(number: int) -> Plan:
    seats = [Seat(f"/{number}/live", {})] * (PHONES + 2)
    return Plan(seats, f"/{number}/commands", {}, lambda _: {"line": "attack", "key": uuid4().hex})


def _payloads(phones: list[Client], planner: Planner) -> dict[str, bytes]:
    """What each peer sends, by its name. The target is set against the first."""
    news = sorted((one for phone in phones for one in phone.messages[1:]), key=len)
    typical = news[len(news) // 2]
    if planner is _api:
        return {"the message": typical}
    return {"the page": phones[0].messages[0], "only a patch": typical}


async def _race(
    server: Server, plans: list[Plan], planner: Planner, seconds: int
) -> tuple[Waits, dict[str, Waits], float]:
    """The waits at tablehand and at each peer, and the CPU seconds that a command cost us."""
    ours: Waits = []
    theirs: defaultdict[str, Waits] = defaultdict(list)
    tables, cpu, peers = await _opened(server.port, plans), 0.0, {}
    await _round(tables, 2, seed=0)
    with ExitStack() as running:
        for name, payload in _payloads([table.clients[1] for table in tables], planner).items():
            path = server.log.with_name(name)
            path.write_bytes(SEQ.sub(b"SEQ", payload, count=1))
            label, port = (
                f"{name} ({len(payload) / 1e3:.1f} kB)",
                running.enter_context(_bare(path)),
            )
            peers[label] = await _opened(port, [*map(_bare_plan, range(len(plans)))])
            await _round(peers[label], 2, seed=0)
        gc.collect()
        gc.freeze()
        for seed in range(1, ROUNDS + 1):
            cpu -= _cpu_seconds(server.process.pid)
            ours += await _round(tables, seconds, seed)
            cpu += _cpu_seconds(server.process.pid)
            for label, peer in peers.items():
                theirs[label] += await _round(peer, seconds, seed)
        for table in chain(tables, *peers.values()):
            table.close()
    return ours, theirs, cpu / (ROUNDS * seconds * len(tables))


def _p99(waits: Waits) -> float:
    return quantiles(waits, n=100)[98]


def _measure(game: str, planner: Planner, seconds: int) -> tuple[float, float]:
    """Prints the detail. Gives the ratio of the 99th percentiles, and the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        database, random = Path(folder) / "table.db", Random(1)
        with Store(str(database)) as store:
            plans = [_lay(Hub(store, 0, ""), game, planner, random) for _ in range(TABLES)]
        server = Server(database, Path(folder) / "server.log")
        try:
            ours, theirs, cpu = asyncio.run(_race(server, plans, planner, seconds))
            megabytes = _peak_megabytes(server.process.pid)
        finally:
            server.kill()
    print(
        f"       {len(ours):,} commands timed: median {median(ours) * 1e3:.1f} ms, "
        f"p99 {_p99(ours) * 1e3:.1f} ms, {cpu * 1e3:.1f} ms of CPU each"
    )
    for label, waits in theirs.items():
        print(
            f"       a bare broadcast of {label}: median {median(waits) * 1e3:.1f} ms, "
            f"p99 {_p99(waits) * 1e3:.1f} ms; ratio of p99s {_p99(ours) / _p99(waits):.1f}×"
        )
    return _p99(ours) / _p99(next(iter(theirs.values()))), megabytes


def main(game: str = "savage", seconds: int = 10) -> int:
    report = Report(f"{TABLES} tables of {PHONES + 2} clients, a command a second at each ({game})")
    for clients, planner in ("API sockets", _api), ("pages", _pages):
        ratio, megabytes = _measure(game, planner, seconds)
        fits = megabytes < _MEGABYTES
        report.row(f"{clients}: tap to last, p99", f"{ratio:.1f}× the peer", "5×", ratio <= 5)
        report.row(f"{clients}: peak memory", f"{megabytes:.0f} MB", f"{_MEGABYTES} MB", fits)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
