"""Healing and repair."""

from tablehand.core.language.values import Who
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.conditions import relieve
from tablehand.games.pentra.combat.dying import end_dying
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import SIDES
from tablehand.games.pentra.model.gear import TECHNICAL, TRAUMA, stocked
from tablehand.games.pentra.rolls.acting import Checking, TargetNumber
from tablehand.games.pentra.rolls.rolling import make_check
from tablehand.games.pentra.rolls.usage import USUAL_RANGE, owe

_HEALING_BY_RANK = (1, 1, 1, 1, 2, 2, 3)


def needs_healing(character: Character) -> bool:
    hurt = character.health < character.max_health or character.head_wound or character.leg_wound
    return hurt and not character.dead


def needs_repair(character: Character) -> bool:
    return SIDES[character.armor_die] < SIDES[character.durability]


def restore(play: Play, name: str, healing: int) -> None:
    old = play.characters[name]
    health = min(old.health + healing, old.max_health)
    if health > old.health:
        play.change(name, health=health)
        play.tell_numbers(f"{name} heals {health - old.health}, to {health}.", name, tone="good")
    if health == old.max_health:
        relieve(play, name, "head_wound", "leg_wound")
    if health and not old.up:
        end_dying(play, name, "up")


def _kit_for(play: Play, character: Character, kit: str) -> str | None:
    own = stocked(character, kit)
    if own is None:
        play.forbid(f"That takes a {kit} kit, and {character.name} has none left.")
    return own


class Heal(Checking, frozen=True):
    """Check Medicine to restore Health. It takes a Trauma kit, which is then checked."""

    verb = "heal"
    title = "Heal"
    words = ("actor", "patient")

    patient: Who
    tn: TargetNumber = None

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return character.up and bool(stocked(character, TRAUMA))

    def resolve(self, play: Play) -> None:
        patient = play.characters[self.patient]
        if not needs_healing(patient):
            why = "is dead" if patient.dead else "is unhurt"
            raise Refusal("bad_value", f"{self.patient} {why}. Heal someone else.")
        healer = self.begin(play)
        medicine = play.content.skill("Medicine")
        kit = _kit_for(play, healer, TRAUMA)
        check = make_check(
            play,
            name=self.actor,
            trait=medicine,
            options=self,
            tn=self.tn,
            deed=f"treating {self.patient}",
            subject=self.patient,
        )
        if check.success:
            restore(play, self.patient, _HEALING_BY_RANK[healer.rank(medicine)])
        if kit:
            owe(play, self.actor, kit, USUAL_RANGE)


class Repair(Checking, frozen=True):
    """Check Crafting to restore an Armor Die, their own by default. It takes a Technical kit."""

    verb = "repair"
    title = "Repair armor"
    words = ("actor", "owner")

    owner: Who | None = None
    tn: TargetNumber = None

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return character.up and bool(stocked(character, TECHNICAL))

    def resolve(self, play: Play) -> None:
        owner = play.characters[self.owner or self.actor]
        if not play.knows_numbers(owner.name):
            raise Refusal("forbidden", f"Only the GM knows {owner.name}'s armor. Ask them.")
        if not needs_repair(owner):
            raise Refusal("bad_value", f"{owner.name}'s armor needs no repair. Name another.")
        kit = _kit_for(play, self.begin(play), TECHNICAL)
        if owner.armor_die == "empty":
            play.forbid(f"{owner.name}'s armor is Empty, and past repair.")
        check = make_check(
            play,
            name=self.actor,
            trait=play.content.skill("Crafting"),
            options=self,
            tn=self.tn,
            deed=f"repairing {owner.name}'s armor",
            subject=owner.name,
        )
        if check.success:
            play.change(owner.name, armor_die=owner.durability)
            text = f"{owner.name}'s Armor Die is back to {owner.durability}."
            play.tell_numbers(text, owner.name, tone="good")
            if kit:
                owe(play, self.actor, kit, USUAL_RANGE)
