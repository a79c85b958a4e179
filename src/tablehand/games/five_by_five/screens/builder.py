"""The sheet on a screen: five slots for traits of the player's own invention, and a Trouble."""

from collections.abc import Iterator

from msgspec import Struct

from tablehand.core.layouts.builder import ADVANCE, GEAR, Chapter, Option, Own, Panel, Plain, Steps
from tablehand.games.five_by_five.model.character import GRADES, USES, Character, Play, Use
from tablehand.games.five_by_five.model.dice import NOVICE, RANKS, TARGET_NUMBERS
from tablehand.games.five_by_five.sheet.advancement import balance
from tablehand.games.five_by_five.sheet.creation import STARTING_RANKS

TRAITS = "Traits"
_EXAMPLES = ("Smuggler", "Fencing", "Quick Feet", "Old Maps", "Singing")


class Slot(Struct, frozen=True):
    rank: int
    name: str = ""
    use: Use = "task"
    example: str = "Another trait"


def _slots(character: Character, *, new_hero: bool) -> list[Slot]:
    held = [Slot(trait.rank, name, trait.use) for name, trait in character.traits.items()]
    if not new_hero:
        return [*held, Slot(NOVICE)]
    ranks = {slot.rank for slot in held}
    empty = zip(STARTING_RANKS, _EXAMPLES, strict=True)
    held += [Slot(rank, example=f"Such as {name}") for rank, name in empty if rank not in ranks]
    return sorted(held, key=lambda slot: -slot.rank)


def _grade(key: str, chosen: int) -> Steps:
    options = tuple(Option(str(n), grade.capitalize()) for n, grade in enumerate(GRADES))
    return Steps(key, key.capitalize(), options, str(chosen))


def chapters(play: Play, character: Character) -> Iterator[Chapter]:
    new_hero = not (character.npc or character.advanced)
    slots = {
        "slots": _slots(character, new_hero=new_hero),
        "ranks": RANKS,
        "target_numbers": TARGET_NUMBERS,
        "uses": USES,
    }
    traits = Panel(
        "Traits",
        (Own("builder.html", slots),),
        "Name what they are good at, in your own words, then say what each is rolled for. "
        "Two dice multiplied succeed at or under the number.",
    )
    trouble = Panel(
        "Trouble", (Plain(("trouble",)),), "Rolling it nearly always fails, and earns Karma."
    )
    yield Chapter(TRAITS, (traits, trouble))
    arms = _grade("weapon", character.weapon), _grade("armor", character.armor)
    yield Chapter(GEAR, (Panel("Arms", (*arms, Plain(("style",)))),))
    xp = Panel(
        "Experience",
        (Plain(("xp",)),),
        "A rank costs its Target Number in XP. A new trait starts at Novice.",
    )
    report = Own("balance.html", balance(play, character))
    yield Chapter(ADVANCE, (xp, Panel("Trait Balance", (report,))))
