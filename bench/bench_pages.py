"""A long campaign's pages must load as quickly as a new one's."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from uuid import uuid4

import httpx

from bench.bench_log import LONG, SHORT, long_campaign
from bench.report import Report, paired
from tablehand.store import CampaignRecord, Store
from tablehand.table.campaigns import LiveCampaign
from tests.support.server import Server

_PAGES = {
    "the GM screen": ("gm", "table"),
    "a phone": ("player", "table"),
    "the display": ("gm", "display"),
    "a sheet": ("player", "sheet"),
}


def _browsers(server: Server, record: CampaignRecord, hero: str) -> dict[str, httpx.Client]:
    gm, player = server.client(), server.client()
    gm.get(f"/gm/{server.token}")
    seat = {"form": "take", "values": {"name": [hero]}}
    player.post(f"/join/{record.join_code}", json=seat).raise_for_status()
    return {"gm": gm, "player": player}


def _tap(gm: httpx.Client, record: CampaignRecord, values: Iterator[str]) -> None:
    """So that the page is drawn for a new state, as it is in play."""
    tap = {"key": uuid4().hex, "lines": [["setting", [], {"auto_npcs": next(values)}]]}
    assert gm.post(f"/c/{record.id}/tap", json=tap).json()["ok"]


def _load(browser: httpx.Client, record: CampaignRecord, screen: str) -> None:
    browser.get(f"/c/{record.id}/{screen}").raise_for_status()


def main(game: str = "savage", commands: int = LONG) -> int:
    report = Report(f"A page load at {commands:,} commands ({game})")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        tables = []
        for size in (SHORT, commands):
            path = Path(folder) / f"{size}.db"
            with Store(str(path)) as store:
                record = long_campaign(store, size, game)
                characters = LiveCampaign(store, record).present.state.characters.values()
                store.back_up_if_due()  # Or the server would be copying it while it is timed.
            server = Server(path, Path(folder) / "server.log")
            running.callback(server.kill)
            hero = next(one.name for one in characters if not one.npc)
            tables.append((_browsers(server, record, hero), record))
        for page, (role, screen) in _PAGES.items():
            works = []
            for browsers, record in tables:
                works.append(partial(_tap, browsers["gm"], record, cycle(("no", "yes"))))
                works.append(partial(_load, browsers[role], record, screen))
            _, at_first, _, at_last = paired(*works, rounds=60)
            measured = f"{at_last * 1000:.1f} ms, {at_last / at_first:.2f}× its cost at {SHORT}"
            report.row(page, measured, "1.5×", at_last <= 1.5 * at_first)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
