"""What a character can do with a tap, and how each command is presented on its roll card."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Card, Control, Controls, Section, Value, values
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find
from tablehand.core.rules.fights import company
from tablehand.games.five_by_five.combat.attacks import Attack, attack_traits
from tablehand.games.five_by_five.model.character import STYLES, Character, Play
from tablehand.games.five_by_five.rolls.verbs import RollTask, task_traits
from tablehand.games.five_by_five.screens.controls import rank_in_words

_WEAPONS = ("light", "medium", "heavy", "fabled")
"""The weapon that a spell stands in for, by the Magic Points paid."""


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    name = character.name
    styles = tuple(
        Button(label, line("set", name, style=style), chosen=style == character.style)
        for style, label in STYLES.items()
    )
    return Controls(
        attacks=tuple(_attacks(play, character, target.name)) if target else (),
        actions=tuple(_help(play, character)),
        stances=(Section("Combat Style", styles),) if target or play.table.round else (),
    )


def _attacks(play: Play, character: Character, target: str) -> Iterator[Button]:
    traits: list[str | None] = [*attack_traits(play, character)]
    traits += [] if character.best("attack") else [None]
    for trait in traits:
        points = play.rules.spell_cost if _is_magic(character, trait) else None
        attack = line("attack", character.name, target, trait=trait, mp=points)
        # An Area Attack must be told who else is caught in it.
        ask = character.style == "area"
        likely = character.rank(trait) + 1
        yield Button(trait or "Attack", attack, ask=ask, likely=likely, kind="Attacks")


def _help(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    tasks = [trait for trait in task_traits(character) if trait != character.trouble]
    best = max(tasks, key=character.rank, default="other")
    if allies := _others(play, character, hostile=False):
        yield Button("Assist", line("roll", name, best, assist=allies[0]), ask=True)
    if patients := _patients(play, character):
        yield Button("First aid", line("roll", name, best, heal=patients[0]), ask=True)


def _others(play: Play, character: Character, *, hostile: bool) -> list[str]:
    """Their foes, or else their allies, who are standing in the fight or the scene."""
    others = company(play, character.name)
    return [one.name for one in others if not one.down and (one.npc != character.npc) == hostile]


def _patients(play: Play, character: Character) -> list[str]:
    return [
        name
        for name, one in play.characters.items()
        if one.npc == character.npc and play.sees(name) and one.wounds and not one.treated
    ]


def card(play: Play, verb: Verb[Play]) -> Card:
    match verb:
        case Attack():
            return _attack(play, verb)
        case RollTask():
            return _task(play, verb)
    return Card()


def _is_magic(character: Character, trait: str | None) -> bool:
    return trait in character.traits and character.traits[trait].use == "magic"


def _attack(play: Play, attack: Attack) -> Card:
    attacker = play.characters[attack.actor]
    trait = find(attack.trait, attacker.traits) if attack.trait else attacker.best("attack")
    foes = _others(play, attacker, hostile=True)
    style = attack.style or attacker.style
    magic = _is_magic(attacker, trait)
    controls = [Control("target", values(foes), "At")]
    if style in ("dual", "area"):
        more = values(foe for foe in foes if foe != attack.target or foe in attack.also)
        controls.append(Control("also", more, many=style == "area"))
    if magic:
        weapons = enumerate(_WEAPONS[: attacker.mp], 1)
        controls.append(Control("mp", tuple(Value(str(n), detail=like) for n, like in weapons)))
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
    controls = [Control("trait", values(task_traits(character)))]
    if _is_magic(character, trait):
        controls.append(Control("mp"))
    if task.assist:
        controls.insert(0, Control("assist", values(_others(play, character, hostile=False))))
    if task.heal:
        controls.insert(0, Control("heal", values(_patients(play, character))))
    return Card(
        title=trait or "All Other Tasks",
        icon="handshake" if task.assist else "heart-pulse" if task.heal else "dices",
        detail=rank_in_words(character, trait),
        action="Roll",
        controls=tuple(controls),
        omits=("mp",),
    )
