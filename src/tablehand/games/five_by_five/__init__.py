"""Five by Five, version 3, by Jeff Moore (CC-BY-3.0), adapted."""

from tablehand.games.five_by_five.game import FiveByFive

GAME = FiveByFive()
