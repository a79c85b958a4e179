"""The `dice` verb: a free roll in dice notation."""

from functools import partial
from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text
from tablehand.core.model.facts import Audience, Face, Fact, Tone, Working
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.notation import limits
from tablehand.notation.reader import read
from tablehand.notation.real_dice import draw
from tablehand.notation.roller import Roller, Thrown

MOST_DRAWN = 100
"""A roll of more dice than this is shown as text, without pictures."""

_TONES: dict[bool | None, Tone] = {None: "plain", True: "good", False: "bad"}


class Notation(Text, frozen=True):
    def read(self, text: str, key: str) -> str:
        return text


_COMMON = Notation(lambda play, character: ("d6", "2d6", "d20", "d%", "4d6kh3", "2d6!", "4dF"))


class Dice(Verb, frozen=True):
    """Roll any dice for all to see, such as 2d6+1, 4d6kh3 or s8t6."""

    verb = "dice"
    title = "Roll dice"
    words = ("*expression",)
    by = "player"
    rolls = True

    expression: Annotated[str, _COMMON, About("Dice notation, such as 2d6+1.")]

    def subjects(self) -> tuple[str, ...]:
        return ()

    def forecast(self, play: AnyPlay) -> Forecast:
        # Counting them can take seconds, and the table never waits that long.
        raise Refusal(
            "bad_value",
            "The odds of dice notation are on the Odds screen, or run: "
            f'tablehand odds "{read(self.expression).reading}"',
        )

    def resolve(self, play: AnyPlay) -> None:
        expression = read(self.expression)
        if expression.throws > limits.DICE:
            raise Refusal(
                "too_large",
                f"The table keeps every die, so it rolls at most {limits.DICE:,} with their "
                "rerolls. Roll fewer, or use: tablehand roll",
            )
        roller = Roller(partial(draw, play.chance))
        rolled = roller.roll(expression)
        keys = {key: value for key, value in rolled._asdict().items() if key != "text"}
        thrown = roller.thrown()
        faces = tuple(map(_face, thrown)) if len(thrown) <= MOST_DRAWN else ()
        target = "" if expression.target is None else f"Target {expression.target}"
        play.record(
            Fact(
                f"{rolled.reading} rolls {', '.join(map(str, rolled.totals))}.",
                Audience.TABLE,
                _TONES[rolled.success],
                working=Working(rolled.text, {"actor": None, **keys}, faces, target=target),
                working_audience=Audience.TABLE,
            )
        )


def _face(thrown: Thrown) -> Face:
    die, value, kept = thrown
    return Face(die.sides, value, die.label, kept=kept)
