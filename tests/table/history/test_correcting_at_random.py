"""In every game, a corrected past is the past that could have been played."""

from random import Random
from typing import NamedTuple

import pytest

from tablehand.core.language.line import as_text, line
from tablehand.games import game_names
from tablehand.table.history.corrections import amendable
from tests.support.random_play import RandomPlayer, sample_sitting

SEEDS = range(8)
COMMANDS = 24
CORRECTIONS = 8


class Played(NamedTuple):
    outcome: tuple
    asked: list
    dice: dict

    def runs_like(self, other):
        return self.asked == other.asked and all(
            dice == other.dice.get(at) for at, dice in self.dice.items()
        )


def played_at_random(store, game, seed):
    """A sample that has been played on, and its acts since, oldest first."""
    sitting = sample_sitting(store, game, seed)
    first = sitting.live.present.last.seq + 1
    hand = RandomPlayer(sitting, seed)
    sitting.do("start")
    while sitting.live.present.last.seq < first + COMMANDS:
        typed = hand.line()
        if typed.verb not in ("undo", "redo", "amend", "settle", "setting"):
            sitting.live.run([typed.without("auto")])
    return sitting, acts_since(sitting, first)


def acts_since(sitting, first):
    return [act for _, act in sitting.live.story() if act.id >= first][::-1]


def as_typed(move):
    """The move's line with its dice and cards written out, for a table that has other ids."""
    given = {
        "dice": as_text([face for draw in move.draws for face in draw.faces]),
        "cards": as_text([draw.card for draw in move.draws if draw.card]),
    }
    typed = move.line.without("id", "dice", "cards")
    return typed.having({key: text for key, text in given.items() if text})


def open_questions(sitting):
    return [(one["actor"], one["kind"]) for one in sitting.do("show").pending]


def outcome(sitting):
    return sitting.state.characters, sitting.state.table, open_questions(sitting)


def played_afresh(store, game, lines):
    """None if a line needs dice that it was not given, or that no one types, such as a shuffle."""
    sitting = sample_sitting(store, game, 0)
    asked = []
    dice = {}
    for at, typed in enumerate(lines):
        before = sitting.live.present
        reply = sitting.live.run([typed])
        if not reply.ok and reply.error.code in ("bad_dice", "syntax"):
            return None
        _, latest = next(sitting.live.story())
        draws = [draw for move in latest.moves for draw in move.draws]
        if sitting.live.present != before:
            if not all(draw.real for draw in draws):
                return None
            dice[at] = [draw.dice for draw in draws]
        asked.append(open_questions(sitting))
    return Played(outcome(sitting), asked, dice)


@pytest.mark.parametrize("game", game_names())
def test_a_correction_ends_as_the_corrected_history_would_if_played_afresh(store, game):
    """A history that needs new dice or opens new questions has no one outcome to match."""
    compared = 0
    for seed in SEEDS:
        random = Random(seed)
        sitting, acts = played_at_random(store, game, seed)
        history = [as_typed(act.moves[0]) for act in acts]
        uncorrected = played_afresh(store, game, history)
        if uncorrected is None:
            continue
        for at in random.sample(range(1, len(acts)), CORRECTIONS):
            corrected = list(history)
            if amendable(acts[at]) and random.random() < 0.7:
                mod = random.choice((-4, -1, 1, 4))
                correction = line("amend", entry=acts[at].id, mod=mod, confirm=True)
                corrected[at] = history[at].having({"mod": str(mod)})
            else:
                correction = line("undo", entry=acts[at].id, confirm=True)
                corrected[at] = line("show")
            before = sitting.state
            if not sitting.live.run([correction]).ok:
                continue
            assert sitting.reopened().state == sitting.state
            afresh = played_afresh(store, game, corrected)
            if afresh and afresh.runs_like(uncorrected):
                compared += 1
                assert outcome(sitting) == afresh.outcome, (seed, str(correction))
            assert sitting.play("undo").state == before
    assert compared >= len(SEEDS) * CORRECTIONS // 4


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", game_names())
def test_taking_back_a_command_that_changed_nothing_changes_nothing(store, game, seed):
    sitting = sample_sitting(store, game, seed)
    hand = RandomPlayer(sitting, seed)
    sitting.do(f"setting auto_npcs={seed % 2 == 1}")
    idle = sitting.do("dice 3d6").seq
    sitting.do("start")
    for _ in range(120):
        typed = hand.line()
        if typed.verb not in ("undo", "redo", "amend"):
            sitting.live.run([typed])
    before = sitting.state
    told = [list(map(str, act.facts)) for act in acts_since(sitting, idle + 1)]
    sitting.do(f"undo entry={idle}")
    assert sitting.state == before
    assert [list(map(str, act.facts)) for act in acts_since(sitting, idle)] == told
