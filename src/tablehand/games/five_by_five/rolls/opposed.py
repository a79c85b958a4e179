"""Opposed rolls (our reconstruction)."""

from tablehand.core.language.values import Name, Who
from tablehand.core.model.facts import Audience, modifiers_of
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import SuccessOdds, WinOdds
from tablehand.games.five_by_five.model.character import Character, Choice, Play, Verdict
from tablehand.games.five_by_five.rolls.acting import task_trait, task_traits
from tablehand.games.five_by_five.rolls.rolling import (
    OTHER,
    Purpose,
    TaskRoll,
    roll_trait,
)

# These score lower and higher than any total.
_FAILED = -1
_AUTOMATIC = 26


def _score(roll: TaskRoll) -> int:
    """Success beats failure, and of two successes the higher total wins."""
    if not roll.success:
        return _FAILED
    return _AUTOMATIC if roll.total is None else roll.total


def _post_verdict(play: Play, verdict: Verdict, *rivals: str) -> None:
    unseen = bool(play.secret) or play.audience(*rivals) is Audience.GM
    play.change_table(contest=verdict, contest_unseen=unseen)


class Contest(Purpose, frozen=True):
    """What the first of the two rolls is for."""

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
        shifts = modifiers_of((choice.mod, "circumstances"))
        roll_trait(
            play,
            character=character,
            trait=trait,
            purpose=purpose,
            shifts=shifts,
            called=contest.called,
            resisting=contest.resisting,
        )

    def prompt(self, play: Play) -> str:
        return f"Roll {self.contest.trait or 'unskilled'} to oppose."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return WinOdds(SuccessOdds((self.actor,)), self.actor, self.first)


class Opposition(Purpose, frozen=True):
    """What the second is for."""

    first: Who
    score: int
    number: int

    def land(self, play: Play, roll: TaskRoll) -> None:
        lead = self.score - _score(roll)
        verdict: Verdict = "won" if lead > 0 else "lost" if lead else "tie"
        if self.number == play.table.contests:
            _post_verdict(play, verdict, self.first, roll.actor)
        winner, loser = (self.first, roll.actor) if lead >= 0 else (roll.actor, self.first)
        play.mark(winner=winner if lead else None)
        play.tell(f"{winner} {'beats' if lead else 'ties with'} {loser}.", winner, loser)

    def opposed_by(self) -> str:
        return self.first

    def worth_karma(self, play: Play, roll: TaskRoll) -> bool:
        return (roll.total or 0) >= self.score


def opponents(play: Play, character: Character | None) -> list[str]:
    return [
        f"{name}:{trait}"
        for name, other in play.characters.items()
        if play.sees(name) and other is not character
        for trait in (*(task_traits(other) if play.knows_numbers(name) else ()), OTHER)
    ]


def read_opponent(play: Play, text: str) -> tuple[Character, str]:
    """Who `NAME:TRAIT` names, and the trait as typed."""
    name, _, trait = text.rpartition(":")
    if not (name.strip() and trait.strip()):
        raise Refusal("bad_value", "vs needs a name and a trait, such as vs=Guard:Watch.")
    return play.characters[Name().look_up(play, [name])], trait.strip()


def open_contest(play: Play, actor: str, text: str) -> Contest:
    opponent, typed = read_opponent(play, text)
    if opponent.name == actor:
        raise Refusal("bad_value", "No one opposes their own roll. Name someone else.")
    forced = play.forced
    # A refusal would tell a player how an NPC's trait is bound.
    play.forced = forced or not play.knows_numbers(opponent.name)
    trait, use = task_trait(play, opponent, typed)
    play.forced = forced
    number = play.table.contests + 1
    play.change_table(contests=number)
    _post_verdict(play, "open", actor, opponent.name)
    return Contest(opponent.name, trait, resisting=use == "resist", number=number, called=typed)
