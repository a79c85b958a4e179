"""`tablehand` with dice that repeat, so that no browser test passes or fails by luck."""

from random import Random

from tablehand.cli import main
from tablehand.table import campaigns

if __name__ == "__main__":
    campaigns.SystemRandom = lambda: Random(1)
    main()
