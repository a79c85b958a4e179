"""A character's row: what changes in a fight."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Meter, Status
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted
from tablehand.games.pentra.combat.hits import evasion_of
from tablehand.games.pentra.model.character import CONDITIONS, Character, in_words
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.traits import POWER


def status(play: Play, character: Character) -> Status:
    name = character.name
    known = play.knows_numbers(character.name)
    roll = play.table.initiative.get(name) if known and name in play.table.order else None
    initiative = f"{roll.roll}\n{counted(roll.actions, 'action')}" if roll else ""
    wound = Button("Wound", line("hurt", name, "1"), "1, through armor")
    return Status(
        tuple(_meters(play, character)) if known else (),
        tuple(_badges(play, character, known=known)),
        initiative=initiative,
        gm_buttons=() if character.dead else (wound,),
        epithet=character.origin or "",
        abilities=(*character.talents, *character.hindrances),
    )


def conditions(character: Character) -> Iterator[Button]:
    for condition in CONDITIONS:
        if condition not in character.conditions:
            yield Button(in_words(condition), line("set", character.name, **{condition: True}))


def _meters(play: Play, character: Character) -> Iterator[Meter]:
    hero = not character.npc
    evasion = evasion_of(character)
    yield Meter(
        label="Health", value=character.health, key="health", most=character.max_health, look="bar"
    )
    if hero or character.edge:
        yield Meter(label="Edge", value=character.edge, key="edge", look="coins")
    yield Meter("Evasion", evasion, "evasion" if evasion == character.evasion else "")
    if character.armor:
        yield Meter(f"Armor {character.armor}", character.armor_die, "armor_die", look="die")
    if play.rules.power and (character.rank(POWER) or character.drain != character.max_drain):
        yield Meter("Drain", character.drain, "drain", look="die")
    if hero:
        yield Meter("Death", character.death, "death", look="die")
        yield Meter("Resource", character.resource, "resource", look="die")
    for kit, die in character.kits.items():
        yield Meter(kit, die, look="die")
    if character.karma:
        yield Meter("Karma", character.karma, "karma")


def _badges(play: Play, character: Character, *, known: bool) -> Iterator[Badge]:
    if not character.up:
        yield Badge(character.state.capitalize())
    if known and character.down:
        yield Badge(f"Down {counted(character.down, 'turn')}", audience=Audience.NUMBERS)
    if known and (ahead := play.table.ahead.get(character.name)):
        yield Badge(f"Next Initiative {ahead.roll}", "plain", audience=Audience.NUMBERS)
    for condition in character.conditions:
        yield Badge(in_words(condition), clear=line("set", character.name, **{condition: False}))
