"""A night in a page: its fights, who fell, the best and worst rolls, the awards and the ledger."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Struct

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted, listed
from tablehand.core.play import AnyPlay, Play
from tablehand.core.rules.answers import Choose
from tablehand.table.history.log import Act
from tablehand.table.reports.ledger import Ledger, ledger_of
from tablehand.table.reports.nights import Night, before

_MOST_AWARDS = 30
_MOST_BLOWS = 5


class Recap(Struct, frozen=True):
    title: str
    day: str
    summary: str
    passages: tuple[Passage, ...]
    ledger: Ledger


class _Step(Struct, frozen=True):
    """An act, with the states before and after it."""

    act: Act
    before: AnyPlay
    after: AnyPlay


class _Roll(Struct, frozen=True):
    text: str
    trait: str | None
    success: bool | None
    total: int | None
    target: int | None


class _Fight(Struct):
    foes: dict[str, Any] = {}
    fallen: dict[str, tuple[Any, int]] = {}
    """Who fell, each with the round in which they first did."""
    rounds: int = 0
    over: bool = False


def recap_of(game: AnyGame, night: Night, clearance: Audience) -> Recap:
    steps = _steps(game, night, clearance)
    fights, fallen = _fights(steps)
    heroes = _heroes_rolls(steps)
    passages = (
        *(_fight_told(fight, number) for number, fight in enumerate(fights, 1)),
        Passage("Outside a fight", (f"{_names(fallen)} fell.",) if fallen else ()),
        Passage("Felling blows", tuple(_felling_blows(steps))[-_MOST_BLOWS:]),
        Passage("Best rolls", _widest(heroes, success=True)),
        Passage("Worst rolls", _widest(heroes, success=False)),
        Passage("Awards and gains", _awards(steps)),
    )
    tallies = (fact.tally for act in night.acts for fact in act.facts if fact.tally)
    day = date.fromtimestamp(night.began)
    fought = counted(len(fights), "fight") if fights else "no fights"
    return Recap(
        title=f"Game night {night.number}",
        day=f"{day:%A} {day.day} {day:%B %Y}",
        summary=f"{listed(heroes) or 'The table'} had {fought}.",
        passages=tuple(passage for passage in passages if passage.lines),
        ledger=ledger_of(game.ledger, tallies),
    )


def _steps(game: AnyGame, night: Night, clearance: Audience) -> list[_Step]:
    states = [night.state]
    for act in reversed(night.acts):
        states.append(before(game, states[-1], [act]))
    plays: list[AnyPlay] = [Play(game, state, Chance()) for state in reversed(states)]
    for play in plays:
        play.clearance = clearance
    return list(map(_Step, night.acts, plays, plays[1:]))


def _fights(steps: list[_Step]) -> tuple[list[_Fight], list[Any]]:
    """The fights, and those who fell outside them."""
    fights: list[_Fight] = []
    others: dict[str, Any] = {}
    for step in steps:
        was = step.before.table.round
        now = step.after.table.round
        if not (was or now):
            others |= {one.name: one for one in _who_fell(step)}
            continue
        if not (fights and was):
            fights.append(_Fight())
        fight = fights[-1]
        fight.rounds = max(was, now)
        fight.over = not now
        if not fight.foes or step.before.table.order != step.after.table.order:
            fight.foes |= {foe.name: foe for foe in _foes(step.after)}
        for one in _who_fell(step):
            fight.fallen.setdefault(one.name, (one, fight.rounds))
    return fights, list(others.values())


def _foes(play: AnyPlay) -> Iterator[Any]:
    fighting = [play.characters[name] for name in play.table.order if play.sees(name)]
    heroes = [one for one in fighting if not one.npc]
    return (one for one in fighting if one.npc and all(play.game.opposed(h, one) for h in heroes))


def _who_fell(step: _Step) -> Iterator[Any]:
    def is_down(play: AnyPlay, name: str) -> bool:
        return play.game.status(play, play.characters[name]).fallen

    for change in step.act.changes:
        if change.part == "characters" and change.before and change.after:
            name = change.key
            if step.after.sees(name) and is_down(step.after, name) > is_down(step.before, name):
                yield step.after.characters[name]


def _names(characters: list[Any]) -> str:
    groups: dict[str, list[str]] = {}
    for one in characters:
        groups.setdefault(one.group or one.name, []).append(one.name)
    return listed(f"{group} ×{len(n)}" if n[1:] else n[0] for group, n in groups.items())


def _fight_told(fight: _Fight, number: int) -> Passage:
    rounds = counted(fight.rounds, "round")
    lines = [f"It lasted {rounds}." if fight.over else f"It is unfinished, after {rounds}."]
    if npcs := [one for one, _ in fight.fallen.values() if one.npc]:
        lines.append(f"{_names(npcs)} fell.")
    heroes = [
        f"{one.name} went down in round {n}." for one, n in fight.fallen.values() if not one.npc
    ]
    against = f": against {_names(list(fight.foes.values()))}" if fight.foes else ""
    return Passage(f"Fight {number}{against}", (*lines, *(heroes or ["No hero went down."])))


def _felling_blows(steps: list[_Step]) -> Iterator[str]:
    """The heroes' blows that felled an NPC. Players see these even when its numbers are secret."""
    for step in steps:
        if fallen := [one for one in _who_fell(step) if one.npc]:
            hits = [roll for own in _heroes_rolls([step]).values() for roll in own if roll.success]
            yield from (f"{hit.text} {_names(fallen)} fell." for hit in hits[-1:])


def _heroes_rolls(steps: list[_Step]) -> dict[str, list[_Roll]]:
    """The heroes' final rolls. An answer that rescues a failed roll replaces that roll."""
    rolls: dict[str, list[_Roll]] = {}
    for step in steps:
        answering = any(move.line.verb == Choose.verb for move in step.act.moves[:1])
        for fact in step.act.facts:
            keys = fact.working.keys if fact.working else {}
            roller = step.after.characters.get(keys.get("actor") or "")
            if roller is None or roller.npc:
                continue
            roll = _Roll(
                fact.text,
                trait=keys.get("trait"),
                success=keys["success"],
                total=keys["total"],
                target=keys.get("tn"),
            )
            own = rolls.setdefault(roller.name, [])
            failed_at_it = own and own[-1].trait == roll.trait and own[-1].success is False
            if answering and roll.success and failed_at_it:
                own.pop()
            own.append(roll)
    return rolls


def _widest(rolls: dict[str, list[_Roll]], *, success: bool) -> tuple[str, ...]:
    """Each hero's success or failure by the widest margin, whether the game rolls over or under."""
    widest = []
    for own in rolls.values():
        margins = [
            (abs(r.total - r.target), f"{r.text.rstrip('.')} ({r.total} against {r.target}).")
            for r in own
            if r.success is success and r.total is not None and r.target is not None
        ]
        widest += [best for best in sorted(margins)[-1:] if best[0]]
    return tuple(text for _, text in sorted(widest, reverse=True))


def _awards(steps: list[_Step]) -> tuple[str, ...]:
    """Good news that came from neither a roll nor a fight, and is not in the ledger."""
    told = Counter(
        fact.text
        for step in steps
        if not (step.before.table.round or step.after.table.round or step.act.roll is not None)
        for fact in step.act.facts
        if fact.tone == "good" and not fact.tally
    )
    lines = [text if times == 1 else f"{text} (×{times})" for text, times in told.items()]
    if earlier := len(lines[:-_MOST_AWARDS]):
        return (*lines[earlier:], f"And {earlier} more before these, which are in the history.")
    return tuple(lines)
