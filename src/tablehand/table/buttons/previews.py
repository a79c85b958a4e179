"""What a line would roll and cost, found by playing it on a copy of the state."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.dice import Faces, Throw
from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.odds import default
from tablehand.core.language.fields import names_in
from tablehand.core.language.line import Line
from tablehand.core.layouts.controls import Card
from tablehand.core.model.facts import Audience, Fact, Modifier, Tally, Working
from tablehand.core.model.steps import Pending, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.play import HeldUp, Play
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import verb_named
from tablehand.table.language.odds import UNLOGGED, odds_of, percent
from tablehand.table.language.permissions import permitted
from tablehand.table.viewing.views import View

_EXPLOSIONS = 20
_MOST_STEPS = 25_000
"""Of the odds on one button, since a whole page waits for them. Six Extras at one foe fit."""


class Sum(Struct, frozen=True):
    """All that is known of a roll before its dice fall."""

    trait: str = ""
    dice: tuple[tuple[int, str], ...] = ()
    """The sides and the label of each."""
    modifiers: tuple[Modifier, ...] = ()
    target: str = ""
    costs: tuple[Tally, ...] = ()
    """What it takes if it succeeds, as negative amounts."""

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)


class Preview(Struct, frozen=True, kw_only=True):
    verb: Verb | None = None
    """None if the line could not be read."""
    card: Card = Card()
    targets: tuple[str, ...] = ()
    """Everyone whom the line names, but for who acts."""
    sum: Sum = Sum()
    problem: str = ""
    """Why the table would refuse it."""
    against_rules: bool = False
    """The problem is that the rules forbid it, and not that the line is unfinished or too dear."""
    held_up_by: Pending | None = None
    """The open question that is the problem."""


class _Lucky(Chance):
    """High dice, so that what is paid only on a success is paid."""

    def roll(self, throw: Throw) -> Faces:
        return tuple(
            die.sides * _EXPLOSIONS + 1 if die.explodes else die.sides - 1 for die in throw.dice
        )

    def card(self, deck: Sequence[str], name: str) -> str:
        return deck[0]


def preview(view: View, sent: Line) -> Preview:
    """It holds only what this viewer would be told if they sent the line."""
    play = Play(
        view.game,
        view.state,
        _Lucky(),
        seq=UNLOGGED,
        narrate=True,
        policy=default,
        memo=view.play.memo,
    )
    read = Preview()
    try:
        verb = permitted(play, sent, view.viewer).verb
        card = view.game.card(view.play, verb)
        read = Preview(verb=verb, card=card, targets=_targets(sent, list(names_in(verb))))
        play.perform(verb)
    except Refusal as refusal:
        return replace(
            read,
            problem=refusal.reason,
            against_rules=refusal.code == "against_rules",
            held_up_by=refusal.pending if isinstance(refusal, HeldUp) else None,
        )
    rollers = *verb.subjects(), *verb.actors(view.play)
    own = view.facts(fact for fact in play.facts if not fact.settles)
    return replace(read, sum=_sum(own, rollers))


def wait_in_words(view: View, pending: Pending) -> str:
    """Whose answer is awaited. Nothing, if the viewer is not to know that a question is open."""
    question = pending.step
    assert isinstance(question, Question)
    if view.clearance < (Audience.GM if pending.secret else view.play.audience(question.actor)):
        return ""
    character = view.play.characters.get(question.actor)
    if character is None or (character.npc and view.clearance < Audience.GM):
        return "Waiting for the GM"
    return f"Waiting for {question.actor} to answer"


def _targets(sent: Line, names: list[str]) -> tuple[str, ...]:
    """Who acts is among them only if the line names them twice."""
    return tuple(Counter(names) - Counter(sent.words[:1]))


def _sum(facts: list[Fact], actors: tuple[str, ...]) -> Sum:
    workings = (fact.working for fact in facts if fact.working)
    own = (one for one in workings if one.keys.get("actor") in (*actors, None))
    working = next(own, Working("", {}))
    return Sum(
        trait=working.keys.get("trait") or "",
        dice=tuple((face.sides, face.label) for face in working.dice),
        modifiers=working.modifiers,
        target=working.target,
        costs=tuple(fact.tally for fact in facts if fact.tally and fact.tally.amount < 0),
    )


def cost_in_words(view: View, costs: Sequence[Tally]) -> str:
    totals: Counter[str] = Counter()
    for cost in costs:
        totals[cost.resource] -= cost.amount
    return ", ".join(view.game.amount(resource, n) for resource, n in totals.items())


def odds_in_words(view: View, sent: Line, *, even_if_certain: bool = True) -> list[tuple[str, str]]:
    """Each chance worth showing, with its words: `("41%", "hit")`."""
    if not (view.state.settings.show_odds and verb_named(view.game, sent.verb).rolls):
        return []
    try:
        chances = odds_of(
            view.game, view.state, sent, view.viewer, memo=view.play.memo, most_steps=_MOST_STEPS
        )
    except Refusal:
        return []
    shown = [(chances.outcomes[name], words) for name, words in chances.shown]
    if not even_if_certain and all(chance in (0, 1) for chance, _ in shown):
        return []
    possible = [(chance, words) for chance, words in shown if chance] or shown[:1]
    return [(percent(chance), words) for chance, words in possible]
