"""Undo and redo: each reverses one entry."""

from itertools import islice
from typing import Literal

from tablehand.core.language.line import Line
from tablehand.core.model.facts import Fact
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.table.history.changes import inverse
from tablehand.table.history.log import Act, Entry, Log, Standing
from tablehand.table.viewing.viewers import Viewer

Direction = Literal["undo", "redo"]


def headline(act: Act) -> Fact:
    """The fact that best says what an act was."""
    if act.roll is not None:
        return act.facts[act.roll]
    if act.facts:
        return act.facts[0]
    line = act.moves[0].line
    if fold(line.verb) == "choose":
        return Fact("{} chooses {}.".format(*line.words))
    return Fact(f"{' '.join((line.verb.capitalize(), *line.words))}.")


def notice(verb: str, fact: Fact) -> Fact:
    return Fact(f"{verb}: {fact.text}", fact.audience)


def summary(log: Log, entry: Entry) -> Fact:
    """What an entry did, in the words of the Undo and Redo buttons."""
    if entry.kind == "undo":
        return summary(log, log.entry(log.entry(entry.seq - 1).standing.undo))
    return entry.notice[0] if entry.kind == "amend" else headline(entry.acts[0])


def objection(log: Log, last: Entry, kind: Direction, viewer: Viewer) -> Refusal | None:
    """Why this viewer cannot undo or redo now, if they cannot."""
    seq = last.standing.undo if kind == "undo" else last.standing.redo
    if not seq:
        return Refusal("nothing_to_undo", f"There is nothing to {kind}. Carry on playing.")
    if viewer.is_gm:
        return None
    entry = log.entry(seq)
    if entry.author != viewer.seat or last.author != viewer.seat:
        return Refusal("forbidden", f"You can {kind} only your own last command. Ask the GM.")
    if kind == "undo" and _table_draws(entry) > _table_draws_replaced(log, entry):
        return Refusal("forbidden", "The table rolled that, so only the GM can undo it. Ask them.")
    return None


def _table_draws(entry: Entry) -> int:
    return sum(not draw.real for act in entry.acts for move in act.moves for draw in move.draws)


def _table_draws_replaced(log: Log, entry: Entry) -> int:
    """Undoing a player's own correction brings back the same dice, so it is no free reroll."""
    if entry.kind != "amend":
        return 0
    acts = islice(log.story(log.entry(entry.seq - 1).standing.last), 1)
    return sum(not draw.real for _, act in acts for move in act.moves for draw in move.draws)


def rewind(
    log: Log, last: Entry, kind: Direction, viewer: Viewer, line: Line, time: float
) -> Entry:
    if refusal := objection(log, last, kind, viewer):
        raise refusal
    seq = last.seq + 1
    reversed_entry = log.entry(last.standing.undo if kind == "undo" else last.standing.redo)
    earlier = log.entry(reversed_entry.seq - 1).standing
    standing = Standing(earlier.last, earlier.undo, seq if kind == "undo" else earlier.redo)
    told = notice("Taken back" if kind == "undo" else "Put back", summary(log, reversed_entry))
    changes = inverse(reversed_entry.changes)
    return Entry(
        seq,
        time,
        author=viewer.seat,
        kind=kind,
        changes=changes,
        standing=standing,
        line=line,
        notice=(told,),
    )
