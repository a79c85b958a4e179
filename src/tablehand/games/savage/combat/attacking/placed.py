"""Blows that are placed to do something besides Wound: knock out, disarm, or sever a tentacle."""

from typing import Any

from msgspec.structs import asdict, replace

from tablehand.core.chance.dice import Die, Faces
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Modifier, Roll, Tone, Working
from tablehand.core.model.steps import Step
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import AttackOptions
from tablehand.games.savage.combat.conditions import review_grips
from tablehand.games.savage.combat.harming.damage import Blow, damage_modifiers, weapon_dice
from tablehand.games.savage.combat.harming.damage_rolls import summed_working, told
from tablehand.games.savage.combat.harming.harm import Manner
from tablehand.games.savage.combat.reacting import Reaction
from tablehand.games.savage.combat.situations import HEAD
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has, total
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.readings import Summed
from tablehand.games.savage.rolls.results import Purpose, TraitRoll

_MINUTES_OUT = 30
_TO_THE_HEAD = Modifier(-2, "a blow to the head")
_STRUCK = {"arm": Modifier(-2, "struck on the arm"), "hand": Modifier(-4, "struck on the hand")}


def placed_blow(play: Play, attacker: Character, how: AttackOptions, blow: Blow) -> Blow:
    target = play.characters[blow.target]
    if how.disarm == "item":
        return BlowAtItem(**asdict(blow))
    follows: list[Step] = []
    if how.sever:
        if total(play, target, "tentacles") <= target.severed:
            raise Refusal("bad_value", f"{target.name} has no tentacle. Leave out sever=.")
        follows.append(Sever(target.name))
    if how.disarm:
        follows.append(KeepGrip(target.name, modifiers=(_STRUCK[how.disarm],)))
    if has(play, attacker, "knocks_out", blow.occasion):
        follows.append(Knockout(target.name, head=how.called in HEAD))
    if not (follows or how.nonlethal):
        return blow
    unwounded = "a blow at a tentacle" if how.sever else ""
    manner = Manner(nonlethal=how.nonlethal, unwounded=unwounded, if_shaken=tuple(follows))
    return replace(blow, manner=manner)


class Sever(Step[Play], frozen=True):
    target: Who

    def resolve(self, play: Play) -> None:
        play.change(self.target, severed=play.characters[self.target].severed + 1)
        play.tell(f"{self.target} loses a tentacle.", self.target, tone="bad")


class StayingConscious(Purpose, frozen=True):
    kind = "knockout"
    doing = "stay conscious"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def harmless(self, roll: TraitRoll) -> bool:
        return False

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        if roll.success or play.characters[name].incapacitated:
            return
        play.change(name, incapacitated=True, struck_down=True, shaken=False, holding=False)
        play.change(name, wakes_at=play.table.clock + _MINUTES_OUT)
        play.tell(f"{name} is knocked out for half an hour.", name, tone="bad")
        review_grips(play)


def come_round(play: Play, name: str) -> None:
    """The clock has moved."""
    character = play.characters[name]
    if 0 < character.wakes_at <= play.table.clock and not character.dead:
        play.change(name, wakes_at=0, struck_down=False, incapacitated=character.exhausted)
        play.tell(f"{name} comes round.", name, tone="good")


class Knockout(Reaction, frozen=True):
    kind = "knockout"
    trait = "Vigor"

    head: bool

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        extra = [_TO_THE_HEAD] if self.head else []
        self.roll(play, choice, self.trait, StayingConscious(), *extra)

    def prompt(self, play: Play) -> str:
        return "A knockout blow: roll Vigor to stay conscious."


class Gripping(Purpose, frozen=True):
    doing = "keep hold"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        if not roll.success:
            play.change(roll.actor, in_hand=UNARMED)
            play.tell(f"{roll.actor} drops what they were holding.", roll.actor, tone="bad")


class KeepGrip(Reaction, frozen=True):
    kind = "disarm"
    trait = "Strength"

    tn: int = TARGET_NUMBER
    modifiers: tuple[Modifier, ...] = ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.roll(play, choice, self.trait, Gripping(), *self.modifiers, tn=self.tn)

    def prompt(self, play: Play) -> str:
        return "Roll Strength, or be disarmed."


class BlowAtItem(Blow, frozen=True):
    """Damage to an object has no raise die, and does not explode."""

    def deal(self, play: Play, by: str, choice: Choice) -> None:
        attacker = play.characters[by]
        dice: tuple[Die, ...] = ()
        modifiers = tuple(given(choice.mod))
        if choice.total is None:
            dice, plus = weapon_dice(play, attacker, self, explodes=False)
            occasion = replace(self.occasion, kind="damage")
            own = damage_modifiers(play, attacker, plus, choice.mod, occasion)
            modifiers = (*own, *self.modifiers)
        faces = play.chance.roll(_Unread(dice)) if dice else ()
        damage = (choice.total or 0) + sum(faces) + sum(modifier.amount for modifier in modifiers)
        play.show(ItemDamageRoll(by, self.target, dice, faces, modifiers, damage))
        play.then(KeepGrip(self.target, tn=damage))


class _Unread(Summed, frozen=True):
    """No total harms the holder, which is all that the odds count."""

    def cuts(self) -> tuple[int, ...]:
        return (len(self.dice) + 1,)


class ItemDamageRoll(Roll[Play], frozen=True):
    holder: Who
    dice: tuple[Die, ...]
    faces: Faces
    modifiers: tuple[Modifier, ...]
    total: int

    def others(self) -> tuple[str, ...]:
        return (self.holder,)

    def outcome(self, play: Play) -> tuple[str, Tone]:
        return f"{self.actor} strikes what {self.holder} is holding.", "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        keys: dict[str, Any] = {"kind": "damage", "actor": self.actor, "wounds": 0}
        text = ", ".join([*told(self.dice, self.faces, self.modifiers), f"{self.total} damage"])
        return summed_working(text, keys, self.dice, self.faces, self.modifiers, self.total)
