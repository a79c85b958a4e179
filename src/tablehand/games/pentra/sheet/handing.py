"""Handing over a kit or a suit of armor, each with its die."""

from msgspec.structs import replace

from tablehand.core.model.state import Stash, omitting
from tablehand.core.names import find, unused_name
from tablehand.core.refusal import Refusal
from tablehand.core.rules.belongings import STASH
from tablehand.games.pentra.model.character import Character, Weapon
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import Size
from tablehand.games.pentra.model.gear import stocked, suit_die, with_suit, without_item
from tablehand.games.pentra.model.pack import ArmorItem


def equipment(play: Play, held: Character | Stash[Weapon]) -> list[str]:
    suits = [name for name in held.gear if name in play.content.items_of(ArmorItem)]
    kits = held.kits if isinstance(held, Character) else {}
    # A name that is also that of another belonging means the other.
    others = (*held.gear, *held.items, *held.weapons)
    return [*suits, *(name for name in kits if not find(name, others))]


def hand_over(play: Play, name: str, giver: str, to: str) -> None:
    if giver != STASH and name not in play.characters[giver].gear:
        _hand_kit(play, name, play.characters[giver], to)
        return
    die = _take_suit(play, name, giver)
    if to == STASH:
        stash = play.table.stash
        dice = play.table.stashed_armor | ({name: die} if die else {})
        play.change_table(stash=replace(stash, gear=(*stash.gear, name)), stashed_armor=dice)
    else:
        taker = play.characters[to]
        play.store(with_suit(taker, name, play.content, die or taker.durability))


def _hand_kit(play: Play, name: str, giver: Character, to: str) -> None:
    """It takes the place of an Empty one of its name, and is numbered beside any other."""
    if to == STASH:
        raise Refusal("bad_value", "The stash holds no kits. Give it to a character.")
    taker = play.characters[to]
    own = unused_name(name, taker.kits) if stocked(taker, name) else find(name, taker.kits) or name
    play.change(giver.name, kits=omitting(name, giver.kits))
    play.change(to, kits=taker.kits | {own: giver.kits[name]})


def _take_suit(play: Play, name: str, giver: str) -> Size | None:
    """Returns its Armor Die, if that is known."""
    if giver == STASH:
        table = play.table
        gear = list(table.stash.gear)
        gear.remove(name)
        dice = table.stashed_armor if name in gear else omitting(name, table.stashed_armor)
        play.change_table(stash=replace(table.stash, gear=tuple(gear)), stashed_armor=dice)
        return table.stashed_armor.get(name)
    character = play.characters[giver]
    play.store(without_item(character, name, play.content))
    return suit_die(character, name, play.content)
