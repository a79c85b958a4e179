"""From an attack's total to its wounds. An ordinary attack and a Blaze of Glory both end here."""

from msgspec.structs import replace

from tablehand.core.model.facts import Roll, Tone, Working
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.wounds import Blow, inflict, land, steps_above
from tablehand.games.pentra.model.character import Character, Location, Weapon
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import Size
from tablehand.games.pentra.rolls.rolling import CheckRoll, report
from tablehand.games.pentra.rolls.usage import Usage


def evasion_of(character: Character) -> int:
    evasion = max(0, character.evasion - character.bulk)
    return evasion // 2 if character.restrained else evasion


def wounds_dealt(weapon: Weapon, total: int, evasion: int) -> int:
    if total < evasion:
        return 0
    return (weapon.wounds + steps_above(evasion, total, weapon.step)) * (2 if weapon.heavy else 1)


def fair_target(play: Play, attacker: str, name: str) -> Character:
    if name == attacker:
        raise Refusal("bad_value", f"{attacker} cannot attack themselves. Name another.")
    if play.characters[name].dead:
        play.forbid(f"{name} is already dead.")
    return play.characters[name]


class AttackRoll(Roll, frozen=True):
    check: CheckRoll
    target: str
    weapon: str
    wounds: int
    taken: int

    def others(self) -> tuple[str, ...]:
        return self.target, *self.check.others()

    def reads(self) -> tuple[str, ...]:
        return (self.target,)

    def outcome(self, play: Play) -> tuple[str, Tone]:
        hit = self.check.success
        return (
            f"{self.actor} {'hits' if hit else 'misses'} {self.target}.",
            "good" if hit else "bad",
        )

    def working(self, play: Play, *, veiled: bool) -> Working:
        working = self.check.working(play, veiled=veiled, against="Evasion")
        harm = {"wounds": None if veiled else self.wounds, "taken": None if veiled else self.taken}
        text = working.text
        if self.check.success and not veiled:
            stopped = self.wounds - self.taken
            text += f"; {self.weapon} deals {counted(self.wounds, 'wound')}"
            text += f", and armor stops {stopped}" if stopped else ""
        keys = working.keys | {"target": self.target, "weapon": self.weapon} | harm
        return replace(working, text=text, keys=keys)


def strike(
    play: Play,
    check: CheckRoll,
    target: str,
    wielding: tuple[str, Weapon],
    *,
    at: Location = "torso",
    times: int = 1,
) -> None:
    name, weapon = wielding
    blow = Blow(play.characters[target], times * wounds_dealt(weapon, check.total, check.tn), at)
    taken = play.marks["taken"] = blow.taken(play.rules)
    report(play, check, AttackRoll(check.actor, check, target, name, blow.wounds, taken))
    land(play, blow)
    if check.success and weapon.burning:
        inflict(play, target, "burning")


class AttackOdds(Forecast, frozen=True):
    attacker: str
    target: str
    health: int
    armor_die: Size

    @classmethod
    def of(cls, play: Play, attacker: str, target: str) -> "AttackOdds":
        before = play.characters[target]
        return cls(attacker, target, before.health, before.armor_die)

    def outcomes(self, play: Play) -> dict[str, bool | int]:
        target, hit, taken = (
            play.characters[self.target],
            play.marks["success"],
            play.marks["taken"],
        )
        assert isinstance(taken, int)
        return {
            "hit": bool(hit),
            "miss": not hit,
            "wounded": taken > 0,
            "down": self.health > 0 and not target.health,
            "armor_worn": target.armor_die != self.armor_die,
            "mean_taken": taken,
        }

    def fixed(self, play: Play) -> bool:
        to_come = [*play.agenda, *(p.step for p in play.pending if p.serial[0] == play.seq)]
        return "taken" in play.marks and not any(isinstance(step, Usage) for step in to_come)

    def reads(self) -> tuple[str, ...]:
        return self.attacker, self.target

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("hit", "hit"), ("down", "down")
