"""Running."""

from typing import Any

from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.model.facts import Modifier, Roll, Tone, Working
from tablehand.games.savage.combat.harming.damage_rolls import summed_working, told
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.traits import pace_of, running_of
from tablehand.games.savage.rolls.acting import Deed, Mod, begin_acting
from tablehand.games.savage.rolls.modifiers import given


class RunningRoll(Roll[Play], frozen=True):
    dice: tuple[Die, ...]
    faces: Faces
    modifiers: tuple[Modifier, ...]
    total: int

    def outcome(self, play: Play) -> tuple[str, Tone]:
        far = "" if play.characters[self.actor].npc else f' up to {self.total}"'
        return f"{self.actor} runs{far}.", "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        keys: dict[str, Any] = {"kind": "run", "actor": self.actor}
        text = ", ".join([*told(self.dice, self.faces, self.modifiers), f"total {self.total}"])
        return summed_working(text, keys, self.dice, self.faces, self.modifiers, self.total)


def _stuck(character: Character) -> bool:
    return bool(character.incapacitated or character.stunned or character.held)


class Run(Deed, frozen=True):
    """Add the running die to Pace. Their actions are at −2 until their turn ends."""

    verb = "run"
    title = "Run"
    rolls = True

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return not (_stuck(character) or character.vehicle or character.ran)

    def resolve(self, play: Play) -> None:
        character = begin_acting(play, self.actor)
        if _stuck(character):
            play.forbid(f"{self.actor} cannot move.")
        running = running_of(play, character)
        dice = tuple(Die(sides, label="Running") for sides in running.sides)
        faces = play.chance.roll(Throw(dice))
        pace = Modifier(pace_of(play, character), "Pace")
        plus = [Modifier(running.plus, f"running {running}")] if running.plus else []
        modifiers = (pace, *plus, *given(self.mod))
        total = sum(faces) + sum(modifier.amount for modifier in modifiers)
        play.change(self.actor, ran=True)
        play.show(RunningRoll(self.actor, dice, faces, modifiers, max(total, 0)))
