"""Items and money: having them, and handing them to another character or the party's stash."""

import re
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import NUMBER_LIMIT, Characters, Name, Number, Text
from tablehand.core.model.effects import Item, stack_of
from tablehand.core.model.state import omitting
from tablehand.core.model.verbs import Verb, added_options
from tablehand.core.names import find, listed, look_up, unused_name
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

ITEM_LIMIT = 500
STASH = "=stash"
"""The stash as a holder. No character's name can hold "=", so none is mistaken for it."""

_P = TypeVar("_P", bound=AnyPlay, contravariant=True)
_DECIMAL = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


class _HolderName(Name, frozen=True):
    """A character, or a name for the stash that no character has."""

    also: tuple[str, ...] = ("Stash", "Party")

    def look_up(self, play: Characters, texts: list[str]) -> str:
        name: str = super().look_up(play, texts)
        return name if name in play.characters and play.sees(name) else STASH


class _Weight(Text, frozen=True):
    def read(self, text: str, key: str) -> Any:
        if not _DECIMAL.fullmatch(text.strip()):
            raise Refusal("bad_value", f'{key} cannot be "{text}". Use a number such as 3 or 0.5.')
        if float(text) > NUMBER_LIMIT:
            raise Refusal("too_large", f"{key} is past {NUMBER_LIMIT:,}. Use a smaller number.")
        return round(float(text), 3)


Holder = Annotated[str, _HolderName()]


def stash_name(play: AnyPlay) -> str:
    """What a line must call the stash at this table."""
    names = _HolderName().also
    seen = [name for name in play.characters if play.sees(name)]
    return next((name for name in names if not find(name, seen)), names[0])


def _held_by(play: AnyPlay, holder: str) -> Any:
    """A character or the stash, which have their belongings in fields of the same names."""
    return play.table.stash if holder == STASH else play.characters[holder]


def _store(play: AnyPlay, holder: str, **fields: Any) -> None:
    changed = replace(_held_by(play, holder), **fields)
    if holder == STASH:
        play.change_table(stash=changed)
    else:
        play.store(changed)


def _called(holder: str, *, opening: bool = False) -> str:
    if holder != STASH:
        return holder
    return "The stash" if opening else "the stash"


def _in_party(play: AnyPlay, holder: str) -> bool:
    return holder == STASH or not play.characters[holder].npc


def _put_item(play: AnyPlay, holder: str, name: str, item: Item) -> None:
    """A stack of none is no longer held."""
    items = _held_by(play, holder).items
    if item.n > NUMBER_LIMIT:
        raise Refusal("too_large", f"No one holds more than {NUMBER_LIMIT:,} of a thing.")
    if name not in items and len(items) >= ITEM_LIMIT:
        raise Refusal("too_large", f"No one holds more than {ITEM_LIMIT} items. Remove some.")
    _store(play, holder, items=items | {name: item} if item.n else omitting(name, items))


def _add_money(play: AnyPlay, holder: str, amount: int) -> None:
    money = _held_by(play, holder).money
    if money + amount < 0:
        who = _called(holder, opening=True)
        raise Refusal("cannot_afford", f"{who} has only {money}. Use a smaller sum.")
    if money + amount > NUMBER_LIMIT:
        raise Refusal("too_large", f"No one holds more than {NUMBER_LIMIT:,}. Use a smaller sum.")
    _store(play, holder, money=money + amount)


def _items(play: AnyPlay, character: Any) -> list[str]:
    return list(character.items) if character else []


class SetItem(Verb[_P], frozen=True, kw_only=True):
    """Add a belonging, or change the keys given of one that is held."""

    # A game's subclass declares its numbers as further options, each an `Amount`.

    verb = "item"
    title = "Add or change an item"
    words = ("holder", "item")
    by = "actor"

    holder: Holder
    item: Annotated[str, Text(_items)]
    n: Annotated[int | None, Number(0), About("How many they now have.", "How many")] = None
    weight: Annotated[float | None, _Weight(), About("Of one.")] = None
    price: Annotated[int | None, Number(0), About("Of one.")] = None
    worn: Annotated[bool | None, About("Its numbers count while it is worn.")] = None
    remove: Annotated[bool, About("Take it off the sheet.")] = False

    def resolve(self, play: _P) -> None:
        items = _held_by(play, self.holder).items
        who = _called(self.holder, opening=True)
        if self.remove or self.n == 0:
            name = look_up("item", self.item, items)
            _store(play, self.holder, items=omitting(name, items))
            play.tell_numbers(f"{who} no longer has {name}.", self.holder)
            return
        if self.worn and self.holder == STASH:
            raise Refusal("bad_value", "Nothing in the stash is worn. Give it to someone first.")
        name = find(self.item, items) or self.item
        item = self._changed(items.get(name) or self.new_item(play))
        _put_item(play, self.holder, name, item)
        aside = f": {item.remarks()}" if item.remarks() else ""
        gained = name not in items or item.n > items[name].n
        play.tell_numbers(
            f"{who} has {stack_of(name, item.n)}{aside}.",
            self.holder,
            story="loot" if gained and _in_party(play, self.holder) else None,
        )

    def new_item(self, play: _P) -> Item:
        """What an item of this name starts as, before the line's keys."""
        return Item()

    def _changed(self, item: Item) -> Item:
        own = {"n": self.n, "weight": self.weight, "price": self.price, "worn": self.worn}
        given = {key: value for key, value in own.items() if value is not None}
        numbers = item.numbers | added_options(self, SetItem)
        return replace(item, numbers={key: n for key, n in numbers.items() if n}, **given)


class Pay(Verb, frozen=True):
    """Add money, or with a negative number take it."""

    verb = "pay"
    title = "Add or take money"
    words = ("holder", "amount")
    by = "actor"

    holder: Holder
    amount: int

    def resolve(self, play: AnyPlay) -> None:
        _add_money(play, self.holder, self.amount)
        who = _called(self.holder, opening=True)
        change = f"{'pays' if self.amount < 0 else 'gains'} {abs(self.amount)}"
        money = _held_by(play, self.holder).money
        play.tell_numbers(
            f"{who} {change}, and has {money}.",
            self.holder,
            story="loot" if self.amount > 0 and _in_party(play, self.holder) else None,
        )


def _weapons(held: Any) -> dict[str, Any]:
    """A game whose characters have named weapons keeps them in `weapons`."""
    weapons: dict[str, Any] = getattr(held, "weapons", {})
    return weapons


def _belongings(play: AnyPlay, character: Any) -> list[str]:
    held = character or play.table.stash
    equipment = play.game.equipment(play, held)
    return list(dict.fromkeys((*held.gear, *held.items, *_weapons(held), *equipment)))


class Give(Verb, frozen=True):
    """Hand gear, an item, a weapon or money to another character, or to or from the Stash."""

    verb = "give"
    title = "Hand over"
    words = ("giver", "to")
    by = "actor"

    giver: Holder
    to: Holder
    item: Annotated[str | None, Text(_belongings), About("Something that the giver has.")] = None
    money: Annotated[int, Number(0), About("How much money.")] = 0
    n: Annotated[int | None, Number(1), About("How many, if not all.", "How many")] = None

    @classmethod
    def offered(cls, play: AnyPlay, character: Any) -> bool:
        return bool(_belongings(play, character) or (character or play.table.stash).money)

    def subjects(self) -> tuple[str, ...]:
        """A player may take from the stash for their own hero."""
        return (self.to if self.giver == STASH else self.giver,)

    def resolve(self, play: AnyPlay) -> None:
        if self.giver == self.to or not (self.item or self.money):
            raise Refusal("bad_value", "Name another character, and an item= or money= to give.")
        if self.n and not self.item:
            raise Refusal("bad_value", "n= counts an item. Add item=, or leave it out.")
        given = [self._hand_over(play, self.item)] if self.item else []
        if self.money:
            _add_money(play, self.giver, -self.money)
            _add_money(play, self.to, self.money)
            given.append(f"{self.money} in money")
        if self.giver == STASH:
            text = f"{self.to} takes {listed(given)} from the stash."
        else:
            text = f"{self.giver} gives {_called(self.to)} {listed(given)}."
        won = _in_party(play, self.to) and not _in_party(play, self.giver)
        play.tell(text, self.giver, self.to, story="loot" if won else None)

    def _hand_over(self, play: AnyPlay, typed: str) -> str:
        """A name may be gear, an item and a weapon at once. An item goes with its weapon."""
        giver = _held_by(play, self.giver)
        name = look_up("item", typed, _belongings(play, giver))
        if held := list(play.game.equipment(play, giver)).count(name):
            n = self._count(name, held=held) or 1
            for _ in range(n):
                play.game.hand_over(play, name, self.giver, self.to)
            return stack_of(name, n)
        if name in giver.gear:
            return self._gear(play, name)
        weapon = find(name, _weapons(giver))
        if name not in giver.items:
            self._count(name, held=1)
            self._weapon(play, name, stacked=False, keep=False)
            return name
        n = self._count(name, held=giver.items[name].n) or giver.items[name].n
        self._item(play, name, n)
        if weapon:
            self._weapon(play, weapon, stacked=True, keep=n < giver.items[name].n)
        return stack_of(name, n)

    def _count(self, name: str, *, held: int) -> int | None:
        if self.n and self.n > held:
            who = _called(self.giver, opening=True)
            raise Refusal("cannot_afford", f"{who} has only {held} of {name}. Give fewer.")
        return self.n

    def _gear(self, play: AnyPlay, name: str) -> str:
        """Gear is a plain list, of which one entry goes unless `n` asks for more."""
        left = list(_held_by(play, self.giver).gear)
        n = self._count(name, held=left.count(name)) or 1
        for _ in range(n):
            left.remove(name)
        _store(play, self.giver, gear=tuple(left))
        _store(play, self.to, gear=(*_held_by(play, self.to).gear, *[name] * n))
        return stack_of(name, n)

    def _item(self, play: AnyPlay, name: str, n: int) -> None:
        """It joins a stack of the same name, unless their numbers differ."""
        item = _held_by(play, self.giver).items[name]
        _put_item(play, self.giver, name, replace(item, n=item.n - n))
        theirs = _held_by(play, self.to).items
        own = find(name, theirs)
        if own is None or theirs[own].numbers != item.numbers:
            _put_item(play, self.to, unused_name(name, theirs), replace(item, n=n, worn=False))
            return
        stack = theirs[own]
        weight = stack.weight or item.weight
        price = stack.price or item.price
        _put_item(play, self.to, own, replace(stack, n=stack.n + n, weight=weight, price=price))

    def _weapon(self, play: AnyPlay, name: str, *, stacked: bool, keep: bool) -> None:
        """A second of one name is numbered, unless a stack of items counts them."""
        weapons = _held_by(play, self.giver).weapons
        theirs = _held_by(play, self.to).weapons
        if not (stacked and theirs.get(find(name, theirs)) == weapons[name]):
            _store(play, self.to, weapons=theirs | {unused_name(name, theirs): weapons[name]})
        if not keep:
            _store(play, self.giver, weapons=omitting(name, weapons))
