"""How characters fight in a simulation."""

from collections.abc import Iterator

from tablehand.core.model import tactics
from tablehand.core.model.steps import Question, Step
from tablehand.games.five_by_five.combat.attacks import Attack
from tablehand.games.five_by_five.model.character import Character, Play

_AREA_TARGETS = 3


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Heroes attack the most wounded foe, and foes a hero at random, each in the style on "
        f"their sheet; an Area Attack catches up to {_AREA_TARGETS}. Magic is used, at its usual "
        "cost, while it outranks the attack trait. Karma is spent whenever it is enough, and "
        "Defend is left on its default: when it is free, or the hit would put them down."
    )

    def standing(self, character: Character) -> bool:
        return not character.down

    def turn(self, play: Play) -> Iterator[Step]:
        actor = play.characters.get(play.table.turn or "")
        if actor is None or actor.down or actor.action_spent:
            return
        enemies = [play.characters[name] for name in (self.party if actor.npc else self.foes)]
        enemies = [enemy for enemy in enemies if not enemy.down]
        if actor.npc:
            self.random.shuffle(enemies)
        else:
            enemies.sort(key=lambda enemy: enemy.max_wounds - enemy.wounds)
        target, *others = (enemy.name for enemy in enemies)
        spell = actor.best("magic") if actor.mp >= play.rules.spell_cost else None
        trait = spell if actor.rank(spell) > actor.rank(actor.best("attack")) else None
        also = tuple(others[: _AREA_TARGETS - 1]) if actor.style == "area" else ()
        yield Attack(actor.name, target, trait, also=also)

    def answer(self, play: Play, question: Question, options: tuple[str, ...]) -> str:
        return "spend" if "spend" in options else options[0]
