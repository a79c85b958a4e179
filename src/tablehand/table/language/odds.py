"""The exact odds of a line, for whoever may know them."""

from fractions import Fraction

from msgspec import Struct

from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.odds import STEP_LIMIT, exact_odds
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.model.state import State
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import verb_named
from tablehand.table.language.permissions import permitted
from tablehand.table.language.verbs import Odds
from tablehand.table.viewing.viewers import Viewer

UNLOGGED = -1
"""No entry has this seq, so it marks the questions that odds and previews open."""


class Chances(Struct, frozen=True):
    outcomes: dict[str, Fraction]
    shown: tuple[tuple[str, str], ...]
    """The outcomes that a button shows, each with its words."""


def odds_of(
    game: AnyGame,
    state: State,
    line: Line,
    viewer: Viewer,
    *,
    memo: object = None,
    most_steps: int = STEP_LIMIT,
) -> Chances:
    """`memo` is that of another play of this very state, and saves working it out again."""
    play = Play(game, state, Chance(), seq=UNLOGGED, memo=memo)
    asks_again = verb_named(game, line.verb) is Odds
    verb = None if asks_again else permitted(play, line.without("dice"), viewer).verb
    forecast = verb.forecast(play) if verb else None
    if verb is None or forecast is None:
        raise Refusal("bad_value", f"{line.verb} has no odds. Ask about a command that rolls.")
    if not play.knows_numbers(*forecast.reads()):
        forecast = forecast.veiled()
        if not play.knows_numbers(*forecast.reads()):
            raise Refusal("forbidden", "Those odds would give away an NPC's numbers. Ask the GM.")
    return Chances(exact_odds(play, verb, forecast, most_steps=most_steps), forecast.shown())


def asked_about(line: Line) -> Line:
    """The command within an `odds` line."""
    if not line.words:
        raise Refusal("syntax", "Say which command, such as: odds roll NAME TRAIT.")
    return Line(line.words[0], line.words[1:], line.options)


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. Only a certainty is shown as 0% or 100%."""
    whole = round(float(chance) * 100)
    if whole in (0, 100) and 0 < chance < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def is_mean(outcome: str) -> bool:
    """Whether this outcome is an average rather than a chance."""
    return outcome.startswith(("mean_", "expected_"))


def wording(outcomes: dict[str, Fraction]) -> str:
    parts = (
        f"{name.replace('_', ' ')} " + (f"{float(value):.2f}" if is_mean(name) else percent(value))
        for name, value in outcomes.items()
    )
    return f"{', '.join(parts).capitalize()}." if outcomes else "Nothing is left to chance."
