"""What a character can buy from the setting, and what they have to sell."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.profile import Shelf, Ware
from tablehand.core.names import find
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import spoken
from tablehand.games.pentra.model.gear import owned
from tablehand.games.pentra.screens.wording import item_detail
from tablehand.games.pentra.sheet.resources import Price, read_price


def shop(play: Play, character: Character) -> Iterator[Shelf]:
    name = character.name
    items = play.content.items
    # A sheet holds one weapon of a name, so a second would be paid for and change nothing.
    for_sale = {title: item for title, item in items.items() if not find(title, character.weapons)}

    def ware(verb: str, item: str, price: Price) -> Ware:
        worth = "no reward" if price.die == "empty" else str(price)
        return Ware(item, item_detail(items[item]), worth, line(verb, name, item))

    yield Shelf(
        "Buy",
        f"Their Resource Die is {spoken(character.resource)}. It buys anything priced no higher, "
        "and is then checked.",
        tuple(ware("buy", title, read_price(item.price)) for title, item in for_sale.items()),
        line("buy", name),
    )
    yield Shelf(
        "Sell",
        "A sale is a reward a step below the price, which may raise the Resource Die.",
        tuple(
            ware("sell", title, read_price(items[title].price).as_sold())
            for title in owned(character, play.content)
        ),
        line("sell", name),
    )
