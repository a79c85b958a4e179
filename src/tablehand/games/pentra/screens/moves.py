"""What a character can do with a tap, and how likely each thing is to be wanted now."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Controls
from tablehand.core.rules.fights import company
from tablehand.games.pentra.combat.attacks import range_key, range_modifiers
from tablehand.games.pentra.combat.dying import the_dying
from tablehand.games.pentra.combat.turns import RollAhead
from tablehand.games.pentra.model.character import BANDS, Band, Character, Weapon
from tablehand.games.pentra.model.content import Play, living_heroes
from tablehand.games.pentra.model.gear import weapon_names, wielded
from tablehand.games.pentra.powers.casting import castable
from tablehand.games.pentra.rolls.rolling import ADVANTAGE_COST
from tablehand.games.pentra.scenes.healing import Heal, Repair, needs_healing, needs_repair
from tablehand.games.pentra.screens.controls import rolls
from tablehand.games.pentra.screens.wording import capitalized

# How likely a move is to be wanted now.
_PRESSING = 4
_BEST = 3
_USUAL = 2
_POSSIBLE = 1

_CARE = "First aid"
_KITS = "Kits"


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    attacks = tuple(_attacks(play, character, target)) if target else ()
    casts = tuple(_casts(play, character, target))
    traits = (b for one in rolls(play, character) if not one.folded for b in one.buttons)
    with_edge = _with_edge(character, (*attacks, *casts, *traits))
    actions = (*casts, *_care(play, character), *with_edge, *_own_dice(play, character))
    return Controls(attacks, actions)


def others(play: Play, character: Character, *, hostile: bool) -> list[str]:
    """Their standing foes, or else their living allies, in the fight or the scene."""
    return [
        one.name
        for one in company(play, character.name)
        if (one.npc != character.npc) == hostile and (one.up if hostile else not one.dead)
    ]


def bands_within_reach(weapon: Weapon) -> list[Band]:
    return [band for band in BANDS if range_modifiers(weapon, band) is not None]


def _attacks(play: Play, character: Character, target: Character) -> Iterator[Button]:
    last = character.remembered.get(range_key(target.name))
    for place, name in enumerate(weapon_names(play, character)):
        _, weapon = wielded(play, character, name)
        band = last if last in bands_within_reach(weapon) else weapon.range
        attack = line("attack", character.name, target.name, weapon=name, range=band)
        likely = _BEST if place == 0 else _USUAL if name in character.weapons else 0
        yield Button(capitalized(name), attack, likely=likely, kind="Attacks")


def _casts(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    if not character.up:
        return
    for name, power in castable(play).items():
        if not character.rank(power.skill):
            continue
        own = name in play.content.powers
        aimed = target.name if target and power.hostile else None
        if power.healing:
            aimed = _most_hurt(play, character)
        yield Button(
            name if own else f"Cast with {name}",
            line("cast", character.name, name, target=aimed),
            ask=not aimed and bool(power.hostile or power.healing or not own),
            likely=_BEST if aimed else _POSSIBLE if own else 0,
            kind="Powers",
        )


def _most_hurt(play: Play, character: Character) -> str | None:
    friends = [character, *(play.characters[n] for n in others(play, character, hostile=False))]
    worst = max(friends, key=lambda one: one.max_health - one.health)
    return worst.name if worst.health < worst.max_health else None


def _care(play: Play, character: Character) -> Iterator[Button]:
    if not character.up or character.npc:
        return
    actor = character.name
    heroes = [hero for hero in living_heroes(play) if play.sees(hero.name) and not hero.away]
    for name in the_dying(play):
        stabilize = line("stabilize", actor, name)
        yield Button(f"Stabilize {name}", stabilize, likely=_PRESSING, kind=_CARE)
    likely = _BEST if character.rank(play.content.skill("Medicine")) else 0
    if Heal.offered_to(play, character):
        for hero in filter(needs_healing, heroes):
            heal = line("heal", actor, hero.name)
            yield Button(f"Heal {hero.name}", heal, likely=likely, kind=_CARE)
    if Repair.offered_to(play, character):
        for hero in filter(needs_repair, heroes):
            if hero.armor and hero.armor_die != "empty":
                repair = line("repair", actor, hero.name)
                yield Button(f"Repair {hero.name}'s armor", repair, kind="Repairs")


def _with_edge(character: Character, buttons: Iterable[Button]) -> Iterator[Button]:
    if not character.up or character.edge < ADVANTAGE_COST:
        return
    for button in buttons:
        paid = button.line.having({"edge": "yes"})
        yield replace(button, line=paid, detail="", likely=0, kind="Spend Edge")


def _own_dice(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    if character.dead:
        return
    for kit, die in character.kits.items():
        if die != "empty":
            yield Button(f"Use {kit}", line("use", name, kit), die, kind=_KITS)
        yield Button(f"Refill {kit}", line("kit", name, kit), ask=True, kind=_KITS)
    if not character.npc and RollAhead.offered_to(play, character):
        when = "round" if play.table.round else "fight"
        yield Button(f"Initiative for the next {when}", line("initiative", name))
