"""Undo and redo: each reverses one entry."""

from collections import Counter
from itertools import chain
from typing import Literal

from tablehand.core.language.line import Line
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.names import fold, listed
from tablehand.core.refusal import Refusal
from tablehand.core.rules.notes import Note
from tablehand.table.history.changes import inverse
from tablehand.table.history.fair_play import table_draws
from tablehand.table.history.log import Act, Entry, Log, Standing
from tablehand.table.viewing.viewers import Viewer

Direction = Literal["undo", "redo"]


def headline(act: Act) -> Fact:
    """The fact that best says what an act was."""
    if title := _title(act):
        return title
    if act.roll is not None:
        return act.facts[act.roll]
    if act.facts:
        return act.facts[0]
    line = act.moves[0].line
    if fold(line.verb) == "choose":
        return Fact("{} chooses {}.".format(*line.words))
    return Fact(f"{' '.join((line.verb.capitalize(), *line.words))}.")


def _title(act: Act) -> Fact | None:
    """What names a step of several lines: the scene that it opens, or else its heading."""
    lines = [move.line for move in act.moves if not move.automatic]
    if not lines[1:]:
        return None
    scenes = [one.options.get("scene") for one in lines if fold(one.verb) == Note.verb]
    notes = (fact for fact in act.facts if fact.story == "note")
    titles = (fact for fact in notes if any(scene and scene in fact.text for scene in scenes))
    headings = (fact for fact in act.facts if fact.heading)
    return next(chain(titles, headings), None)


def notice(verb: str, fact: Fact) -> Fact:
    return Fact(f"{verb}: {fact.text}", fact.audience)


def retraction(viewer: Viewer, verb: str, act: Act) -> Fact:
    """The GM's line on what a player has withdrawn, with its working."""
    fact = headline(act)
    text = f"The player of {listed(sorted(viewer.characters))} {verb}: {fact.text}"
    return Fact(text, Audience.GM, working=fact.working)


def _latest(log: Log, last: Entry) -> Act:
    return next(log.story(last.standing.last))[1]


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
    if kind == "undo" and _discards_table_draws(log, entry):
        return Refusal("forbidden", "The table rolled that, so only the GM can undo it. Ask them.")
    return None


def _discards_table_draws(log: Log, entry: Entry) -> bool:
    """Undoing a player's own correction brings back the same dice, so it is no free reroll."""
    drawn = sum(map(table_draws, entry.acts), Counter[object]())
    if entry.kind == "amend":
        drawn -= table_draws(_latest(log, log.entry(entry.seq - 1)))
    return bool(drawn)


def rewind(
    log: Log, last: Entry, kind: Direction, viewer: Viewer, line: Line, time: float
) -> Entry:
    if refusal := objection(log, last, kind, viewer):
        raise refusal
    seq = last.seq + 1
    reversed_entry = log.entry(last.standing.undo if kind == "undo" else last.standing.redo)
    earlier = log.entry(reversed_entry.seq - 1).standing
    retracts = kind == "undo" and not viewer.is_gm
    standing = Standing(
        earlier.last,
        undo=earlier.undo,
        redo=seq if kind == "undo" else earlier.redo,
        retraction=seq if retracts else last.standing.retraction,
    )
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
        retracted=retraction(viewer, "took back", _latest(log, last)) if retracts else None,
    )
