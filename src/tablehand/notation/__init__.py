"""Dice notation: read it, roll it, and count its exact odds."""

from tablehand.notation.chances import Odds, chances, odds
from tablehand.notation.charts import Bar, Chart, chart
from tablehand.notation.roller import Rolled, roll

__all__ = ["Bar", "Chart", "Odds", "Rolled", "chances", "chart", "odds", "roll"]
