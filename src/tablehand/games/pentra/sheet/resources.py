"""The Resource Die: buying, selling and rewards."""

import re
from typing import Annotated, Any, cast

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text
from tablehand.core.model.facts import Beat
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import find, fold, nearest, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import LADDER, SIDES, Size, spoken, stepped
from tablehand.games.pentra.model.gear import owned, with_item, without_item
from tablehand.games.pentra.model.traits import loosely
from tablehand.games.pentra.rolls.acting import Choice, Personal
from tablehand.games.pentra.rolls.odds import GrowthOdds, UsageOdds
from tablehand.games.pentra.rolls.usage import (
    USUAL_RANGE,
    as_rolled,
    faces_in,
    maximum_check,
    range_words,
    usage_check,
)

_PRICE = re.compile(r"(d4|d6|d8|d10|d12)(?:[x×]([1-6]))?")


class Price(Struct, frozen=True):
    die: Size
    multiplier: int

    def as_sold(self) -> "Price":
        """The selling price: one multiplier less, or at ×1 one die size less."""
        if self.multiplier > 1:
            return Price(self.die, self.multiplier - 1)
        return Price(stepped(self.die, -1), 1)

    def __str__(self) -> str:
        return self.die if self.multiplier == 1 else f"{self.die}×{self.multiplier}"


def read_price(text: str) -> Price:
    match = _PRICE.fullmatch(fold(text).replace(" ", ""))
    if match is None:
        raise Refusal(
            "bad_value", f'"{text}" is no price. Use a die and a multiplier up to 6: d6, or d8x2.'
        )
    return Price(cast(Size, match[1]), int(match[2] or 1))


def _reward(play: Play, name: str, price: Price) -> None:
    rolled = as_rolled(play.characters[name].resource)
    count = USUAL_RANGE if SIDES[price.die] >= SIDES[rolled] else price.multiplier
    _grow_toward(play, name, price.die, count)


def _grow_toward(play: Play, name: str, price: Size, count: int) -> None:
    grew = maximum_check(play, name, "Resource", count)
    if grew and SIDES[price] > SIDES[play.characters[name].resource]:
        play.ask(GrowAgain(name, price))


class GrowAgain(Question[Play], frozen=True):
    kind = "grow"

    price: Size

    def options(self, play: Play) -> tuple[str, ...]:
        return () if play.characters[self.actor].dead else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        _grow_toward(play, self.actor, self.price, USUAL_RANGE)

    def takes(self, option: str) -> tuple[str, ...]:
        return ()

    def prompt(self, play: Play) -> str:
        size = as_rolled(play.characters[self.actor].resource)
        faces = range_words(*faces_in(USUAL_RANGE, size, top=True))
        return f"That was worth more still. The Resource {size} grows again on {faces}."

    def label(self, play: Play, option: str) -> str:
        return "Roll Resource"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"die": "Resource", "range": USUAL_RANGE}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return GrowthOdds(self.actor)


def _prices(play: Play, character: Character | None) -> list[str]:
    return [*LADDER[1:], *play.content.items]


def _saleable(play: Play, character: Character | None) -> list[str]:
    return [*(owned(character, play.content) if character else ()), *LADDER[1:]]


_PRICED = About("An item, or a die and a multiplier: d8x2.", "Item or price")


class _Trade(Personal, frozen=True):
    words = ("actor", "price")
    rolls = True

    price: Annotated[str, Text(_prices), _PRICED]

    def begin(self, play: Play) -> tuple[Price, str | None]:
        """The price, and the setting's item if one was named."""
        play.act(self.actor)
        items = play.content.items
        item = find(self.price, items, loosely)
        if item is None and nearest(self.price, items):
            raise unknown("item", self.price, items)
        return read_price(items[item].price if item else self.price), item

    def receive(self, play: Play, item: str | None) -> None:
        if item:
            equipped = with_item(play.characters[self.actor], item, play.content)
            play.store(play.game.conformed(play, equipped, play))

    def tell(
        self, play: Play, deed: str, price: Price, item: str | None, *, story: Beat | None = None
    ) -> None:
        what = f"{item} ({price})" if item else f"something worth {price}"
        play.tell_numbers(f"{self.actor} {deed} {what}.", self.actor, story=story)

    def forecast(self, play: Play) -> Forecast:
        return GrowthOdds(self.actor)


class Buy(_Trade, frozen=True):
    """Buy something priced no higher than the Resource Die, which is then checked."""

    verb = "buy"
    title = "Buy"

    def resolve(self, play: Play) -> None:
        price, item = self.begin(play)
        resource = play.characters[self.actor].resource
        if SIDES[price.die] > SIDES[resource]:
            raise Refusal(
                "cannot_afford",
                f"That costs a {price.die}, and {self.actor}'s Resource Die is {spoken(resource)}. "
                "Sell something first.",
            )
        self.tell(play, "buys", price, item)
        self.receive(play, item)
        count = price.multiplier * (USUAL_RANGE if price.die == resource else 1)
        usage_check(play, self.actor, "Resource", count)

    def forecast(self, play: Play) -> Forecast:
        return UsageOdds(self.actor)


class Sell(_Trade, frozen=True):
    """Sell something, for a reward one step below its price."""

    verb = "sell"
    title = "Sell"

    price: Annotated[str, Text(_saleable), _PRICED]

    def resolve(self, play: Play) -> None:
        price, item = self.begin(play)
        if item:
            seller = play.characters[self.actor]
            play.store(without_item(seller, item, play.content))
        self.tell(play, "sells", price, item)
        _reward(play, self.actor, price.as_sold())


class Reward(_Trade, frozen=True):
    """Take a reward, which may raise the Resource Die."""

    verb = "reward"
    title = "Take a reward"

    def resolve(self, play: Play) -> None:
        price, item = self.begin(play)
        self.tell(play, "is rewarded with", price, item, story="loot")
        self.receive(play, item)
        _reward(play, self.actor, price)
