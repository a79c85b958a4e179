"""Importing ten times the stat blocks takes about ten times as long."""

import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.report import Report, paired
from tablehand.exchange.imports import plan
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.library import find_or_create

FEW, MANY, MOST_TIMES = 40, 400, 12
BLOCK = """Sluice Warden {number}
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


def main() -> int:
    report = Report("Import")
    campaigns = count()
    with TemporaryDirectory() as folder, Store(str(Path(folder) / "bench.db")) as store:

        def bring_in(blocks: int) -> None:
            record = find_or_create(store, f"Campaign {next(campaigns)}", "savage", ())
            live = LiveCampaign(store, record)
            data = "".join(BLOCK.format(number=number) for number in range(blocks)).encode()
            live.run(plan(live.game, live.present.state, data).lines)
            assert len(live.present.state.characters) == blocks

        few, many = paired(lambda: bring_in(FEW), lambda: bring_in(MANY), rounds=7)
    report.row(
        f"{MANY} stat blocks against {FEW}, read and stored",
        f"{many / few:.1f} times ({many * 1000:.0f} ms, {few * 1000:.0f} ms)",
        f"at most {MOST_TIMES} times",
        many <= MOST_TIMES * few,
    )
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
