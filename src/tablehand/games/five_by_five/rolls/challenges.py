"""Opposed rolls and extended challenges (our reconstruction)."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who
from tablehand.core.model.facts import Audience
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find
from tablehand.core.rules.rolls import SuccessOdds, WinOdds
from tablehand.games.five_by_five.model.character import Challenge, Character, Choice, Play, Verdict
from tablehand.games.five_by_five.rolls.rolling import Purpose, TaskRoll, roll_trait, shifts_of

_FAILED = -1
_AUTOMATIC = 26  # Scores that are lower and higher than any total.


def _score(roll: TaskRoll) -> int:
    """Success beats failure, and of two successes the higher total wins."""
    if not roll.success:
        return _FAILED
    return _AUTOMATIC if roll.total is None else roll.total


def post_verdict(play: Play, verdict: Verdict, *rivals: str) -> None:
    unseen = bool(play.secret) or play.audience(*rivals) is Audience.GM
    play.change_table(contest=verdict, contest_unseen=unseen)


class Contest(Purpose, frozen=True):
    opponent: Who
    trait: str | None
    resisting: bool
    number: int
    """Only the latest contest is the table's."""
    called: str = ""
    """The opponent's task, as it was typed."""

    def land(self, play: Play, roll: TaskRoll) -> None:
        play.then(Oppose(self.opponent, self, roll.actor, _score(roll)))

    def deed(self, roll: TaskRoll) -> str:
        return f"{super().deed(roll)}, against {self.opponent}"

    def others(self) -> tuple[str, ...]:
        return (self.opponent,)

    def opposed_by(self) -> str:
        return self.opponent

    def harmless(self, roll: TaskRoll) -> bool:
        return False


class Oppose(Question[Play], frozen=True):
    kind = "oppose"

    contest: Contest
    first: Who
    score: int

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        character = play.characters[self.actor]
        contest = self.contest
        trait = find(contest.trait or "", [*character.traits, character.trouble or ""]) or None
        purpose = Opposition(self.first, self.score, contest.number)
        shifts = shifts_of((choice.mod, "circumstances"))
        roll_trait(
            play,
            character,
            trait,
            purpose,
            shifts,
            called=contest.called,
            resisting=contest.resisting,
        )

    def prompt(self, play: Play) -> str:
        return f"Roll {self.contest.trait or 'unskilled'} to oppose."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return WinOdds(SuccessOdds((self.actor,)), self.actor, self.first)


class Opposition(Purpose, frozen=True):
    first: Who
    score: int
    number: int

    def land(self, play: Play, roll: TaskRoll) -> None:
        lead = self.score - _score(roll)
        verdict: Verdict = "won" if lead > 0 else "lost" if lead else "tie"
        if self.number == play.table.contests:
            post_verdict(play, verdict, self.first, roll.actor)
        winner, loser = (self.first, roll.actor) if lead >= 0 else (roll.actor, self.first)
        play.mark(winner=winner if lead else None)
        play.tell(f"{winner} {'beats' if lead else 'ties with'} {loser}.", winner, loser)

    def opposed_by(self) -> str:
        return self.first

    def worth_karma(self, play: Play, roll: TaskRoll) -> bool:
        return (roll.total or 0) >= self.score


class Attempt(Purpose, frozen=True):
    challenge: str

    def land(self, play: Play, roll: TaskRoll) -> None:
        old = play.table.challenges[self.challenge]
        if old.state != "open":
            return
        successes = old.successes + roll.success
        failures = old.failures + (not roll.success)
        state: Verdict = (
            "won" if successes >= old.need else "lost" if failures >= old.limit else "open"
        )
        new = replace(old, successes=successes, failures=failures, state=state)
        play.change_table(challenges=play.table.challenges | {self.challenge: new})
        play.tell(f"{self.challenge}: {progress(new)}.")


def progress(challenge: Challenge) -> str:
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

    def resolve(self, play: Play) -> None:
        challenges = play.table.challenges
        challenge = Challenge(self.need, self.limit)
        name = find(self.name, challenges) or self.name
        play.change_table(challenges=challenges | {name: challenge})
        play.tell(f"{name}: {progress(challenge)}.")
