"""Making a Usage Check: dice that step down as they are used, and up on a maximum check."""

from collections.abc import Hashable
from typing import Annotated, Any

from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text
from tablehand.core.model.facts import Face, Fact, Tone, Working
from tablehand.core.model.state import excluding
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import SIDES, Size, spoken, stepped
from tablehand.games.pentra.model.gear import AMMO, OWN_DICE
from tablehand.games.pentra.model.traits import named
from tablehand.games.pentra.rolls.acting import Choice, Personal
from tablehand.games.pentra.rolls.odds import DeathOdds, GrowthOdds, UsageOdds, expected_uses
from tablehand.games.pentra.rolls.scars import kill, take_scar

USUAL_RANGE = 2


class UsageThrow(Throw, frozen=True):
    lowest: int
    highest: int

    def read(self, faces: Faces) -> Hashable:
        return self.lowest <= faces[0] <= self.highest


def _die_names(play: Play, character: Character | None) -> list[str]:
    own = [die for die in OWN_DICE if play.rules.power or die != "Drain"]
    return [*own, *(character.kits if character else ())]


def _size_of(character: Character, die: str) -> Size:
    """A kit that is gone is as good as Empty."""
    if die not in OWN_DICE:
        return character.kits.get(die, "empty")
    size: Size = getattr(character, OWN_DICE[die])
    return size


def faces_in(count: int, size: Size, *, top: bool = False) -> tuple[int, int]:
    """The lowest and highest face in a range."""
    sides = SIDES[size]
    return (max(1, sides - count + 1), sides) if top else (1, min(count, sides))


def range_words(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest}–{highest}"


def _resize(play: Play, name: str, die: str, size: Size) -> None:
    if die in OWN_DICE:
        play.change(name, **{OWN_DICE[die]: size})
    else:
        play.change(name, kits=play.characters[name].kits | {die: size})


def _roll(play: Play, name: str, die: str, before: Size, count: int, *, top: bool) -> Size:
    """Roll a usage check, or with `top` a maximum one, and move the die. Returns its new size."""
    lowest, highest = faces_in(count, before, top=top)
    throw = UsageThrow((Die(SIDES[before], label=die),), lowest, highest)
    faces = play.chance.roll(throw)
    was = _size_of(play.characters[name], die)
    steps = (1 if top else -1) if throw.read(faces) else 0
    after = stepped(before, steps, floor="d4" if die == "Initiative" else "empty")
    _resize(play, name, die, after)
    play.mark(die_before=before, die_after=after)
    if play.narrate:
        _tell_roll(play, name, throw, face=faces[0], sizes=(was, after), top=top)
    return after


def _tell_roll(
    play: Play, name: str, throw: UsageThrow, face: int, sizes: tuple[Size, Size], *, top: bool
) -> None:
    """Not by `play.show`, which would let players know that an NPC has such a die."""
    was, after = sizes
    before = as_rolled(was)
    die = throw.dice[0]
    moved = before != after
    keys: dict[str, Any] = {
        "actor": name,
        "die": die.label,
        "dice": (face,),
        "total": face,
        "success": moved if top else not moved,
        "range": throw.highest - throw.lowest + 1,
        "before": before,
        "after": after,
    }
    target = f"{'grows' if top else 'drops'} on {range_words(throw.lowest, throw.highest)}"
    working = Working(f"{before}: {face}, {target}", keys, (Face(die.sides, face),), target=target)
    change = "stays at" if top else "holds at"
    tone: Tone = "plain"
    if was != after:
        change, tone = ("grows to", "good") if top else ("drops to", "bad")
    audience = play.numbers_audience(name)
    text = f"{name}'s {die.label} Die {change} {spoken(after)}."
    play.record(Fact(text, audience, tone, working=working, working_audience=audience))


def usage_check(play: Play, name: str, die: str, count: int) -> bool:
    """Make a usage check. Returns whether the die kept its size."""
    before = _size_of(play.characters[name], die)
    after = _roll(play, name, die, before, count, top=False)
    if die == "Death" and after == "empty":
        kill(play, name, "An Empty Death Die")
    return after == before


def as_rolled(size: Size) -> Size:
    """For a maximum usage check, an Empty die first becomes a d4."""
    return "d4" if size == "empty" else size


def maximum_check(play: Play, name: str, die: str, count: int) -> bool:
    """Make a maximum usage check. Returns whether the die grew."""
    before = as_rolled(_size_of(play.characters[name], die))
    return _roll(play, name, die, before, count, top=True) != before


def owe(play: Play, name: str, die: str, count: int) -> None:
    """Ask for a usage check; or, if no face could hold, drop the die at once."""
    question = Usage(name, die, count)
    before = _size_of(play.characters[name], die)
    if not question.options(play):
        return
    if count < SIDES[before]:
        play.ask(question)
        return
    after = stepped(before, -1)
    _resize(play, name, die, after)
    text = f"{name}'s {die} Die drops to {spoken(after)}."
    play.tell_numbers(text, name, tone="bad", rule=f"A range of {count} covers all of a {before}")
    if die == "Death" and after == "empty":
        kill(play, name, "An Empty Death Die")
    elif die == "Death":
        take_scar(play, name)


class Usage(Question[Play], frozen=True):
    kind = "usage"

    die: str
    range: int

    def about(self) -> Hashable:
        return self.die

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        usable = (
            self.die in _die_names(play, character) and _size_of(character, self.die) != "empty"
        )
        return ("roll",) if usable and not character.dead else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        held = usage_check(play, self.actor, self.die, self.range)
        if self.die == "Death" and not (held or play.characters[self.actor].dead):
            take_scar(play, self.actor)

    def takes(self, option: str) -> tuple[str, ...]:
        return ()

    def prompt(self, play: Play) -> str:
        size = _size_of(play.characters[self.actor], self.die)
        faces = range_words(*faces_in(self.range, size))
        return f"Check the {self.die} Die: the {size} drops on {faces}."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.die} {_size_of(play.characters[self.actor], self.die)}"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"die": self.die, "range": self.range}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return DeathOdds(self.actor) if self.die == "Death" else UsageOdds(self.actor)


class _OnDie(Personal, frozen=True):
    words = ("actor", "die")
    rolls = True

    die: Annotated[str, Text(_die_names)]
    range: Annotated[int, Number(1), About("How many faces move the die.")] = USUAL_RANGE

    def known_die(self, play: Play) -> str:
        names = _die_names(play, play.characters[self.actor])
        return find(self.die, names) or named("usage die", self.die, names)


class Use(_OnDie, frozen=True):
    """Make a usage check: a face within the range drops the die a size."""

    verb = "use"
    title = "Usage check"

    def resolve(self, play: Play) -> None:
        die = self.known_die(play)
        play.act(self.actor)
        if _size_of(play.characters[self.actor], die) == "empty":
            message = f"{self.actor}'s {die} Die is Empty. Refill it first."
            raise Refusal("cannot_afford", message)
        usage_check(play, self.actor, die, self.range)
        if find(die, [AMMO]):
            play.change_table(fired=excluding(self.actor, play.table.fired))

    def forecast(self, play: Play) -> Forecast:
        size = _size_of(play.characters[self.actor], self.known_die(play))
        return UsageOdds(self.actor, expected_uses(size, self.range))


class Grow(_OnDie, frozen=True):
    """Make a maximum usage check: one of the top faces raises the die a size."""

    verb = "grow"
    title = "Maximum usage check"

    def resolve(self, play: Play) -> None:
        die = self.known_die(play)
        play.act(self.actor)
        maximum_check(play, self.actor, die, self.range)

    def forecast(self, play: Play) -> Forecast:
        return GrowthOdds(self.actor)
