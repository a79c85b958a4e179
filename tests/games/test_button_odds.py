"""Every figure that a button shows, against sending its line again and again with seeded dice.

What happened is read from the feed and the sheets, as a person would, and not from the forecast.
"""

from functools import cached_property
from math import sqrt
from random import Random

import pytest

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import line
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Settle
from tablehand.games import game_names, load_game
from tablehand.table.language.odds import odds_of
from tablehand.table.language.permissions import permitted
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.examples import examples_of
from tests.support.tables import player

SAMPLES = 300
STANDARD_ERRORS = 4
_VERDICTS = (" loses to ", " beats ", " ties with ", " prevails over ")


class Sample:
    """One playing of a line. `before` and `after` are the sheet of `subject`."""

    def __init__(self, play, actor, subject, before):
        self.actor = actor
        self.rolls = [fact.working.keys for fact in play.facts if fact.working]
        self.feed = " ".join(fact.text for fact in play.facts)
        self.before = before
        self._play = play
        self._subject = subject

    @cached_property
    def after(self):
        return self._play.game.show(self._play, self._play.characters[self._subject])

    def rose(self, key):
        return self.after[key] > self.before[key]

    def own_rolls(self):
        return [roll for roll in self.rolls if roll.get("actor") == self.actor and roll["trait"]]

    def won(self):
        own = (f"{self.actor} {words}" for words in ("beats", "resists", "prevails"))
        said = (f"loses to {self.actor}", *own)
        return any(words in self.feed for words in said)

    def was_opposed(self):
        return any(words in self.feed for words in _VERDICTS)


def succeeded(sample):
    return sample.rolls[0]["success"]


def unharmed(sample):
    return not (sample.rose("wounds") or sample.rose("shaken") or sample.after["incapacitated"])


OF_ANY_GAME = {"success": succeeded, "hit": succeeded, "win": Sample.won}
MEANINGS = {
    "savage": {
        "raise": lambda sample: sample.rolls[0]["raises"] > 0,
        "failure": lambda sample: not succeeded(sample),
        "wounded": lambda sample: sample.rose("wounds") and not sample.after["incapacitated"],
        "incapacitated": lambda sample: sample.after["incapacitated"],
        "unharmed": unharmed,
    },
    "five-by-five": {
        "hit": lambda sample: any(roll["success"] for roll in sample.own_rolls()),
        "wound": lambda sample: sample.rose("wounds"),
        "shaken": lambda sample: sample.after["shaken"],
        "down": lambda sample: sample.after["down"],
    },
    "pentra": {
        "down": lambda sample: sample.after["health"] == 0 < sample.before["health"],
        "hold": succeeded,
        "grow": succeeded,
        "scar": lambda sample: sample.after["attributes"] != sample.before["attributes"],
        "dead": lambda sample: sample.after["state"] == "dead",
    },
}


def lines_offered(view):
    """Each with what sets it apart from other buttons."""
    game, play = view.game, view.play
    if asked := view.questions():
        pending, question = asked[0]
        for option in () if asked[1:] else question.options(play):
            yield question.kind, line("choose", question.actor, option, id=pending.id)
        return
    buttons = [button for prompt in game.due(play) for button in prompt.buttons]
    for character in view.seen()[:2]:
        controls = game.controls(play, character, view.seen()[-1])
        buttons += [*controls.attacks, *controls.actions]
        buttons += [
            section.buttons[0] for section in game.rolls(play, character) if section.buttons
        ]
    for button in buttons:
        if not button.ask:
            yield "", button.line


def labelled_lines(game):
    """A state, a line and its figures, for each kind of button that the cases' tables show."""
    found = {}
    for example in examples_of(game.name):
        offered = [
            (example.after, *one) for one in lines_offered(View(game, example.after, THE_GM))
        ]
        if "vs" in example.line.options and not example.before.pending:
            offered.append((example.before, "", example.line.without("dice")))
        for state, question, sent in offered:
            kind = question, sent.verb, question and sent.words[1], *sorted(sent.options)
            if not question and kind in found:
                continue
            figures = figures_of(game, state, sent)
            if any(0 < chance < 1 for chance in figures.values()):
                found.setdefault((*kind, *figures) if question else kind, (state, sent, figures))
    return found.values()


def figures_of(game, state, sent, viewer=THE_GM):
    try:
        chances = odds_of(game, state, sent, viewer)
    except Refusal:
        return {}
    return {name: chances.outcomes[name] for name, _ in chances.shown}


def sampled(game, state, sent, random):
    """The subject of each sample is the target, or with no target the actor."""
    start = Play(game, state, Sampled(random), narrate=True)
    verb = permitted(start, sent, THE_GM).verb
    forecast = verb.forecast(start)
    # A question put to the GM is about someone else's roll.
    actor = sent.words[0] if sent.words[0] in start.characters else forecast.reads()[0]
    subject = getattr(forecast, "target", actor)
    before = game.show(start, start.characters[subject])
    for _ in range(SAMPLES):
        play = start.snapshot()
        play.perform(verb)
        play.perform(Settle())
        yield Sample(play, actor, subject, before)


@pytest.mark.parametrize("name", game_names())
def test_every_figure_on_a_button_agrees_with_sampled_play(name):
    game, random = load_game(name), Random(1)
    meanings = OF_ANY_GAME | MEANINGS[name]
    checked = set()
    for state, sent, figures in labelled_lines(game):
        samples = list(sampled(game, state, sent, random))
        if any(sample.was_opposed() for sample in samples):
            assert list(figures) == ["win"], sent
        for outcome, chance in figures.items():
            share = sum(map(meanings[outcome], samples)) / SAMPLES
            margin = STANDARD_ERRORS * sqrt(chance * (1 - chance) / SAMPLES) + 1 / SAMPLES
            assert abs(share - chance) <= margin, f"{outcome} of {sent}"
        checked.update(figures)
    assert checked >= set(MEANINGS[name])


def test_a_bargain_with_the_gm_has_no_figure(sit):
    table = sit("savage", "add Mara", "roll Mara Notice dice=2,3", packs=["house"])
    game = table.live.game
    assert figures_of(game, table.state, line("choose", "Mara", "reroll"))
    assert not figures_of(game, table.state, line("choose", "Mara", "consequence"))
    assert table.do("odds choose Mara consequence").odds["success"] == 0


@pytest.mark.parametrize(("game", "against"), [("savage", "Hawk"), ("five-by-five", "Hawk:other")])
def test_a_player_is_not_told_the_chance_of_beating_an_npc(sit, game, against):
    table, mara = sit(game, "add Mara", "add Hawk npc=yes"), player("Mara")
    sent = line("roll", "Mara", "Athletics", vs=against)
    odds = table.do(f"odds {sent}", mara).odds
    assert "success" in odds
    assert "win" not in odds
    assert not figures_of(table.live.game, table.state, sent, mara)
    table.do("setting open_numbers=yes")
    assert list(figures_of(table.live.game, table.state, sent, mara)) == ["win"]
