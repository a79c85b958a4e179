"""A night in a page: its story in order, the loot and advances, the best rolls and the ledger."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from tablehand.core.game import AnyGame
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience, Beat
from tablehand.core.model.story import Article
from tablehand.core.names import counted, listed
from tablehand.table.language.verbs import verbs_of
from tablehand.table.reports.highlights import felling_blows, heroes_rolls, widest_rolls
from tablehand.table.reports.ledger import Ledger, ledger_of
from tablehand.table.reports.nights import Night, Step, steps_of
from tablehand.table.reports.scenes import Scene, scenes_of, who_died

_MOST_LINES = 30
_MOST_BLOWS = 5


class Recap(Struct, frozen=True):
    title: str
    day: str
    summary: str
    notes: Article | None
    scenes: tuple[Scene, ...]
    passages: tuple[Passage, ...]
    ledger: Ledger


def recap_of(game: AnyGame, night: Night, clearance: Audience) -> Recap:
    steps = steps_of(game, night, clearance)
    scenes = scenes_of(steps)
    rolls = heroes_rolls(steps)
    passages = (
        Passage("Loot", _told_as("loot", steps)),
        Passage("Advances", _told_as("advance", steps)),
        Passage("Awards and gains", _awards(game, steps)),
        Passage("Felling blows", tuple(felling_blows(steps))[-_MOST_BLOWS:]),
        Passage("Best rolls", widest_rolls(rolls, success=True)),
        Passage("Worst rolls", widest_rolls(rolls, success=False)),
    )
    day = date.fromtimestamp(night.began)
    return Recap(
        title=f"Game night {night.number}",
        day=f"{day:%A} {day.day} {day:%B %Y}",
        summary=_summary(steps, scenes, rollers=rolls),
        notes=night.notes,
        scenes=tuple(scenes),
        passages=tuple(passage for passage in passages if passage.lines),
        ledger=ledger_of(game, steps),
    )


def _summary(steps: list[Step], scenes: list[Scene], rollers: Iterable[str]) -> str:
    end = steps[-1].after
    died = {one.name: one for step in steps for one in who_died(step) if not one.npc}
    present = (
        name
        for name, one in end.characters.items()
        if end.sees(name) and not (one.npc or one.away or end.game.is_dead(one))
    )
    heroes = listed(dict.fromkeys([*present, *rollers, *died]))
    fights = sum(scene.is_fight for scene in scenes)
    fought = f"{heroes or 'The table'} had {counted(fights, 'fight') if fights else 'no fights'}."
    dead = [name for name, one in died.items() if end.game.is_dead(end.characters.get(name, one))]
    return f"{fought} {listed(dead)} died." if dead else fought


def _told_as(beat: Beat, steps: list[Step]) -> tuple[str, ...]:
    return _once_each(fact.text for step in steps for fact in step.act.facts if fact.story == beat)


def _awards(game: AnyGame, steps: list[Step]) -> tuple[str, ...]:
    """Bennies and the like are left to the ledger."""
    verbs = {name for name, verb in verbs_of(game).items() if verb.awards}
    return _once_each(
        fact.text
        for step in steps
        if verbs.intersection(step.act.verbs)
        for fact in step.act.facts
        if fact.tone == "good" and not fact.tally
    )


def _once_each(texts: Iterable[str]) -> tuple[str, ...]:
    lines = [text if times == 1 else f"{text} (×{times})" for text, times in Counter(texts).items()]
    if earlier := len(lines[:-_MOST_LINES]):
        return (*lines[earlier:], f"And {earlier} more before these, which are in the history.")
    return tuple(lines)
