"""Handing over a kit or a suit of armor, each with its die."""

from msgspec.structs import replace

from tablehand.core.model.state import Stash, omitting
from tablehand.core.names import find, unused_name
from tablehand.core.rules.belongings import STASH
from tablehand.games.pentra.model.character import Character, Weapon
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import Size
from tablehand.games.pentra.model.gear import stocked, suit_die, with_suit, without_item
from tablehand.games.pentra.model.pack import ArmorItem


def equipment(play: Play, held: Character | Stash[Weapon]) -> list[str]:
    kits = _kits(play, held)
    suits = play.content.items_of(ArmorItem)
    return [*(name for name in held.gear if name in suits and name not in kits), *kits]


def _kits(play: Play, held: Character | Stash[Weapon]) -> list[str]:
    if isinstance(held, Stash):
        return [name for name, dice in play.table.stashed_kits.items() for _ in dice]
    # A name that is also that of another belonging means the other.
    others = (*held.gear, *held.items, *held.weapons)
    return [name for name in held.kits if not find(name, others)]


def hand_over(play: Play, name: str, giver: str, to: str) -> None:
    if name in _kits(play, play.table.stash if giver == STASH else play.characters[giver]):
        _put_kit(play, name, _take_kit(play, name, giver), to)
    else:
        _put_suit(play, name, _take_suit(play, name, giver), to)


def _take_kit(play: Play, name: str, giver: str) -> Size:
    """Of several in the stash, the one that has been there longest."""
    if giver != STASH:
        kits = play.characters[giver].kits
        play.change(giver, kits=omitting(name, kits))
        return kits[name]
    stashed = play.table.stashed_kits
    die, *left = stashed[name]
    _unlist(play, name)
    play.change_table(stashed_kits=omitting(name, stashed) | ({name: tuple(left)} if left else {}))
    return die


def _put_kit(play: Play, name: str, die: Size, to: str) -> None:
    """On a sheet it takes the place of an Empty one of its name, and is numbered beside another."""
    if to == STASH:
        stashed = play.table.stashed_kits
        _list(play, name)
        play.change_table(stashed_kits=stashed | {name: (*stashed.get(name, ()), die)})
        return
    taker = play.characters[to]
    own = unused_name(name, taker.kits) if stocked(taker, name) else find(name, taker.kits) or name
    play.change(to, kits=taker.kits | {own: die})


def _take_suit(play: Play, name: str, giver: str) -> Size | None:
    """Returns its Armor Die, if that is known."""
    if giver != STASH:
        character = play.characters[giver]
        play.store(without_item(character, name, play.content))
        return suit_die(character, name, play.content)
    dice = play.table.stashed_armor
    _unlist(play, name)
    if name not in play.table.stash.gear:
        play.change_table(stashed_armor=omitting(name, dice))
    return dice.get(name)


def _put_suit(play: Play, name: str, die: Size | None, to: str) -> None:
    if to == STASH:
        _list(play, name)
        play.change_table(stashed_armor=play.table.stashed_armor | ({name: die} if die else {}))
    else:
        taker = play.characters[to]
        play.store(with_suit(taker, name, play.content, die or taker.durability))


def _list(play: Play, name: str) -> None:
    stash = play.table.stash
    play.change_table(stash=replace(stash, gear=(*stash.gear, name)))


def _unlist(play: Play, name: str) -> None:
    stash = play.table.stash
    gear = list(stash.gear)
    gear.remove(name)
    play.change_table(stash=replace(stash, gear=tuple(gear)))
