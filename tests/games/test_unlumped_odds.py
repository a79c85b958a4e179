"""The exact odds, which lump throws that read alike, against trying every face of every die.

Each verb and question is tried as the cases use it, so one that no case uses fails here.
"""

from contextlib import ExitStack, contextmanager
from math import prod
from unittest.mock import patch

import pytest

from tablehand.core.chance.dice import Throw
from tablehand.core.language.line import line
from tablehand.core.model.steps import Question
from tablehand.core.refusal import Refusal
from tablehand.games import game_names, load_game
from tablehand.table.language.odds import asked_about, odds_of
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.examples import examples_of

WITHOUT_ODDS = {
    "pentra": {"start", "next", "initiative"},
    "savage": {"drift", "injury", "run"},
}
"""These roll for a place in the order, a row of a table or a distance: nothing won or lost."""
HEADROOM = 5
"""How far an exploding die is followed past the total at which the rules say it stops mattering."""
MOST_THROWS = 10_000
"""A handful of exploding dice that can fall in more ways than this stays lumped."""


def descendants(kind):
    return {one for child in kind.__subclasses__() for one in (child, *descendants(child))}


class Unlumped(Throw, frozen=True):
    top: int

    @classmethod
    def of(cls, throw):
        return cls(throw.dice, throw.ceiling() + HEADROOM)

    def ceiling(self):
        return self.top

    def size(self):
        return prod(len(die.weights(self.top)[0]) for die in self.dice)


@contextmanager
def unlumping(chosen):
    """Gives the throws that the odds meet. Those that are `chosen` have a reading for each fall."""
    met = []

    def replacing(lumped):
        def readings(throw):
            met.append(throw)
            return enumerated(Unlumped.of(throw)) if chosen(throw) else lumped(throw)

        return readings

    enumerated = Throw.readings
    with ExitStack() as patches:
        for kind in {Throw, *descendants(Throw)}:
            if "readings" in vars(kind):
                patches.enter_context(patch.object(kind, "readings", replacing(kind.readings)))
        yield met


def explodes(throw):
    return any(die.explodes for die in throw.dice)


def within_a_millionth(odds, asked):
    """Two exploding rolls against each other have no highest total that matters."""
    opposed = odds.keys() if "stomp" in asked.options else odds.keys() & {"win"}
    return odds | {name: pytest.approx(odds[name], abs=1e-6) for name in opposed}


def compare(game, state, asked):
    """Gives whether any dice were unlumped.

    Exploding dice fall in too many ways to unlump all of an action's at once, so they take turns.
    """

    def odds():
        return odds_of(game, state, asked, THE_GM).outcomes

    with unlumping(lambda throw: False) as met:
        try:
            lumped = odds()
        except Refusal:
            return False
    handfuls = {throw.dice for throw in met if explodes(throw)}
    handfuls -= {throw.dice for throw in met if Unlumped.of(throw).size() > MOST_THROWS}
    for dice in handfuls:
        with unlumping(lambda throw, dice=dice: throw.dice == dice):
            assert odds() == within_a_millionth(lumped, asked), f"{asked}, unlumping {dice}"
    if all(map(explodes, met)):
        return bool(lumped and handfuls)
    with unlumping(lambda throw: not explodes(throw)):
        assert odds() == lumped, asked
    return bool(lumped)


def uses_of(game, verb):
    """A state and a line for each set of options with which the cases give the verb."""
    uses = {}
    for example in examples_of(game.name):
        asked = asked_about(example.line) if example.line.verb == "odds" else example.line
        if asked.verb == verb:
            asked = asked.without("dice", "cards", "secret")
            uses.setdefault((len(asked.words), *sorted(asked.options)), (example.before, asked))
    return uses.values()


def answers_to(game, kind):
    """A state and a line for each option that the question offers, and as the cases answer it."""
    answers = {}
    for example in examples_of(game.name):
        for state in (example.before, example.after):
            if not any(type(pending.step) is kind for pending in state.pending):
                continue
            for offered, asked in _options_in(View(game, state, THE_GM), kind):
                answers.setdefault((offered, asked.words[1]), (state, asked))
                if state is example.before and example.line.words == asked.words:
                    given = asked.having(example.line.without("dice", "cards").options)
                    answers.setdefault((asked.words[1], *sorted(given.options)), (state, given))
    return answers.values()


def _options_in(view, kind):
    for pending, question in view.questions():
        offered = question.options(view.play) if type(question) is kind else ()
        for option in offered:
            yield offered, line("choose", question.actor, option, id=pending.id)


def questions_of(game):
    own = (kind for kind in descendants(Question) if kind.__module__.startswith(game.package))
    return sorted((kind for kind in own if hasattr(kind, "kind")), key=lambda kind: kind.__name__)


GAMES = [load_game(name) for name in game_names()]
VERBS = [
    pytest.param(game, verb.verb, id=f"{game.name} {verb.verb}")
    for game in GAMES
    for verb in game.verbs
    if verb.rolls
]
QUESTIONS = [
    pytest.param(game, kind, id=f"{game.name} {kind.__name__}")
    for game in GAMES
    for kind in questions_of(game)
]


@pytest.mark.parametrize(("game", "verb"), VERBS)
def test_lumping_changes_no_odds_of_a_verb(game, verb):
    uses = uses_of(game, verb)
    assert uses, f"Write a case that uses {verb}."
    compared = [compare(game, state, asked) for state, asked in uses]
    has_odds = verb not in WITHOUT_ODDS.get(game.name, ())
    assert any(compared) == has_odds, f"Give {verb} odds, and a case in which it rolls a few dice."


@pytest.mark.parametrize(("game", "kind"), QUESTIONS)
def test_lumping_changes_no_odds_of_an_answer(game, kind):
    answers = answers_to(game, kind)
    assert answers, f"Write a case that asks the {kind.kind} question."
    compared = {asked.words[1] for state, asked in answers if compare(game, state, asked)}
    rolling = {asked.words[1] for _, asked in answers} & set(kind.rolling)
    assert rolling <= compared, "Give each answer that rolls its odds."
