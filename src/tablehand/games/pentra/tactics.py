"""How characters fight in a simulation."""

from collections.abc import Iterator
from random import Random

from tablehand.core.model import tactics
from tablehand.core.model.steps import Step
from tablehand.games.pentra.combat.attacks import Attack
from tablehand.games.pentra.combat.hits import evasion_of, wounds_dealt
from tablehand.games.pentra.combat.turns import End
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import weapon_names, wielded
from tablehand.games.pentra.rolls.rolling import ADVANTAGE_COST, dice_for


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Every action is an attack, two on an Initiative of 7 or more: heroes on the foe with "
        "the least Health, foes on a hero at random. Each uses the weapon that deals most, at its "
        "best range, and buys Advantage whenever they have the Edge. No one casts, heals or "
        "supports. The dying collapse, and check their Death Die when the fight ends."
    )

    def __init__(self, fighters: list[Character], random: Random) -> None:
        super().__init__([fighter for fighter in fighters if not fighter.dead], random)
        self._weapons: dict[str, str] = {}

    def standing(self, character: Character) -> bool:
        return character.up

    def dead(self, character: Character) -> bool:
        return character.dead

    def turn(self, play: Play) -> Iterator[Step]:
        name = play.table.turn
        for _ in range(play.table.initiative[name].actions if name else 0):
            actor = play.characters[name or ""]
            enemies = [play.characters[n] for n in (self.party if actor.npc else self.foes)]
            enemies = [enemy for enemy in enemies if enemy.up]
            if not (actor.up and enemies):
                return
            target = self.random.choice(enemies) if actor.npc else min(enemies, key=_health)
            if actor.name not in self._weapons:
                self._weapons[actor.name] = _best_weapon(play, actor, target)
            weapon = self._weapons[actor.name]
            yield Attack(actor.name, target.name, weapon, edge=actor.edge >= ADVANTAGE_COST)

    def aftermath(self, play: Play) -> Iterator[Step]:
        if play.table.round:
            yield End()


def _health(character: Character) -> int:
    return character.health


def _best_weapon(play: Play, actor: Character, target: Character) -> str:
    def mean_wounds(name: str) -> float:
        _, weapon = wielded(play, actor, name)
        sides, base = dice_for(play, actor, weapon.skill)
        flat = sum(modifier.amount for modifier in base)
        evasion = evasion_of(target)
        return sum(wounds_dealt(weapon, flat + 1 + face, evasion) for face in range(sides)) / sides

    return max(weapon_names(play, actor), key=mean_wounds)
