"""The rolls of a night that are worth retelling."""

from collections.abc import Iterator

from msgspec import Struct

from tablehand.core.rules.answers import Choose
from tablehand.table.reports.nights import Step
from tablehand.table.reports.scenes import names_of, who_fell


class _Roll(Struct, frozen=True):
    text: str
    trait: str | None
    success: bool | None
    total: int | None
    target: int | None


def felling_blows(steps: list[Step]) -> Iterator[str]:
    """The heroes' blows that felled an NPC. Players see these even when its numbers are secret."""
    for step in steps:
        if fallen := [one for one in who_fell(step) if one.npc]:
            hits = [roll for own in heroes_rolls([step]).values() for roll in own if roll.success]
            yield from (f"{hit.text} {names_of(fallen)} fell." for hit in hits[-1:])


def heroes_rolls(steps: list[Step]) -> dict[str, list[_Roll]]:
    """The heroes' final rolls. An answer that rescues a failed roll replaces that roll."""
    rolls: dict[str, list[_Roll]] = {}
    for step in steps:
        answering = Choose.verb in step.act.verbs[:1]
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


def widest_rolls(rolls: dict[str, list[_Roll]], *, success: bool) -> tuple[str, ...]:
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
