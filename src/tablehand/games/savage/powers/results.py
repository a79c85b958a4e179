"""What a power does to a target who has not resisted it."""

from tablehand.core.language.values import Who
from tablehand.core.model.steps import Forecast
from tablehand.core.names import find
from tablehand.core.rules.effects import end_effect
from tablehand.games.savage.combat.conditions import (
    distract,
    expose,
    restrain,
    shake,
    stun,
    tire,
    unshake,
)
from tablehand.games.savage.combat.harming.wounds import mend
from tablehand.games.savage.combat.lasting import end_powers, powers_on
from tablehand.games.savage.model.character import MOST_FATIGUE, OVER, Active, Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.powers import Condition
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import max_wounds_of
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.powers.bestowing import bestow
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.rolls.odds import PointsOdds
from tablehand.games.savage.rolls.points import gain_points, pay_points
from tablehand.games.savage.scenes.common.asking import AskedDice
from tablehand.games.savage.scenes.common.harm import Inflict
from tablehand.games.savage.scenes.fear import frighten
from tablehand.games.savage.scenes.rest import HOUR

_REVIVED_WOUNDS = 3


def affect(play: Play, spell: Spell, name: str, *, raised: bool, margin: int = 0) -> None:
    power = spell.power
    strength = 2 if raised else 1
    if power.revives:
        _revive(play, name, raised=raised)
    if power.heals:
        _heal(play, spell, name, strength)
    if power.mends_injury:
        _mend_injury(play, name)
    if power.cures:
        _cure(play, name, power.cures)
    if power.clears:
        _clear(play, name, power.clears, strength)
    if power.dispels:
        _dispel(play, spell, name)
    if power.holds:
        bound = raised or play.characters[name].held == "bound"
        restrain(play, name, "bound" if bound else "entangled", power.hardness)
    inflict(play, spell, name, power.inflicts + (power.raise_inflicts if raised else ()))
    bestow(play, spell, name, raised=raised)
    if power.tires and not power.damage:
        weary(play, name)
    if power.frightens:
        frighten(play, name, power.resist + power.raise_resist * raised)
    if power.margin_wounds and margin >= RAISE:
        play.then(Inflict(name, margin // RAISE))
    if power.drains:
        play.then(Drain(spell.caster, name, spell.name, keeps=raised))


def tell_story(play: Play, spell: Spell, *names: str) -> None:
    """Say what the table has not done, so that nothing looks finished that is not."""
    power = spell.power
    stories = [part.story for part in (power, *power.mods.values()) if part.story]
    if power.purpose == "story" and not power.story:
        stories.insert(0, f"The table has no numbers for {spell.name}.")
    if names and (missing := _unanswered(spell)):
        stories.append(f"With no {missing}= it changes no number.")
    if stories:
        play.tell_numbers(f"Left to the GM: {' '.join(stories)}", spell.caster, *names)


def _unanswered(spell: Spell) -> str | None:
    """The option that the power needed and was not given."""
    if spell.power.shifts:
        return None if spell.trait else "trait"
    return None if spell.choices.subject or spell.power.asks == "weapon" else spell.power.asks


def inflict(play: Play, spell: Spell, name: str, conditions: tuple[Condition, ...]) -> None:
    target = play.characters[name]
    for condition in dict.fromkeys(conditions):
        if condition == "stunned" and has(play, target, "immune", spell.occasion()):
            play.tell(f"{name} is not Stunned by it.", name)
        else:
            _INFLICT[condition](play, name)


_INFLICT = {"stunned": stun, "shaken": shake, "distracted": distract, "vulnerable": expose}


def weary(play: Play, name: str) -> None:
    """A level of Fatigue, but never the third."""
    if play.characters[name].fatigue < MOST_FATIGUE:
        tire(play, name, 1)


def _revive(play: Play, name: str, *, raised: bool) -> None:
    target = play.characters[name]
    if not target.dead:
        play.tell(f"{name} is not dead, so nothing changes.", name)
        return
    play.change(
        name,
        dead=False,
        incapacitated=False,
        struck_down=False,
        exhausted=False,
        fatigue=MOST_FATIGUE,
        wounds=0 if raised else min(_REVIVED_WOUNDS, max_wounds_of(play, target)),
        wounded_at=play.table.clock,
    )
    play.tell(f"{name} lives again.", name, tone="good", story="event")


def has_fresh_wounds(play: Play, character: Character) -> bool:
    """The table knows only when the latest was taken."""
    return bool(character.wounds) and play.table.clock - character.wounded_at <= HOUR


def _heal(play: Play, spell: Spell, name: str, wounds: int) -> None:
    target = play.characters[name]
    if target.dead or not target.wounds:
        play.tell_numbers(f"{name} has no Wound that can be healed.", name)
    elif has_fresh_wounds(play, target) or spell.power.old_wounds:
        mend(play, name, wounds)
    else:
        play.tell_numbers(f"{name}'s Wounds are over an hour old, so none heals.", name)


def _mend_injury(play: Play, name: str) -> None:
    injuries = sorted(play.characters[name].injuries, key=lambda one: one.lasts != "permanent")
    if injuries:
        play.change(name, injuries=tuple(injuries[1:]))
        play.tell_numbers(f"{name}'s injury ({injuries[0].name}) is made whole.", name, tone="good")
    else:
        play.tell_numbers(f"{name} has no injury to mend.", name)


def _cure(play: Play, name: str, ills: tuple[str, ...]) -> None:
    target = play.characters[name]
    left = tuple(cause for cause in target.fatigued_by if not find(cause, ills))
    if levels := len(target.fatigued_by) - len(left):
        play.change(name, fatigued_by=left)
        tire(play, name, -levels)
    for title in target.effects:
        if find(title, ills):
            end_effect(play, name, title)


def suffered(target: Character, conditions: tuple[Condition, ...]) -> list[Condition]:
    """Being held, or Stunned, makes one Distracted or Vulnerable in a way that does not count."""
    suffers = {
        "stunned": target.stunned,
        "shaken": target.shaken,
        "distracted": target.distraction,
        "vulnerable": target.exposure,
    }
    return [condition for condition in conditions if suffers[condition]]


def _clear(play: Play, name: str, order: tuple[Condition, ...], count: int) -> None:
    cleared = suffered(play.characters[name], order)[:count]
    if not cleared:
        play.tell(f"{name} has nothing for it to clear.", name)
    for condition in cleared:
        match condition:
            case "shaken":
                unshake(play, name)
                continue
            case "stunned":
                play.change(name, stunned=False)
            case "distracted":
                play.change(name, distraction=OVER)
            case "vulnerable":
                play.change(name, exposure=OVER)
        play.tell(f"{name} is no longer {condition.capitalize()}.", name, tone="good")


def dispellable(play: Play, spell: Spell, name: str) -> list[tuple[str, Active]]:
    """The powers that `name` bears or keeps up, each with its caster: foes' and latest first."""
    own = [(name, power) for power in play.characters[name].active if power.target != name]
    found = [*reversed(list(powers_on(play, name))), *reversed(own)]
    if wanted := spell.choices.subject:
        found = [(caster, power) for caster, power in found if find(wanted, [power.power])]
    return sorted(found, key=lambda entry: not spell.against(play, entry[0]))


def _dispel(play: Play, spell: Spell, name: str) -> None:
    found = dispellable(play, spell, name)
    if not found:
        play.tell(f"{name} has no such lasting power. The GM says what else it undoes.", name)
    for caster, power in found if spell.power.dispels == "all" else found[:1]:
        _end_casting(play, caster, power)


def _end_casting(play: Play, caster: str, power: Active) -> None:
    """For every recipient of that casting."""
    end_powers(play, caster, lambda one: (one.power, one.until) == (power.power, power.until))


class Drain(AskedDice, frozen=True):
    kind = "drain"

    target: Who
    power: str
    keeps: bool

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def told(self, play: Play, total: int) -> str:
        return f"{self.actor} drains {self.target}."

    def land(self, play: Play, total: int) -> None:
        taken = pay_points(play, self.target, total, self.power, "loses")
        if self.keeps:
            gain_points(play, self.actor, taken, self.power)

    def prompt(self, play: Play) -> str:
        return "Roll for the Power Points that you drain."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return PointsOdds(self.target)
