"""How each command is presented as a move and on its roll card."""

from tablehand.core.layouts.controls import Card, Control, Value, values
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find
from tablehand.games.five_by_five.combat.attacks import Attack
from tablehand.games.five_by_five.model.character import FABLED, GRADES, Play
from tablehand.games.five_by_five.rolls.acting import task_traits
from tablehand.games.five_by_five.rolls.rolling import ALL_OTHER_TASKS, OTHER
from tablehand.games.five_by_five.rolls.verbs import RollTask
from tablehand.games.five_by_five.screens.moves import others, patients
from tablehand.games.five_by_five.screens.wording import rank_in_words


def card(play: Play, verb: Verb[Play]) -> Card:
    match verb:
        case Attack():
            return _attack(play, verb)
        case RollTask():
            return _task(play, verb)
    return Card()


def _attack(play: Play, attack: Attack) -> Card:
    attacker = play.characters[attack.actor]
    trait = find(attack.trait, attacker.traits) if attack.trait else attacker.best("attack")
    foes = others(play, attacker, hostile=True)
    style = attack.style or attacker.style
    magic = trait in attacker.bound_to("magic")
    controls = [Control("target", values(foes), "At")]
    if style in ("dual", "area"):
        more = values(foe for foe in foes if foe != attack.target or foe in attack.also)
        controls.append(Control("also", more, many=style == "area"))
    if magic:
        # The points paid stand in for a weapon of that grade.
        points = range(1, min(attacker.mp, FABLED) + 1)
        controls.append(Control("mp", tuple(Value(str(n), detail=GRADES[n]) for n in points)))
    return Card(
        title=trait or "Attack",
        icon="zap" if magic else "sword",
        detail=rank_in_words(attacker, trait),
        controls=tuple(controls),
        omits=("trait", "style", "also", "mp"),
    )


def _task(play: Play, task: RollTask) -> Card:
    character = play.characters[task.actor]
    trait = find(task.trait, task_traits(character))
    # No one assists with their Trouble.
    usable = character.bound_to("task", "magic") if task.assist else task_traits(character)
    controls = [Control("trait", (*values(usable), Value(OTHER, ALL_OTHER_TASKS)))]
    if task.assist:
        controls.append(Control("assist", values(others(play, character, hostile=False))))
    if task.heal:
        controls.append(Control("heal", values(patients(play, character))))
    return Card(
        title=trait or ALL_OTHER_TASKS,
        icon="handshake" if task.assist else "heart-pulse" if task.heal else "dices",
        detail=rank_in_words(character, trait),
        action="Roll",
        controls=tuple(controls),
        omits=() if trait in character.bound_to("magic") else ("mp",),
    )
