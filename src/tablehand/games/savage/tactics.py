"""How characters fight in a simulation."""

from collections.abc import Iterator
from random import Random

from tablehand.core.model import tactics
from tablehand.core.model.steps import Question, Step
from tablehand.games.savage.combat.attacking.wielding import is_melee, wielded
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.held import Escape
from tablehand.games.savage.combat.maneuvers import Interrupt, Reload
from tablehand.games.savage.combat.wounds import Bleed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.effects import has
from tablehand.games.savage.model.traits import arcane_skill
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.rolls.bennies import can_pay
from tablehand.games.savage.rolls.rolling import Reroll
from tablehand.games.savage.scenes.healing import Stabilize
from tablehand.games.savage.spending import Spend

_KEPT_FOR_SOAK = 1


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Everyone takes one action a turn and stays on a target until it falls, then picks "
        "another at random. They use the first weapon on their sheet, with Frenzy if they have "
        "it, and close in for melee, so Gang Up counts. A caster uses their first damaging power "
        "while they can pay for it. Bennies go to Soak every Wound, to reroll a failed Soak or a "
        "roll for their life, and, while one would still be left, to end Shaken and to reroll a "
        "miss. After a win, those standing try each round to stabilize anyone Bleeding Out."
    )

    def __init__(self, fighters: list[Character], random: Random) -> None:
        super().__init__(fighters, random)
        self.targets: dict[str, str] = {}
        self.holding = [fighter.name for fighter in fighters if fighter.holding]

    def in_party(self, character: Character) -> bool:
        return character.side == "players"

    def standing(self, character: Character) -> bool:
        return not character.incapacitated

    def dead(self, character: Character) -> bool:
        return character.dead

    def turn(self, play: Play) -> Iterator[Step]:
        while self.holding:
            if play.characters[holder := self.holding.pop()].holding:
                yield Interrupt(holder)
        name = play.table.turn
        if name is None:
            return
        actor = play.characters[name]
        if actor.shaken and self._can_spare(play, actor):
            yield Spend(name, "unshake")
            actor = play.characters[name]
        if hindered_by(actor):
            return
        if actor.held == "bound":
            yield Escape(name, weapon=wielded(play, actor, None)[0] if actor.struggled else None)
        elif target := self._target(play, actor):
            yield self._action(play, actor, target)

    def _can_spare(self, play: Play, character: Character) -> bool:
        pool = play.table.gm_bennies if character.npc else 0
        return character.bennies + pool > _KEPT_FOR_SOAK and can_pay(play, character)

    def _target(self, play: Play, actor: Character) -> str | None:
        target = self.targets.get(actor.name)
        if target is None or play.characters[target].incapacitated:
            enemies = self.foes if self.in_party(actor) else self.party
            enemies = [name for name in enemies if not play.characters[name].incapacitated]
            if not enemies:
                return None
            target = self.targets[actor.name] = self.random.choice(enemies)
        return target

    def _action(self, play: Play, actor: Character, target: str) -> Step:
        for title, power in actor.powers.items():
            if power.damage and power.cost <= actor.pp and arcane_skill(play, actor):
                return Cast(actor.name, title, (target,))
        title, weapon = wielded(play, actor, None)
        if weapon.ammo == 0:
            return Reload(actor.name, title)
        used = actor.name in play.table.limited
        if used and weapon.limited:
            return Attack(actor.name, (target,), "unarmed", engage=True)
        frenzy = actor.has_clauses and has(play, actor, "frenzy_dice")
        frenzy = frenzy and is_melee(play, weapon) and not (used or weapon.limited)
        return Attack(
            actor.name, (target,), frenzy=frenzy, engage=not weapon.range or is_melee(play, weapon)
        )

    def unused(self, play: Play, character: Character) -> Iterator[str]:
        damaging = next((title for title, power in character.powers.items() if power.damage), None)
        yield from (title for title in character.powers if title != damaging)
        yield from (t for t in character.weapons if t != wielded(play, character, None)[0])

    def aftermath(self, play: Play) -> Iterator[Step]:
        for name in self.party:
            while play.characters[name].bleeding:
                for friend in self.party:
                    helper = play.characters[friend]
                    able = not (hindered_by(helper) or helper.held)
                    if able and play.characters[name].bleeding:
                        yield Stabilize(friend, name)
                yield Bleed(name)

    def answer(self, play: Play, question: Question, options: tuple[str, ...]) -> str:
        if "soak" in options:
            return "soak"
        if isinstance(question, Reroll) and "free" in options and not question.roll.success:
            return "free"
        if isinstance(question, Reroll) and "reroll" in options and not question.roll.success:
            vital = not question.yields(play)
            if vital or self._can_spare(play, play.characters[question.actor]):
                return "reroll"
        return options[0]
