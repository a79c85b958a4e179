"""`tablehand`, with two more options for the tests' servers.

--seeded     The dice repeat, so that no browser test passes or fails by luck.
--unflushed  No commit waits for the disk.
"""

import sys
from random import Random

from tablehand.cli import main
from tablehand.store import sqlite
from tablehand.table import campaigns

if __name__ == "__main__":
    if "--seeded" in sys.argv:
        sys.argv.remove("--seeded")
        campaigns.SystemRandom = lambda: Random(1)
    if "--unflushed" in sys.argv:
        sys.argv.remove("--unflushed")
        sqlite._SETTINGS += ("synchronous=OFF",)
    main()
