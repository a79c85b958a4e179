"""Challenges, which take several rolls (our reconstruction)."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number
from tablehand.core.model.state import omitting
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, look_up
from tablehand.games.five_by_five.model.character import Challenge, Character, Play, Verdict
from tablehand.games.five_by_five.rolls.rolling import Purpose, TaskRoll


class Attempt(Purpose, frozen=True):
    challenge: str

    def land(self, play: Play, roll: TaskRoll) -> None:
        # It may have been decided or put away while the roll waited on Karma.
        old = play.table.challenges.get(self.challenge)
        if old is None or old.state != "open":
            return
        successes = old.successes + roll.success
        failures = old.failures + (not roll.success)
        state: Verdict = (
            "won" if successes >= old.need else "lost" if failures >= old.limit else "open"
        )
        new = replace(old, successes=successes, failures=failures, state=state)
        play.change_table(challenges=play.table.challenges | {self.challenge: new})
        play.tell(
            f"{self.challenge}: {_progress(new)}.", story=None if state == "open" else "event"
        )


def _progress(challenge: Challenge) -> str:
    if challenge.state != "open":
        return challenge.state
    return (
        f"{challenge.successes} of {challenge.need} successes, "
        f"{challenge.failures} of {challenge.limit} failures"
    )


def open_challenges(play: Play, character: Character | None) -> list[str]:
    return [name for name, one in play.table.challenges.items() if one.state == "open"]


class SetChallenge(Verb[Play], frozen=True):
    """Set, or reset, a challenge that takes several rolls."""

    verb = "challenge"
    title = "Set a challenge"
    words = ("name",)

    name: str
    need: Annotated[int, Number(1), About("Successes that win it.")] = 3
    limit: Annotated[int, Number(1), About("Failures that lose it.")] = 3
    remove: Annotated[bool, About("Take it off the table.")] = False

    def resolve(self, play: Play) -> None:
        challenges = play.table.challenges
        if self.remove:
            name = look_up("challenge", self.name, challenges)
            play.change_table(challenges=omitting(name, challenges))
            play.tell(f"The challenge {name} is put away.")
            return
        challenge = Challenge(self.need, self.limit)
        name = find(self.name, challenges) or self.name
        play.change_table(challenges=challenges | {name: challenge})
        play.tell(f"{name}: {_progress(challenge)}.")
