"""An opposed check (our reading): it must succeed, and then beat the opponent's total."""

from tablehand.core.language.values import Name, Who
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.refusal import Refusal
from tablehand.core.rules.counters import add_successes
from tablehand.core.rules.rolls import SuccessOdds, WinOdds
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.rolls.acting import CHECK_OPTIONS, Choice
from tablehand.games.pentra.rolls.rolling import CheckRoll, report, roll_check


def opponents(play: Play, character: Character | None) -> list[str]:
    return [name for name, one in play.characters.items() if play.sees(name) and one != character]


def read_opponent(play: Play, actor: str, text: str) -> tuple[str, str | None]:
    """Who `NAME` or `NAME:TRAIT` names, and the trait if there is one."""
    name, _, typed = text.rpartition(":")
    trait = traits_in(play).look_up(typed.strip()) if name and text not in play.characters else None
    opponent: str = Name().look_up(play, [name if trait else text])
    if opponent == actor:
        raise Refusal("bad_value", "No one opposes their own check. Name someone else.")
    return opponent, trait


def oppose(play: Play, check: CheckRoll, opponent: str, trait: str, counter: str | None) -> None:
    if check.success:
        play.then(Oppose(opponent, trait, check.actor, check.total, counter))
    else:
        _decide(play, winner=opponent, loser=check.actor)


def _decide(play: Play, *, winner: str, loser: str) -> None:
    play.mark(winner=winner)
    play.tell(f"{winner} prevails over {loser}.", winner, loser)


class Oppose(Question[Play], frozen=True):
    kind = "oppose"

    trait: str
    first: Who
    total: int
    counter: str | None

    def options(self, play: Play) -> tuple[str, ...]:
        able = play.characters[self.actor].up and self.trait in traits_in(play).names
        return ("roll",) if able else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        check = roll_check(
            play, self.actor, self.trait, options=choice, tn=choice.tn, by_margin=True
        )
        first_success = play.marks.success
        report(play, check)
        # The odds of the whole action speak of the check that began it.
        play.mark(success=check.success if first_success is None else first_success)
        if check.success and check.total >= self.total:
            _decide(play, winner=self.actor, loser=self.first)
        else:
            self.lapse(play)

    def lapse(self, play: Play) -> None:
        _decide(play, winner=self.first, loser=self.actor)
        add_successes(play, self.counter, 1)

    def takes(self, option: str) -> tuple[str, ...]:
        return CHECK_OPTIONS

    def prompt(self, play: Play) -> str:
        return f"Check {self.trait} to oppose."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.trait}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return WinOdds(SuccessOdds((self.actor,)), self.actor, self.first)
