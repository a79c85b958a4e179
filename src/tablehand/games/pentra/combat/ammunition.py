"""Ammunition (our reading): its die is checked once after a fight, not after each shot."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.games.pentra.model.character import Weapon
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import AMMO, stocked


def note_shot(play: Play, name: str, weapon: Weapon) -> None:
    if play.narrate and weapon.range != "melee" and name not in play.table.fired:
        play.change_table(fired=(*play.table.fired, name))


def ammunition_due(play: Play) -> Iterator[Prompt]:
    """It is only offered, and the offer lapses when the next fight begins."""
    for name in play.table.fired:
        hero = play.characters[name]
        kit = stocked(hero, AMMO)
        if kit and not (hero.npc or hero.dead) and play.sees(name):
            check = Button(f"Check {kit}", line("use", name, kit), hero.kits[kit])
            yield Prompt(f"{name} has been shooting.", (check,), name)
