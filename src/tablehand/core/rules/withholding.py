"""Gains that would give a secret away wait until the GM releases them."""

from typing import Any

from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import Gain
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal


def earn(play: AnyPlay, gain: Gain) -> None:
    """Give it now, unless the players would see it come from something secret."""
    if play.secret and _players_see_count(play, gain.name):
        play.change_table(withheld=(*play.table.withheld, gain))
        text = f"{describe(play, gain)} waits until you release it."
        play.record(Fact(text, rule="It would give a secret away"))
    else:
        play.game.grant(play, gain)


def _players_see_count(play: AnyPlay, name: str) -> bool:
    needed = Audience.NUMBERS if name == GM else play.numbers_audience(name)
    return needed <= (Audience.NUMBERS if play.settings.open_numbers else Audience.TABLE)


def describe(play: AnyPlay, gain: Gain) -> str:
    return f"{gain.name}'s gain in {play.game.ledger} (+{gain.amount}, {gain.reason})"


def release(play: AnyPlay) -> None:
    waiting = play.table.withheld
    play.change_table(withheld=())
    for gain in waiting:
        play.game.grant(play, gain)


class Release(Verb, frozen=True):
    """Give the Bennies, Karma or Edge that were held back to keep a roll or a card secret."""

    verb = "release"
    title = "Release what waits"

    @classmethod
    def offered(cls, play: AnyPlay, character: Any) -> bool:
        return bool(play.table.withheld)

    def resolve(self, play: AnyPlay) -> None:
        if not play.table.withheld:
            raise Refusal("bad_value", "Nothing is being held back.")
        release(play)
