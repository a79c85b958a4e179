"""Counters: the GM's tallies and countdowns, and the rolls that add to them."""

from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import NUMBER_LIMIT, Number, Text
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import Counter, omitting
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, look_up
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

COUNTER_LIMIT = 100


def known_counters(play: AnyPlay, character: Any = None) -> list[str]:
    """To a player, a hidden counter behaves as an unknown one."""
    counters = play.table.counters.items()
    return [title for title, counter in counters if _audience(counter) <= play.clearance]


CounterTitle = Annotated[
    str | None, Text(known_counters), About("The counter that a success adds to.", toggle=True)
]


def counter_named(play: AnyPlay, typed: str | None) -> str | None:
    return typed and look_up("counter", typed, known_counters(play))


def add_successes(play: AnyPlay, title: str | None, successes: int) -> None:
    """A roll has landed. Its counter may have been removed while it was open."""
    if successes and title and (held := find(title, play.table.counters)):
        counter = play.table.counters[held]
        _put(play, held, replace(counter, value=min(counter.value + successes, NUMBER_LIMIT)))


def _audience(counter: Counter) -> Audience:
    return Audience.GM if counter.hidden else Audience.TABLE


def _put(play: AnyPlay, title: str, counter: Counter) -> None:
    before = play.table.counters.get(title, Counter())
    play.change_table(counters=play.table.counters | {title: counter})
    count = f"{counter.value} of {counter.goal}" if counter.goal else str(counter.value)
    reached = " The goal is reached." if counter.reached and not before.reached else ""
    play.record(Fact(f"{title}: {count}.{reached}", _audience(counter)))


class SetCounter(Verb, frozen=True):
    """Keep a tally or a countdown. A line for one that exists changes only the keys given."""

    verb = "counter"
    title = "Add or change a counter"
    words = ("counter",)

    counter: Annotated[str, Text(known_counters)]
    goal: Annotated[int | None, Number(1), About("The feed says when it is reached.")] = None
    add: Annotated[int, About("Added to it, or if negative taken off.")] = 0
    hidden: Annotated[bool | None, About("Keep it from the players.")] = None
    remove: Annotated[bool, About("Take it off the table.")] = False

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: AnyPlay) -> None:
        counters = play.table.counters
        if self.remove:
            title = look_up("counter", self.counter, counters)
            play.change_table(counters=omitting(title, counters))
            play.record(Fact(f"The counter {title} is put away.", _audience(counters[title])))
            return
        title = find(self.counter, counters) or self.counter
        if title not in counters and len(counters) >= COUNTER_LIMIT:
            raise Refusal("too_large", f"A table holds {COUNTER_LIMIT} counters. Remove one.")
        old = counters.get(title, Counter())
        if old.value + self.add > NUMBER_LIMIT:
            raise Refusal("too_large", f"A counter stops at {NUMBER_LIMIT:,}. Add less.")
        counter = Counter(
            value=max(0, old.value + self.add),
            goal=self.goal or old.goal,
            hidden=old.hidden if self.hidden is None else self.hidden,
        )
        _put(play, title, counter)
