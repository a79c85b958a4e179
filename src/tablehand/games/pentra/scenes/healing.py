"""Healing, repair and rest."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who, Whom
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.conditions import relieve
from tablehand.games.pentra.combat.dying import end_dying
from tablehand.games.pentra.combat.wounds import resist
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, knows_numbers, living_heroes
from tablehand.games.pentra.model.dice import SIDES, stepped
from tablehand.games.pentra.rolls.acting import Checking, TargetNumber
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import make_check
from tablehand.games.pentra.rolls.usage import USUAL_RANGE, owe

TRAUMA = "Trauma"
TECHNICAL = "Technical"
REST_HEALING = {"camp": 1, "city": 2}

_HEALING_BY_RANK = (1, 1, 1, 1, 2, 2, 3)


def needs_healing(character: Character) -> bool:
    hurt = character.health < character.max_health or character.head_wound or character.leg_wound
    return hurt and not character.dead


def needs_repair(character: Character) -> bool:
    return SIDES[character.armor_die] < SIDES[character.durability]


def stocked(character: Character, kit: str) -> str | None:
    """Their own spelling of a kit that they have and that is not Empty."""
    own = find(kit, character.kits)
    return own if own and character.kits[own] != "empty" else None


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
    def suits(cls, play: Play, character: Character) -> bool:
        return character.up and bool(stocked(character, TRAUMA))

    def resolve(self, play: Play) -> None:
        patient = play.characters[self.patient]
        if not needs_healing(patient):
            why = "is dead" if patient.dead else "is unhurt"
            raise Refusal("bad_value", f"{self.patient} {why}. Heal someone else.")
        healer = self.begin(play)
        medicine = play.content.skill("Medicine")
        kit = _kit_for(play, healer, TRAUMA)
        if make_check(play, name=self.actor, trait=medicine, options=self, tn=self.tn).success:
            restore(play, self.patient, _HEALING_BY_RANK[healer.rank(medicine)])
        if kit:
            owe(play, self.actor, kit, USUAL_RANGE)

    def forecast(self, play: Play) -> Forecast:
        return CheckOdds((self.actor,))


class Repair(Checking, frozen=True):
    """Check Crafting to restore an Armor Die, their own by default. It takes a Technical kit."""

    verb = "repair"
    title = "Repair armor"
    words = ("actor", "owner")

    owner: Who | None = None
    tn: TargetNumber = None

    @classmethod
    def suits(cls, play: Play, character: Character) -> bool:
        return character.up and bool(stocked(character, TECHNICAL))

    def resolve(self, play: Play) -> None:
        owner = play.characters[self.owner or self.actor]
        if not knows_numbers(play, owner.name):
            raise Refusal("forbidden", f"Only the GM knows {owner.name}'s armor. Ask them.")
        if not needs_repair(owner):
            raise Refusal("bad_value", f"{owner.name}'s armor is not worn. Repair another's.")
        kit = _kit_for(play, self.begin(play), TECHNICAL)
        if owner.armor_die == "empty":
            play.forbid(f"{owner.name}'s armor is Empty, and past repair.")
        if make_check(
            play, name=self.actor, trait=play.content.skill("Crafting"), options=self, tn=self.tn
        ).success:
            play.change(owner.name, armor_die=owner.durability)
            text = f"{owner.name}'s Armor Die is back to {owner.durability}."
            play.tell_numbers(text, owner.name, tone="good")
            if kit:
                owe(play, self.actor, kit, USUAL_RANGE)

    def forecast(self, play: Play) -> Forecast:
        return CheckOdds((self.actor,))


class Rest(Verb[Play], frozen=True):
    """Rest in camp or a city to heal, or at a clinic to mend the Death Die. No names is all."""

    verb = "rest"
    title = "Rest"
    words = ("*names",)

    names: Whom = ()
    at: Annotated[Literal["camp", "city", "clinic"], About("Where they rest.", "Where")] = "camp"

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return not (play.table.round or (character and character.dead))

    def resolve(self, play: Play) -> None:
        named = [play.characters[name] for name in dict.fromkeys(self.names)]
        resting = [one for one in named or living_heroes(play) if not one.dead]
        if not resting:
            play.tell("There is no one living to rest.")
        for character in resting:
            where = "in camp" if self.at == "camp" else f"at the {self.at}"
            play.tell(f"{character.name} rests {where}.", character.name)
            if self.at == "clinic":
                _mend_death_die(play, character)
            else:
                _sleep(play, character, REST_HEALING[self.at])


def _mend_death_die(play: Play, character: Character) -> None:
    if SIDES[character.death] < SIDES[character.max_death]:
        name = character.name
        die = stepped(character.death, 1)
        play.change(name, death=die)
        play.tell_numbers(f"{name}'s Death Die is back to {die}.", name, tone="good")


def _sleep(play: Play, character: Character, healing: int) -> None:
    name = character.name
    if play.rules.power and SIDES[character.drain] < SIDES[character.max_drain]:
        play.change(name, drain=character.max_drain)
        play.tell_numbers(f"{name}'s Drain Die is back to {character.max_drain}.", name)
    relieve(play, name, "shaken")
    restore(play, name, healing)
    resist(play, name, "diseased")
