"""How characters fight in a simulation."""

from collections.abc import Iterator

from msgspec import Struct

from tablehand.core.model import tactics
from tablehand.core.model.steps import Step
from tablehand.games.pentra.combat.attacks import Attack
from tablehand.games.pentra.combat.hits import evasion_of, wounds_dealt
from tablehand.games.pentra.combat.turns import End
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import TRAUMA, stocked, weapon_names, wielded
from tablehand.games.pentra.model.pack import Power
from tablehand.games.pentra.powers.casting import Cast, cast_target, power_wounds, trained
from tablehand.games.pentra.rolls.rolling import ADVANTAGE_COST, dice_for
from tablehand.games.pentra.scenes.healing import Heal


class _Repertoire(Struct, frozen=True):
    """The best that one character has for each purpose."""

    weapon: str
    wounding: str | None
    """A power, if it deals more than the weapon."""
    healing: str | None
    hindering: str | None


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Everyone takes one action, or two on an Initiative of 7 or more. They heal a friend who "
        "is down, by a power or a Trauma kit. Otherwise heroes go for the foe with the least "
        "Health, and foes for a hero at random. A caster hinders the last foe standing. Each "
        "attacks with the weapon or power that deals most, at its best range, and buys Advantage "
        "whenever they have the Edge. The dying collapse, and check their Death Die when the "
        "fight ends."
    )

    def __init__(self, start: Play, fighters: list[Character]) -> None:
        super().__init__(start, [fighter for fighter in fighters if not fighter.dead])
        self._repertoires: dict[str, _Repertoire] = {}

    def standing(self, character: Character) -> bool:
        return character.up

    def dead(self, character: Character) -> bool:
        return character.dead

    def turn(self, play: Play) -> Iterator[Step]:
        name = play.table.turn
        if name is None:
            return
        for _ in range(play.table.initiative[name].actions):
            actor = play.characters[name]
            enemies = self._standing_enemies(play, actor)
            if not (actor.up and enemies):
                return
            yield self._healing(play, actor) or self._offence(play, actor, enemies)

    def _standing_enemies(self, play: Play, actor: Character) -> list[Character]:
        return [one for name in self.enemies_of(actor) if (one := play.characters[name]).up]

    def _repertoire(self, name: str) -> _Repertoire:
        if name not in self._repertoires:
            actor = self.start.characters[name]
            enemy = self._standing_enemies(self.start, actor)[0]
            self._repertoires[name] = _repertoire_of(self.start, actor, enemy)
        return self._repertoires[name]

    def _healing(self, play: Play, actor: Character) -> Step | None:
        friends = (play.characters[name] for name in self.friends_of(actor))
        patient = next((one.name for one in friends if not (one.health or one.dead)), None)
        if patient is None:
            return None
        power = self._repertoire(actor.name).healing
        if power and actor.drain != "empty":
            return Cast(actor.name, power, target=patient, edge=_can_buy_advantage(actor))
        if stocked(actor, TRAUMA):
            return Heal(actor.name, patient, edge=_can_buy_advantage(actor))
        return None

    def _offence(self, play: Play, actor: Character, enemies: list[Character]) -> Step:
        target = self.random.choice(enemies) if actor.npc else min(enemies, key=_health)
        best = self._repertoire(actor.name)
        power = best.wounding
        if best.hindering and len(enemies) == 1:
            condition = play.content.powers[best.hindering].condition or ""
            power = power if getattr(target, condition) else best.hindering
        if power and actor.drain != "empty":
            return Cast(actor.name, power, target=target.name, edge=_can_buy_advantage(actor))
        return Attack(actor.name, target.name, best.weapon, edge=_can_buy_advantage(actor))

    def unused(self, character: Character) -> Iterator[str]:
        best = self._repertoire(character.name)
        chosen = (best.weapon, best.wounding, best.healing, best.hindering)
        known = (*character.weapons, *_powers(self.start, character))
        return (name for name in known if name not in chosen)

    def aftermath(self, play: Play) -> Iterator[Step]:
        if play.table.round:
            yield End()


def _health(character: Character) -> int:
    return character.health


def _can_buy_advantage(character: Character) -> bool:
    return character.edge >= ADVANTAGE_COST


def _powers(play: Play, caster: Character) -> dict[str, Power]:
    known = play.content.powers if play.rules.power else {}
    return {name: power for name, power in known.items() if trained(caster, power)}


def _repertoire_of(play: Play, actor: Character, enemy: Character) -> _Repertoire:
    def totals(skill: str) -> range:
        sides, base = dice_for(play, actor, skill)
        flat = sum(modifier.amount for modifier in base)
        return range(flat + 1, flat + sides + 1)

    def by_weapon(name: str) -> float:
        _, weapon = wielded(play, actor, name)
        rolls = totals(weapon.skill)
        return sum(wounds_dealt(weapon, total, evasion_of(enemy)) for total in rolls) / len(rolls)

    def by_power(name: str) -> float:
        power = powers[name]
        tn = cast_target(power.points)
        rolls = totals(power.skill)
        return sum(power_wounds(power, tn, total) for total in rolls if total >= tn) / len(rolls)

    powers = _powers(play, actor)
    weapon = max(weapon_names(play, actor), key=by_weapon)
    stronger = [name for name in powers if by_power(name) > by_weapon(weapon)]
    healing = [name for name, power in powers.items() if power.healing]
    return _Repertoire(
        weapon,
        wounding=max(stronger, key=by_power, default=None),
        healing=max(healing, key=lambda name: powers[name].healing, default=None),
        hindering=next((name for name, power in powers.items() if power.condition), None),
    )
