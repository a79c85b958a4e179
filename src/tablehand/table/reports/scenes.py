"""A night told in order: its fights and other scenes, and what came between them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from tablehand.core.model.facts import Audience, Beat, Fact
from tablehand.core.names import counted, listed
from tablehand.core.play import AnyPlay
from tablehand.table.history.log import Act
from tablehand.table.reports.nights import Step


class Told(Struct, frozen=True):
    kind: Beat | Literal["fight", "fall", "death"]
    text: str
    hidden: bool = False
    """The players' recap does not have it."""


class Scene(Struct, frozen=True):
    title: str
    lines: tuple[Told, ...]
    is_fight: bool


class _Draft(Struct):
    """A scene while it is being read."""

    kind: Literal["fight", "named", "between"]
    title: str = ""
    lines: list[Told] = []
    foes: dict[str, Any] = {}
    fallen: dict[str, Any] = {}
    """Each as they were after their last fall or their death."""
    rounds: int = 0
    over: bool = False


def scenes_of(steps: list[Step]) -> list[Scene]:
    drafts = [_Draft("between")]
    for step in steps:
        _read(drafts, step)
    drafts = [one for one in drafts if one.kind != "between" or one.lines or one.fallen]
    scenes: list[Scene] = []
    for draft in drafts:
        lines = (*draft.lines, *_ending(draft, steps[-1].after))
        scenes.append(Scene(_title(draft, scenes), lines, is_fight=draft.kind == "fight"))
    return scenes


def _read(drafts: list[_Draft], step: Step) -> None:
    was = step.before.table.round
    now = step.after.table.round
    fought = step.before.table.fighting
    ending = ending_of_last_scene(step.act)
    if ending:
        drafts[-1].lines += map(_told, _beats(ending))
        _note_falls(drafts[-1], step)
        drafts[-1].over = True
        drafts.append(_Draft("between"))
        was = 0
        fought = False
    facts = _beats(step.act.facts[len(ending) :])
    opening = next((fact for fact in facts if fact.story == "opening"), None)
    if opening and not fought:
        facts.remove(opening)
        drafts.append(_Draft("named", opening.text.rstrip(".")))
    elif step.after.table.fighting > fought or (fought and drafts[-1].kind == "between"):
        drafts.append(_Draft("fight"))
    draft = drafts[-1]
    draft.rounds = max(was, now)
    if draft.kind == "fight" and not (draft.foes and _same_order(step)):
        draft.foes |= {foe.name: foe for foe in _foes(step.after)}
    draft.lines += map(_told, facts)
    if not ending:
        _note_falls(draft, step)
    if not now and (was or any(fact.story == "closing" for fact in facts)):
        draft.over = True
        drafts.append(_Draft("between"))


def _beats(facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.story not in (None, "loot", "advance")]


def ending_of_last_scene(act: Act) -> Sequence[Fact]:
    """If the act ends one scene and opens another with a note, the facts before that note."""
    if "end" not in act.verbs:
        return ()
    notes = (place for place, fact in enumerate(act.facts) if fact.story == "note")
    return act.facts[: next(notes, 0)]


def _same_order(step: Step) -> bool:
    return bool(step.before.table.order == step.after.table.order)


def _told(fact: Fact) -> Told:
    return Told(fact.story or "event", fact.text, hidden=fact.audience is Audience.GM)


def _note_falls(draft: _Draft, step: Step) -> None:
    """A hero's is told as it happens. The NPCs' are told together, as the scene ends."""
    when = f" in round {draft.rounds}" if draft.rounds else ""
    dead = {one.name: one for one in who_died(step)}
    fell = {one.name: one for one in who_fell(step) if one.name not in draft.fallen}
    for name, one in (fell | dead).items():
        draft.fallen[name] = one
        if not one.npc and name in dead:
            draft.lines.append(Told("death", f"{name} died{when}.", hidden=one.hidden))
        elif not one.npc:
            draft.lines.append(Told("fall", f"{name} went down{when}.", hidden=one.hidden))


def _ending(draft: _Draft, play: AnyPlay) -> Iterator[Told]:
    npcs = [one for one in draft.fallen.values() if one.npc]
    for fate, dead in (("fell", False), ("died", True)):
        if those := [one for one in npcs if play.game.is_dead(one) == dead]:
            yield Told("fall", f"{names_of(those)} {fate}.")
    if draft.kind == "fight":
        rounds = counted(draft.rounds, "round")
        length = f"It lasted {rounds}." if draft.over else f"It is unfinished, after {rounds}."
        unhurt = len(npcs) == len(draft.fallen)
        yield Told("fight", f"{length} No hero went down." if unhurt else length)


def _title(draft: _Draft, earlier: list[Scene]) -> str:
    if draft.kind == "between":
        return "Later" if earlier else "The story"
    if draft.kind == "named":
        return draft.title
    against = f": against {names_of(draft.foes.values())}" if draft.foes else ""
    return f"Fight {sum(scene.is_fight for scene in earlier) + 1}{against}"


def _foes(play: AnyPlay) -> Iterator[Any]:
    fighting = [play.characters[name] for name in play.table.order if play.sees(name)]
    heroes = [one for one in fighting if not one.npc]
    standing = (one for one in fighting if one.npc and not play.game.has_fallen(one))
    return (one for one in standing if all(play.game.opposed(hero, one) for hero in heroes))


def _changed(step: Step) -> Iterator[tuple[Any, Any]]:
    """Each character on view whom the step changed, before and after."""
    for change in step.act.changes:
        stayed = change.part == "characters" and change.before and change.after
        if stayed and step.after.sees(change.key):
            yield step.before.characters[change.key], step.after.characters[change.key]


def who_fell(step: Step) -> Iterator[Any]:
    has_fallen = step.after.game.has_fallen
    return (new for old, new in _changed(step) if has_fallen(new) and not has_fallen(old))


def who_died(step: Step) -> Iterator[Any]:
    is_dead = step.after.game.is_dead
    return (new for old, new in _changed(step) if is_dead(new) and not is_dead(old))


def names_of(characters: Iterable[Any]) -> str:
    groups: dict[str, list[str]] = {}
    for one in characters:
        groups.setdefault(one.group or one.name, []).append(one.name)
    return listed(f"{group} ×{len(n)}" if n[1:] else n[0] for group, n in groups.items())
