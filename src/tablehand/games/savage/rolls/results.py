"""A trait roll: what is attempted, how the dice are read, and how it is told."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec.structs import replace

from tablehand.core.chance.dice import Die, Faces
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Face, Modifier, Tone, Working
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Forecast, Step
from tablehand.core.names import counted
from tablehand.core.rules.rolls import OpenRoll, Stakes, with_win
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion
from tablehand.games.savage.model.dice import RAISE, TARGET_NUMBER
from tablehand.games.savage.model.table import Marks
from tablehand.games.savage.rolls.bennies import award
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.readings import TraitDice, kept, out_of_reach

MISS = 0
HIT = 1
RAISED = 2


class Purpose(Stakes[Play, "TraitRoll"], frozen=True):
    """What a roll is for."""

    kind: ClassVar[str] = "trait"
    doing: ClassVar[str] = ""
    """Completes "fails to"."""

    def kind_of(self) -> str:
        return self.kind

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        """`given`, with what this purpose can tell the Edges and effects about the roll."""
        others = self.others()
        return replace(given, kind=self.kind_of(), trait=trait, other=others[0] if others else None)

    def improvable(self, play: Play, roll: "TraitRoll") -> bool:
        return not roll.raises

    def bargains(self) -> bool:
        """Whether a failure may become a success with a consequence."""
        return False

    def backfires(self) -> bool:
        """Whether any failure is critical."""
        return False

    def owes(self) -> int:
        """The Power Points that are still to be paid if it succeeds."""
        return 0

    def against(self, play: Play) -> str | None:
        """Whom a Benny for a reroll is spent against."""
        return None

    def grades(self) -> int:
        """How many of a success and its raises make a difference."""
        return 2

    def sets_target(self) -> bool:
        """Whether an opponent must then match its total, so that every total makes a difference."""
        return self.opposed_by() is not None

    def awaits_opponent(self) -> bool:
        """Whether a success wins nothing until the other side has rolled."""
        return self.sets_target() and self.opposed_by() is not None

    def further_cuts(self, attempt: "Attempt", bonus: int) -> Iterable[int]:
        """Other totals on the die at which the result changes."""
        return ()

    def circumstances(self, play: Play, actor: str) -> list[Modifier]:
        """What a scene adds to a `roll` or a `support`."""
        return []

    def judged(self, play: Play, roll: "TraitRoll") -> None:
        """Called when the roll has been made or changed. It may change again."""

    def sequel(self, roll: "TraitRoll") -> Step | None:
        """A question that takes the place of the offer of a reroll."""
        return None

    def reads(self) -> tuple[str, ...]:
        return ()

    def deed(self, roll: "TraitRoll", trait: str) -> str:
        if roll.success and self.awaits_opponent():
            return f"tries to {self.doing}" if self.doing else f"tries {trait}"
        if self.doing:
            return f"{'manages' if roll.success else 'fails'} to {self.doing}"
        return f"{'succeeds' if roll.success else 'fails'} at {trait}"

    def keys(self, play: Play, roll: "TraitRoll", *, veiled: bool) -> dict[str, Any]:
        return {}

    def forecast(self, play: Play, actor: str) -> Forecast:
        return with_win(RollOdds((actor, *self.reads())), actor, self.opposed_by())


class Mark(Record, frozen=True):
    """One target of an attack, with the modifiers that hold against it alone."""

    target: Who
    tn: int
    bonus: int
    modifiers: tuple[Modifier, ...]
    gangup: int
    was_down: bool
    apparent: "Mark | None" = None
    """The mark as players see it, without the numbers of the target."""
    by: Who | None = None
    """The member of a group whose die it is."""


class Attempt(Record, frozen=True):
    """What stays the same through every reroll."""

    actor: Who
    purpose: Purpose
    trait: str
    dice: tuple[Die, ...]
    wild: bool
    tn: int
    bonus: int
    modifiers: tuple[Modifier, ...]
    marks: tuple[Mark, ...] = ()
    aspects: tuple[str, ...] = ()
    occasion: Occasion = AT_REST
    doomed: bool = False
    """It fails whatever the dice show."""
    added: tuple[Die, ...] = ()
    """Thrown after `dice`, and added to the total."""


class TraitRoll(OpenRoll[Play], frozen=True):
    actor: Who
    attempt: Attempt
    faces: Faces
    crit: bool
    total: int
    tn: int
    success: bool
    raises: int
    totals: tuple[int, ...]
    grades: tuple[int, ...]
    """For each mark: a miss, a hit or a raise."""
    extras: tuple[Modifier, ...]
    """The modifiers of this throw alone, such as Elan."""
    rerolls: int
    freely_rerolled: bool = False
    final: bool = False
    """It was thrown in place of a critical failure, and cannot be rerolled."""

    def stakes(self) -> Purpose:
        return self.attempt.purpose

    def marked(self, marks: Marks) -> Marks:
        raised = RAISED in self.grades if self.grades else self.raises > 0
        return Marks(self.success, marks.winner, raised=raised, crit=self.crit)

    def land(self, play: Play) -> None:
        if self.raises > 1:
            award(play, "two_raises", play.characters[self.actor])
        super().land(play)

    def with_attempt(self, attempt: Attempt) -> "TraitRoll":
        """The same dice, under other modifiers."""
        again = scored(
            attempt, self.faces, crit=self.crit, extras=self.extras, rerolls=self.rerolls
        )
        return replace(again, freely_rerolled=self.freely_rerolled, final=self.final)

    def to_match(self) -> int:
        """For an opponent. A success bought with a consequence counts as reaching its target."""
        return max(self.total, self.tn)

    def standing(self) -> tuple[int, ...]:
        """A key to compare two results by. The higher one stands."""
        return len(self.grades) - self.grades.count(MISS), self.grades.count(RAISED), self.total

    def others(self) -> tuple[str, ...]:
        return *self.attempt.purpose.others(), *(mark.target for mark in self.attempt.marks)

    def reads(self) -> tuple[str, ...]:
        return *self.attempt.purpose.reads(), *(mark.target for mark in self.attempt.marks)

    def outcome(self, play: Play) -> tuple[str, Tone]:
        # An NPC's traits and raises are among its numbers.
        npc = play.characters[self.actor].npc
        trait = "a roll" if npc else self.attempt.trait
        text = f"{self.actor} {self.attempt.purpose.deed(self, trait)}"
        if self.crit:
            text += ": a critical failure"
        elif self.raises and not (npc or self.attempt.purpose.awaits_opponent()):
            many = self.raises > 1 and not self.reads()
            text += f", with {counted(self.raises, 'raise') if many else 'a raise'}"
        return f"{text}.", "good" if self.success else "bad"

    def working(self, play: Play, *, veiled: bool) -> Working:
        attempt = self.attempt
        marks = [(mark.apparent or mark) if veiled else mark for mark in attempt.marks]
        totals = [
            total - true.bonus + mark.bonus
            for total, true, mark in zip(self.totals, attempt.marks, marks, strict=True)
        ]
        total = max(totals, default=self.total)
        keys: dict[str, Any] = {
            "kind": attempt.purpose.kind_of(),
            "actor": self.actor,
            "trait": attempt.trait,
            "dice": self.faces,
            "total": total,
            "tn": None if veiled else self.tn,
            "success": self.success,
            "raises": min(self.raises, 1) if veiled else self.raises,
            "crit": self.crit,
            "rerolls": self.rerolls,
        }
        if marks:
            keys["gangup"] = marks[0].gangup
            keys["hits"] = [
                ({"actor": mark.by} if mark.by else {})
                | {"target": mark.target, "total": own, "tn": None if veiled else mark.tn}
                | {"hit": grade > MISS, "raise": grade == RAISED}
                for mark, own, grade in zip(marks, totals, self.grades, strict=True)
            ]
        keys |= attempt.purpose.keys(play, self, veiled=veiled)
        alike = len({mark.modifiers for mark in marks}) == 1
        modifiers = (*attempt.modifiers, *self.extras, *(marks[0].modifiers if alike else ()))
        dice = attempt.dice + attempt.added
        thrown = [f"{die} rolls {face}" for die, face in zip(dice, self.faces, strict=True)]
        sums = [f"total {total}" + ("" if veiled else f" against {self.tn}")]
        if marks[1:]:
            sums = [
                (f"{mark.by} " if mark.by else "")
                + f"{own} at {mark.target}"
                + ("" if alike else "".join(f" ({modifier})" for modifier in mark.modifiers))
                + ("" if veiled else f" against {mark.tn}")
                for mark, own in zip(marks, totals, strict=True)
            ]
        again = f", after {counted(self.rerolls, 'reroll')}" if self.rerolls else ""
        text = f"{attempt.trait} {', '.join((*thrown, *map(str, modifiers), *sums))}{again}"
        return Working(
            text,
            keys,
            dice=self._faces(),
            modifiers=modifiers,
            target="" if veiled else f"Target {self.tn}",
        )

    def _faces(self) -> tuple[Face, ...]:
        dice = self.attempt.dice + self.attempt.added
        faces = self.faces[: len(self.attempt.dice)]
        dropped = None
        if self.attempt.wild:
            lowest = min(faces[:-1])
            dropped = faces.index(lowest) if faces[-1] > lowest else len(faces) - 1
        return tuple(
            Face(die.sides, face, die.label, kept=place != dropped)
            for place, (die, face) in enumerate(zip(dice, self.faces, strict=True))
        )


def scored(
    attempt: Attempt,
    faces: Faces,
    *,
    crit: bool,
    extras: tuple[Modifier, ...] = (),
    rerolls: int = 0,
) -> TraitRoll:
    """Success at the target number, and a raise for each full 4 over (SWADE, Trait Rolls)."""
    bonus = attempt.bonus
    marks = attempt.marks
    tn = attempt.tn
    for extra in extras:
        bonus += extra.amount
    thrown = faces
    if attempt.added:
        faces = thrown[: len(attempt.dice)]
        bonus += sum(thrown[len(faces) :])
    totals: tuple[int, ...] = ()
    grades: tuple[int, ...] = ()
    total = best = max(faces) + bonus
    if marks:
        own = kept(faces, wild=attempt.wild) if len(faces) > 1 + attempt.wild else None
        for mark in marks:
            made = (own[len(totals)] + bonus if own else best) + mark.bonus
            if not totals or made > total:
                total = made
                tn = mark.tn
            over = made - mark.tn
            totals += (made,)
            grades += (MISS if crit or over < 0 else HIT if over < RAISE else RAISED,)
    success = any(grades) if marks else total >= tn and not crit
    if attempt.doomed:
        success = False
        grades = (MISS,) * len(grades)
    raises = (total - tn) // RAISE if success and total > tn else 0
    if not success and (total < TARGET_NUMBER or attempt.doomed) and attempt.purpose.backfires():
        crit = True
    return TraitRoll(
        attempt.actor,
        attempt,
        thrown,
        crit=crit,
        total=total,
        tn=tn,
        success=success,
        raises=raises,
        totals=totals,
        grades=grades,
        extras=extras,
        rerolls=rerolls,
    )


class TraitThrow(TraitDice, frozen=True):
    attempt: Attempt
    extra: int = 0
    to_beat: int | None = None
    """The total that a reroll must pass."""

    def cuts(self) -> list[list[int]]:
        attempt = self.attempt
        bonus = attempt.bonus + self.extra
        steps = range(attempt.purpose.grades())
        beaten = [] if self.to_beat is None else [self.to_beat + 1]
        aims = [(mark.tn, bonus + mark.bonus) for mark in attempt.marks] or [(attempt.tn, bonus)]
        cuts = [
            sorted(total - added for total in [tn + RAISE * step for step in steps] + beaten)
            for tn, added in aims
        ]
        if attempt.purpose.sets_target():
            top = max(map(out_of_reach, self.dice))
            cuts = [sorted({*own, *range(max(own[0], 1), top + 1)}) for own in cuts]
        if further := attempt.purpose.further_cuts(attempt, bonus):
            cuts = [sorted({*own, *further}) for own in cuts]
        if len(cuts) > len(self.dice) - self.wild:
            return [sorted({cut for own in cuts for cut in own})]
        return cuts
