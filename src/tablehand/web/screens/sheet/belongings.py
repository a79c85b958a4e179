"""Items and money on a sheet and in the party's stash, and handing them over."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Number
from tablehand.core.model.effects import Item, numbers_in_words
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.core.rules.belongings import stash_name
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.verb_forms import Input, inputs_for, read_form

_OWN_BUTTONS = ("worn", "remove")


def item_words(item: Item) -> str:
    parts = numbers_in_words(item.numbers)
    parts += [f"weighs {item.weight:g}"] if item.weight else []
    parts += [f"worth {item.price}"] if item.price else []
    return ", ".join(parts)


def item_line(holder: str, name: str, item: Item) -> Line:
    """The line from which its form is filled in."""
    return line("item", holder, name, **{key: value for key, value in item.keys().items() if value})


class Thing(Struct, frozen=True):
    name: str
    n: int = 1
    detail: str = ""
    worn: bool = False
    wear: Line | None = None
    """Puts it on or takes it off, if it has numbers that would then count."""


class Holder(Struct, frozen=True):
    """A character's belongings, or the stash as seen from their sheet."""

    name: str
    """As a line spells it."""
    held: Any
    stash: bool
    writable: bool
    """Whether this viewer may add to it from nowhere. Anyone may give and take."""
    equipment: tuple[str, ...] = ()
    """What else the game lets them hand over."""

    @property
    def things(self) -> list[Thing]:
        held = self.held
        things = [self._item(name, item) for name, item in held.items.items()]
        things += [Thing(name, n) for name, n in Counter(held.gear).items()]
        things += [Thing(name) for name in self.equipment if name not in held.gear]
        # A character's weapons have their own part of the sheet.
        weapons = held.weapons if self.stash else ()
        return things + [Thing(name) for name in weapons if name not in held.items]

    @property
    def weight(self) -> str:
        total = sum(item.weight * item.n for item in self.held.items.values())
        return f"{total:g}" if total else ""

    def _item(self, name: str, item: Item) -> Thing:
        wearable = (item.numbers or item.worn) and not self.stash
        wear = line("item", self.name, name, worn=not item.worn) if wearable else None
        return Thing(name, item.n, item_words(item), worn=item.worn, wear=wear)


def holders(page: Page, character: Any) -> list[Holder]:
    """Their own, and a hero's share in the party's."""
    equipment = tuple(page.game.equipment(page.play, character))
    own = Holder(character.name, character, stash=False, writable=True, equipment=equipment)
    return [own] if character.npc else [own, _stash(page)]


def _stash(page: Page) -> Holder:
    held = page.play.table.stash
    return Holder(stash_name(page.play), held, stash=True, writable=page.viewer.is_gm)


def _context(page: Page) -> dict[str, Any]:
    """Who is looking, at whose belongings, and to whom they could go."""
    character = page.own_character(page.ui.get("who", ""))
    stash = _stash(page)
    holder = stash if page.ui.get("stash") else holders(page, character)[0]
    others = [one for one in page.view.seen() if one.name != holder.name]
    if holder.stash:
        others = [one for one in others if page.viewer.runs(one)]
    return {
        "who": character.name,
        "holder": holder,
        "heroes": [one.name for one in others if not one.npc],
        "npcs": [one.name for one in others if one.npc],
        "stash": None if holder.stash else stash.name,
    }


def _item_inputs(page: Page, holder: Holder, name: str, item: Item) -> list[Input]:
    rows = inputs_for(page, item_line(holder.name, name, item))[2:]
    return [row for row in rows if row.field.key not in _OWN_BUTTONS]


def dialog(page: Page) -> str:
    context = _context(page)
    holder = context["holder"]
    name = page.ui.get("name", "")
    weapons = [Thing(weapon) for weapon in getattr(holder.held, "weapons", ())]
    thing = next((one for one in holder.things + weapons if one.name == name), None)
    if thing is None:
        raise Refusal("stale", "That is no longer there. Look at the sheet again.")
    item = holder.held.items.get(name) if holder.writable else None
    return page.render(
        "sheet/dialogs/belonging.html",
        context
        | {
            "thing": thing,
            "rows": _item_inputs(page, holder, name, item) if item else [],
            "is_gear": not holder.stash and name in holder.held.gear,
        },
    )


def new_item_dialog(page: Page) -> str:
    context = _context(page)
    count, *rows = _item_inputs(page, context["holder"], "", Item())
    count = replace(count, field=replace(count.field, about=About(label="How many")))
    return page.render("sheet/dialogs/new-item.html", context | {"count": count, "rows": rows})


def add_item(page: Page, values: Values) -> Outcome:
    """More of something that is already held join its stack."""
    given = read_form(page, values)
    if len(given.words) < 2:
        raise Refusal("syntax", "It needs a name. Type one.")
    holder, name = given.words
    stash = _stash(page)
    items = (stash.held if holder == stash.name else page.own_character(holder)).items
    held = find(name, items)
    n = Number(1).read(given.option("n") or "1", "How many")
    return Outcome([given.having({"n": str(n + items[held].n if held else n)})])


def money_dialog(page: Page) -> str:
    return page.render("sheet/dialogs/money.html", _context(page))


def move_money(page: Page, values: Values) -> Outcome:
    holder = first(values, "holder")
    amount = Number(1).read(first(values, "amount"), "The amount")
    if to := first(values, "to"):
        return Outcome([line("give", holder, to, money=amount)])
    return Outcome([line("pay", holder, str(-amount if first(values, "spend") else amount))])
