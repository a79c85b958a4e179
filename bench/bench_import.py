"""Ten times the stat blocks take about ten times as long to import, and no longer to search."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.report import Report, paired
from tablehand.exchange.review import Review
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.library import find_or_create
from tablehand.table.prep.bestiary import Bestiary
from tablehand.web.screens.prep.bestiary import SHOWN

FEW, MANY = 300, 3_000
SYLLABLES = ("ba", "dor", "fen", "gul", "ka", "mor", "ni", "rok", "su", "thu", "vex", "yl")
KINDS = ("Warden", "Rat", "Drake")
SEARCHES = {"a common word": "warden", "one creature": "babani drake", "no creature": "zzz"}
BLOCK = """{name}
Keeps a gate that no water has reached in years, and
oils it every morning.
Attributes: Agility d6, Smarts d4, Spirit d8, Strength d8, Vigor d8
Skills: Athletics d6, Fighting d8, Intimi-
dation d6, Notice d6, Shooting d6
Pace: 6; Parry: 7; Toughness: 8 (2)
Edges: Block, Frenzy (Imp)
Gear: Gate hook (Str+d6, Reach 1), sling (Range 4/8/16, Damage Str+d4), oilskin (+2).
Special Abilities:
• Hardy
"""


def _names() -> Iterator[str]:
    for *syllables, kind in product(SYLLABLES, SYLLABLES, SYLLABLES, KINDS):
        yield f"{''.join(syllables).title()} {kind}"


def _imported(store: Store, blocks: int) -> Bestiary:
    live = LiveCampaign(store, find_or_create(store, "Campaign", "savage", ()))
    data = "".join(BLOCK.format(name=name) for name in islice(_names(), blocks)).encode()
    bestiary = Bestiary(store, live.game, live.id)
    bestiary.add("bench", Review(live.game, live.present.state, data).creatures)
    assert bestiary.books() == {"bench": blocks}
    return bestiary


def main() -> int:
    report = Report("Import")

    def compare(work: str, times: list[float], most: int) -> None:
        few, many = times
        measured = f"{many / few:.1f} times ({many * 1000:.2f} ms, {few * 1000:.2f} ms)"
        report.row(work, measured, f"at most {most} times", many <= most * few)

    with TemporaryDirectory() as folder:
        databases = (str(Path(folder) / f"{number}.db") for number in count())

        def bring_in(blocks: int) -> None:
            with Store(next(databases)) as store:
                _imported(store, blocks)

        times = paired(partial(bring_in, FEW), partial(bring_in, MANY), rounds=3)
        compare(f"{MANY:,} stat blocks against {FEW}, read and stored", times, 12)
        with Store(next(databases)) as small, Store(next(databases)) as large:
            both = _imported(small, FEW), _imported(large, MANY)
            for what, typed in SEARCHES.items():
                searches = (partial(one.search, typed, SHOWN + 1) for one in both)
                compare(f"searching them for {what}", paired(*searches, rounds=200), 2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
