"""A character's row: what changes in a fight."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Meter, Status
from tablehand.core.model.facts import Audience, Tone
from tablehand.core.names import signed
from tablehand.games.five_by_five.model.character import STYLES, Character
from tablehand.games.five_by_five.model.dice import RANKS

_FLAGS = {"shaken": "Shaken", "defended": "Defended", "action_spent": "Loses a turn"}


def status(character: Character) -> Status:
    best = max(character.traits, key=character.rank, default=None)
    return Status(
        tuple(_meters(character)),
        tuple(_badges(character)),
        epithet=f"{RANKS[character.rank(best)]} {best}" if best else "",
        abilities=(f"Trouble: {character.trouble}",) if character.trouble else (),
    )


def conditions(character: Character) -> Iterator[Button]:
    for key, label in _FLAGS.items():
        if not getattr(character, key):
            yield Button(label, line("set", character.name, **{key: True}))


def _meters(character: Character) -> Iterator[Meter]:
    yield Meter("Wounds", character.wounds, "wounds", most=character.max_wounds, look="pips")
    if character.karma or not character.npc:
        yield Meter("Karma", character.karma, "karma", look="coins")
    if character.max_mp:
        yield Meter("Magic Points", character.mp, "mp", most=character.max_mp, look="bar")


def _badges(character: Character) -> Iterator[Badge]:
    name = character.name
    if character.down:
        yield Badge("Down")
    elif character.wounds and character.npc:
        yield Badge("Wounded")
    for key, label in _FLAGS.items():
        if getattr(character, key):
            tone: Tone = "bad" if key == "shaken" else "plain"
            yield Badge(label, tone, clear=line("set", name, **{key: False}))
    if character.style != "plain":
        yield Badge(STYLES[character.style], "plain")
    if character.help:
        label = f"Assisted {signed(character.help)}"
        yield Badge(label, "plain", clear=line("set", name, help=0), audience=Audience.NUMBERS)
