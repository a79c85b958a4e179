"""From an attack's total to its wounds. An ordinary attack and a Blaze of Glory both end here."""

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.model.facts import Modifier, Roll, Tone, Working
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import use_number
from tablehand.games.pentra.model.character import Character, Location, Weapon, WoundStep
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import Size
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.rolls.rolling import CheckRoll, report
from tablehand.games.pentra.rolls.usage import Usage


def steps_above(tn: int, total: int, step: WoundStep) -> int:
    """How many odd, even or whole numbers lie above `tn`, up to and including `total`."""
    if step == "every":
        return total - tn
    odd = step == "odd"
    return (total + odd) // 2 - (tn + odd) // 2


class Blow(Struct, frozen=True):
    """Wounds on their way to a target."""

    target: Character
    wounds: int
    at: Location = "torso"
    burns: bool = False

    @property
    def armored(self) -> bool:
        return self.target.armor > 0 and self.at in self.target.covers

    def taken(self, rules: Rules) -> int:
        stopped = self.target.armor if self.armored else 0
        if self.target.armor_die == "empty":
            stopped = stopped // 2 if rules.broken_armor == "half" else 0
        return max(0, self.wounds - stopped)


def evasion_of(character: Character) -> int:
    evasion = max(0, character.evasion_now - character.bulk)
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


class AttackRoll(Roll[Play], frozen=True):
    check: CheckRoll
    target: str
    weapon: str
    wounds: int
    taken: int
    evading: tuple[Modifier, ...] = ()
    """What the target's effects and worn items added to Evasion."""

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
        if self.evading and not veiled:
            text += f" with {', '.join(map(str, self.evading))}"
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
) -> Blow:
    """Show the attack, and give what is to land."""
    name, weapon = wielding
    wounds = times * wounds_dealt(weapon, check.total, check.tn)
    blow = Blow(play.characters[target], wounds, at, burns=check.success and weapon.burning)
    taken = blow.taken(play.rules)
    play.mark(taken=taken)
    attack = AttackRoll(
        actor=check.actor,
        check=check,
        target=target,
        weapon=name,
        wounds=blow.wounds,
        taken=taken,
        evading=blow.target.evading,
    )
    report(play, check, attack)
    use_number(play, target, "evasion")
    return blow


class AttackOdds(Forecast[Play], frozen=True):
    attacker: str
    target: str
    health: int
    armor_die: Size

    @classmethod
    def of(cls, play: Play, attacker: str, target: str) -> "AttackOdds":
        before = play.characters[target]
        return cls(attacker, target, before.health, before.armor_die)

    def outcomes(self, play: Play) -> dict[str, bool | int]:
        target = play.characters[self.target]
        hit = play.marks.success
        taken = play.marks.taken or 0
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
        return play.marks.taken is not None and not any(isinstance(step, Usage) for step in to_come)

    def reads(self) -> tuple[str, ...]:
        return self.attacker, self.target

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("hit", "hit"), ("down", "down")
