"""The Injury Table, which follows Incapacitation."""

from typing import Any

from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.model.facts import Face, Roll, Tone, Working
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Injury, Lasts, Play
from tablehand.games.savage.rolls.acting import Deed

LASTS: dict[Lasts, str] = {
    "permanent": "for good",
    "healed": "until the Wounds heal",
    "day": "for a day, or until the Wounds heal",
}
_GUTS = ("agility", "agility", "vigor", "vigor", "strength", "strength")
_HEAD = ("scar", "scar", "scar", "eye", "eye", "smarts")
_INJURY_TABLE = (("groin",), *[("arm",)] * 2, *[_GUTS] * 5, *[("leg",)] * 2, _HEAD)
"""By 2d6, from 2. Where there are six, a further d6 chooses."""
INJURIES = {
    "groin": "Injured groin",
    "arm": "Injured arm",
    "agility": "Agility a die lower",
    "vigor": "Vigor a die lower",
    "strength": "Strength a die lower",
    "leg": "Injured leg",
    "scar": "Scarred face",
    "eye": "Injured eye",
    "smarts": "Smarts a die lower",
}


class InjuryRoll(Roll[Play], frozen=True):
    faces: Faces
    injury: Injury

    def outcome(self, play: Play) -> tuple[str, Tone]:
        return f"{self.actor} rolls on the Injury Table.", "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        total = sum(self.faces[:2])
        keys: dict[str, Any] = {"kind": "injury", "actor": self.actor, "dice": self.faces}
        keys |= {"total": total, "success": None, "injury": self.injury.name}
        text = f"2d6 rolls {total}" + "".join(f", then d6 rolls {face}" for face in self.faces[2:])
        return Working(text, keys, tuple(Face(6, face) for face in self.faces))


class RollInjury(Deed, frozen=True):
    """Roll for the injury that is due after Incapacitation."""

    verb = "injury"
    title = "Roll an injury"
    rolls = True

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.injury_due)

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        if not character.injury_due:
            raise Refusal("bad_value", f"{self.actor} has no injury due. Carry on playing.")
        faces = play.chance.roll(Throw((Die(6), Die(6))))
        row = _INJURY_TABLE[sum(faces) - 2]
        if row[1:]:
            faces += play.chance.roll(Throw((Die(6, label="Where"),)))
        injury = Injury(row[faces[2] - 1 if row[1:] else 0], character.injury_due, play.table.clock)
        play.change(self.actor, injury_due=None, injuries=(*character.injuries, injury))
        play.show(InjuryRoll(self.actor, faces, injury))
        text = f"{self.actor} has an injury {LASTS[injury.lasts]}: {INJURIES[injury.name]}."
        play.tell(text, self.actor, tone="bad", story="event")
