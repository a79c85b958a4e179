"""The two questions that scenes ask: for a trait roll, and for plain dice read off a table."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Protocol

from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.model.facts import Face, Modifier, Roll, Tone, Working
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import signed
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.acting import Rolled, effort
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion, roll_trait
from tablehand.games.savage.rolls.toggles import toggled


class Options(Protocol):
    """What a verb or an answer says of its roll."""

    @property
    def mod(self) -> int: ...

    @property
    def using(self) -> tuple[str, ...]: ...

    @property
    def ignore(self) -> tuple[str, ...]: ...


def roll_supported(
    play: Play,
    name: str,
    trait: str,
    purpose: Purpose,
    modifiers: list[Modifier],
    options: Options,
    *,
    actions: int = 1,
    tn: int = TARGET_NUMBER,
    wild: bool = False,
) -> None:
    """`roll_trait`, with whatever Support the roller has been given."""
    play.take_help(name)
    character = play.characters[name]
    if isinstance(options, Rolled):
        occasion = options.toggles(play, name)
    else:
        occasion = toggled(play, name, options.using, options.ignore)
    every = effort(play, character, trait, options.mod, actions, occasion) + modifiers
    roll_trait(play, character, trait, purpose, every, tn=tn, wild=wild, occasion=occasion)


def at_modifier(mod: int) -> str:
    """For the end of the sentence that calls for a roll."""
    return f", at {signed(mod)}" if mod else ""


class Demanded(Purpose, frozen=True):
    """A roll that a scene asked for. Unless a subclass says otherwise, a raise adds nothing."""

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def harmless(self, roll: TraitRoll) -> bool:
        return False


class AskedRoll(RollQuestion, frozen=True):
    def trait(self, play: Play) -> str:
        raise NotImplementedError

    def purpose(self) -> Purpose:
        raise NotImplementedError

    def modifiers(self, play: Play) -> list[Modifier]:
        return []

    def situation(self, play: Play) -> str:
        raise NotImplementedError

    def prompt(self, play: Play) -> str:
        total = sum(modifier.amount for modifier in self.modifiers(play))
        return self.situation(play) + (f" The roll is at {signed(total)}." if total else "")

    def applies(self, play: Play) -> bool:
        return not play.characters[self.actor].dead

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",) if self.applies(play) else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.make(play, self.trait(play), choice)

    def make(self, play: Play, trait: str, choice: Choice) -> None:
        roll_supported(play, self.actor, trait, self.purpose(), self.modifiers(play), choice)

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.trait(play)}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.purpose().forecast(play, self.actor)


class _PlainThrow(Throw, frozen=True):
    def read(self, faces: Faces) -> Hashable:
        return sum(faces)


class PlainRoll(Roll[Play], frozen=True):
    kind: str
    sides: int
    faces: Faces
    modifiers: tuple[Modifier, ...]
    text: str
    about: tuple[str, ...]

    def others(self) -> tuple[str, ...]:
        return self.about

    def reads(self) -> tuple[str, ...]:
        return ()

    def outcome(self, play: Play) -> tuple[str, Tone]:
        return self.text, "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        total = sum(self.faces) + sum(modifier.amount for modifier in self.modifiers)
        keys: dict[str, Any] = {"kind": self.kind, "actor": self.actor, "dice": self.faces}
        keys |= {"total": total, "success": None}
        thrown = (f"d{self.sides} rolls {face}" for face in self.faces)
        text = ", ".join((*thrown, *map(str, self.modifiers), f"total {total}"))
        dice = tuple(Face(self.sides, face) for face in self.faces)
        return Working(text, keys, dice=dice, modifiers=self.modifiers)


class AskedDice(Question[Play], frozen=True):
    """Plain dice: they do not explode, and have no Wild Die, trait modifier or reroll."""

    count: ClassVar[int] = 1
    sides: ClassVar[int] = 6

    def applies(self, play: Play) -> bool:
        return True

    def modifiers(self, play: Play) -> list[Modifier]:
        return []

    def others(self) -> tuple[str, ...]:
        """Who else the roll's words name."""
        return ()

    def told(self, play: Play, total: int) -> str:
        raise NotImplementedError

    def land(self, play: Play, total: int) -> None:
        raise NotImplementedError

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",) if self.applies(play) else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        modifiers = tuple(self.modifiers(play))
        faces = play.chance.roll(_PlainThrow((Die(self.sides),) * self.count))
        total = sum(faces) + sum(modifier.amount for modifier in modifiers)
        text = self.told(play, total)
        play.show(
            PlainRoll(
                actor=self.actor,
                kind=self.kind,
                sides=self.sides,
                faces=faces,
                modifiers=modifiers,
                text=text,
                about=self.others(),
            )
        )
        self.land(play, total)

    def takes(self, option: str) -> tuple[str, ...]:
        return ()

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.count if self.count > 1 else ''}d{self.sides}"


class AskedTable(AskedDice, frozen=True):
    def rows(self, play: Play) -> Mapping[int, str]:
        """Each row by its highest total, in order. The last also takes any higher."""
        raise NotImplementedError

    def take(self, play: Play, row: str) -> None:
        raise NotImplementedError

    def row(self, play: Play, total: int) -> str:
        rows = self.rows(play)
        return rows[min((highest for highest in rows if total <= highest), default=max(rows))]

    def land(self, play: Play, total: int) -> None:
        row = self.row(play, total)
        play.mark(row=row)
        self.take(play, row)

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RowOdds(self.actor, tuple(self.rows(play).values()))


class RowOdds(Forecast[Play], frozen=True):
    actor: str
    rows: tuple[str, ...]

    def outcomes(self, play: Play) -> dict[str, bool]:
        return {row: row == play.marks.row for row in self.rows}

    def fixed(self, play: Play) -> bool:
        return play.marks.row is not None

    def reads(self) -> tuple[str, ...]:
        return (self.actor,)
