"""How characters fight in a simulation."""

from collections.abc import Iterator

from tablehand.core.model import tactics
from tablehand.core.model.steps import Question, Step
from tablehand.games.five_by_five.combat.attacks import Attack
from tablehand.games.five_by_five.model.character import FABLED, Character, Play
from tablehand.games.five_by_five.rolls.verbs import RollTask

_AREA_TARGETS = 3
_SPELLS_IN_RESERVE = 3


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Heroes attack the most wounded foe, and foes a hero at random, each in the style on "
        f"their sheet; an Area Attack catches up to {_AREA_TARGETS}. A caster gives first aid by "
        "magic to a friend whom it would bring back up, and otherwise attacks with magic if it "
        "outranks their attack trait, paying a third of the points left. Karma is spent whenever "
        "it is enough, and Defend is left on its default: when it is free, or the hit would put "
        "them down."
    )

    def standing(self, character: Character) -> bool:
        return not character.down

    def turn(self, play: Play) -> Iterator[Step]:
        actor = play.characters.get(play.table.turn or "")
        if actor is None or actor.down or actor.action_spent:
            return
        spell = actor.best("magic") if actor.mp >= play.rules.spell_cost else None
        if spell and (patient := self._patient(play, actor)):
            yield RollTask(actor.name, spell, heal=patient)
        else:
            yield self._attack(play, actor, spell)

    def _patient(self, play: Play, actor: Character) -> str | None:
        friends = (play.characters[name] for name in self.friends_of(actor))
        curable = (one for one in friends if one.wounds == one.max_wounds and not one.treated)
        return next((one.name for one in curable), None)

    def _attack(self, play: Play, actor: Character, spell: str | None) -> Attack:
        enemies = [play.characters[name] for name in self.enemies_of(actor)]
        enemies = [enemy for enemy in enemies if not enemy.down]
        if actor.npc:
            self.random.shuffle(enemies)
        else:
            enemies.sort(key=lambda enemy: enemy.max_wounds - enemy.wounds)
        target, *others = (enemy.name for enemy in enemies)
        also = tuple(others[: _AREA_TARGETS - 1]) if actor.style == "area" else ()
        if spell is None or actor.rank(spell) <= actor.rank(actor.best("attack")):
            return Attack(actor.name, target, also=also)
        points = max(play.rules.spell_cost, min(actor.mp // _SPELLS_IN_RESERVE, FABLED))
        return Attack(actor.name, target, spell, also=also, mp=points)

    def unused(self, character: Character) -> Iterator[str]:
        """Only the story can say that a task trait is of use in a fight."""
        return (
            name
            for name, trait in character.traits.items()
            if trait.use == "task"
            or (trait.use in ("attack", "magic") and name != character.best(trait.use))
        )

    def answer(self, play: Play, question: Question, options: tuple[str, ...]) -> str:
        return "spend" if "spend" in options else options[0]
