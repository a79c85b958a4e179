"""Entangled and Bound, and getting free."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tablehand.core.chance.dice import Die, Faces
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Who
from tablehand.core.model.facts import Modifier, Roll, Tone, Working
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.wielding import is_melee, weapon_names, wielded
from tablehand.games.savage.combat.conditions import restrain, review_grips, set_free
from tablehand.games.savage.combat.harming.damage import Blow, damage_modifiers, weapon_dice
from tablehand.games.savage.combat.harming.damage_rolls import summed_working, told
from tablehand.games.savage.model.character import Character, Held, Play
from tablehand.games.savage.model.derived.effects import use_up
from tablehand.games.savage.model.derived.traits import called, strength_lacking
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.acting import (
    Actions,
    Mod,
    Rolled,
    TargetNumber,
    begin_action,
    effort,
)
from tablehand.games.savage.rolls.readings import Summed
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait

_HARDNESS = 4


class Bind(Verb[Play], frozen=True):
    """Entangle a character, or Bind them."""

    verb = "bind"
    title = "Entangle or Bind"
    words = ("target",)

    target: Who
    bound: Annotated[bool, About("Bound, not only Entangled.")] = False
    device: Annotated[bool, About("A net or rope: one try to slip it, or cut it.")] = False
    hardness: Annotated[int, Number(0, 999), About("The damage that cuts the device.")] = _HARDNESS

    def resolve(self, play: Play) -> None:
        held: Held = "bound" if self.bound else "entangled"
        hardness = self.hardness if self.device else None
        restrain(play, self.target, held, hardness)


class Escaping(Purpose, frozen=True):
    kind = "escape"
    doing = "loosen their bonds"

    bound: bool

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not (roll.raises if self.bound else roll.success)

    def land(self, play: Play, roll: TraitRoll) -> None:
        character = play.characters[roll.actor]
        if not character.held:
            return
        if not roll.success:
            play.change(roll.actor, struggled=character.hardness is not None)
        elif roll.raises or character.held == "entangled":
            set_free(play, roll.actor)
        else:
            play.change(roll.actor, held="entangled")
            play.tell(f"{roll.actor} is now only Entangled.", roll.actor)
        review_grips(play)


class CutRoll(Roll[Play], frozen=True):
    dice: tuple[Die, ...]
    faces: Faces
    modifiers: tuple[Modifier, ...]
    total: int
    hardness: int

    def outcome(self, play: Play) -> tuple[str, Tone]:
        if self.total >= self.hardness:
            return f"{self.actor} cuts through their bonds.", "good"
        return f"{self.actor} fails to cut their bonds.", "bad"

    def working(self, play: Play, *, veiled: bool) -> Working:
        cut = self.total >= self.hardness
        keys = {"kind": "escape", "actor": self.actor, "tn": self.hardness, "success": cut}
        target = f"Hardness {self.hardness}"
        parts = [*told(self.dice, self.faces, self.modifiers), f"{self.total} against {target}"]
        text = ", ".join(parts)
        working = summed_working(text, keys, self.dice, self.faces, self.modifiers, self.total)
        return replace(working, target=target)


class _Cut(Summed, frozen=True):
    needed: int

    def cuts(self) -> tuple[int]:
        return (self.needed,)


class Escape(Rolled, frozen=True):
    """Break free with Athletics, or Strength at −2; or cut a device with a weapon."""

    verb = "escape"
    title = "Escape"
    words = ("actor", "trait")

    trait: Literal["Athletics", "Strength"] = "Athletics"
    tn: Annotated[TargetNumber, About("Against a grappler, their total.", "Target number")] = (
        TARGET_NUMBER
    )
    weapon: Annotated[str | None, Text(weapon_names), About("Cut a device with this.")] = None
    mod: Mod = 0
    actions: Actions = 1

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.held)

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor, actions=self.actions, escaping=True)
        if not character.held:
            raise Refusal("bad_value", f"{self.actor} is not Entangled or Bound. Carry on playing.")
        if self.weapon:
            self._cut(play, character)
            return
        if character.struggled:
            play.forbid(f"{self.actor} has had their one try at this device. It can still be cut.")
        trait = called(play, self.trait)
        modifiers = effort(play, character, trait, self.mod, self.actions)
        if trait == "Strength":
            modifiers.append(Modifier(-2, "brute force"))
        roll_trait(
            play,
            character,
            trait,
            purpose=Escaping(character.held == "bound"),
            modifiers=modifiers,
            tn=self.tn,
            occasion=self.toggles(play),
        )

    def _cut(self, play: Play, character: Character) -> None:
        if character.hardness is None:
            raise Refusal("bad_value", "Only a device can be cut. Leave out weapon=.")
        name, weapon = wielded(play, character, self.weapon)
        heavy = is_melee(play, weapon) and bool(strength_lacking(play, character, weapon))
        blow = Blow(self.actor, weapon.damage, too_heavy=heavy)
        dice, plus = weapon_dice(play, character, blow, explodes=False)
        occasion = replace(self.toggles(play), kind="damage", weapon=name)
        modifiers = tuple(damage_modifiers(play, character, plus, self.mod, occasion))
        use_up(play, self.actor, modifiers)
        added = sum(modifier.amount for modifier in modifiers)
        faces = play.chance.roll(_Cut(dice, character.hardness - added)) if dice else ()
        total = added + sum(faces)
        play.show(CutRoll(self.actor, dice, faces, modifiers, total, hardness=character.hardness))
        play.mark(success=total >= character.hardness)
        if total >= character.hardness:
            set_free(play, self.actor)
            review_grips(play)
