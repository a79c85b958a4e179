"""What a character can do with a tap, and how likely each thing is to be wanted now."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Controls, Section
from tablehand.core.rules.fights import company
from tablehand.games.five_by_five.combat.attacks import attack_traits
from tablehand.games.five_by_five.model.character import STYLES, Character, Play
from tablehand.games.five_by_five.model.dice import LEGENDARY
from tablehand.games.five_by_five.rolls.challenges import open_challenges
from tablehand.games.five_by_five.rolls.rolling import OTHER

_ABOVE_ANY_ATTACK = LEGENDARY + 2
"""An attack is as likely as its rank, and one more."""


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
        scene=tuple(_attempts(play, character)),
    )


def _attacks(play: Play, character: Character, target: str) -> Iterator[Button]:
    traits: list[str | None] = [*attack_traits(play, character)]
    if not character.best("attack"):
        traits.append(None)  # Anyone can attack, at Unskilled.
    for trait in traits:
        points = play.rules.spell_cost if trait in character.bound_to("magic") else None
        attack = line("attack", character.name, target, trait=trait, mp=points)
        # An Area Attack must be told who else is caught in it.
        ask = character.style == "area"
        likely = character.rank(trait) + 1
        yield Button(trait or "Attack", attack, ask=ask, likely=likely, kind="Attacks")


def _best_task(character: Character) -> str:
    """The trait on which a roll card opens. Magic costs points, so it is left to be chosen."""
    return max(character.bound_to("task"), key=character.rank, default=OTHER)


def _attempts(play: Play, character: Character) -> Iterator[Button]:
    if character.npc or character.down or play.table.round:
        return
    for challenge in open_challenges(play, character):
        attempt = line("roll", character.name, _best_task(character), challenge=challenge)
        yield Button(challenge, attempt, ask=True, likely=_ABOVE_ANY_ATTACK, kind="Challenges")


def _help(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    best = _best_task(character)
    if allies := others(play, character, hostile=False):
        yield Button("Assist", line("roll", name, best, assist=allies[0]), ask=True)
    if wounded := patients(play, character):
        yield Button("First aid", line("roll", name, best, heal=wounded[0]), ask=True)


def others(play: Play, character: Character, *, hostile: bool) -> list[str]:
    """Their foes, or else their allies, who are standing in the fight or the scene."""
    standing = (one for one in company(play, character.name) if not one.down)
    return [one.name for one in standing if (one.npc != character.npc) == hostile]


def patients(play: Play, character: Character) -> list[str]:
    return [
        name
        for name, one in play.characters.items()
        if one.npc == character.npc and play.sees(name) and one.wounds and not one.treated
    ]
