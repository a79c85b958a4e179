"""The exact chance of a Dramatic Task, before it starts.

Each worker is dealt one card a round and rolls once, in the order named. No one spends a Benny
or gives Support. How a roll can fall comes from the rules themselves, through the odds driver.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from tablehand.core.chance.cards import DECK, JOKERS
from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.odds import exact_odds
from tablehand.core.model.steps import Forecast
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import DramaticTask
from tablehand.games.savage.scenes.hooks.verbs import RollInScene

MOST_ROLLS = 30
MOST_TOKENS = 30

_STANDS_FOR = ("KC", "RJ", "KH")
_CLUB, _JOKER, _OTHER = range(3)
_LOST = "lost"
_DEALS = lcm(*range(1, len(DECK) + 1))
"""Every size of deck divides it, so that all weights are whole numbers."""

_Cards = tuple[int, ...]
"""How many Clubs, Jokers and others."""


class _Worker(NamedTuple):
    gains: tuple[tuple[tuple[int, int], ...], ...]
    """For each kind of card, each gain in tokens with its weight. Losing the task is left out."""
    whole: int
    holds: int | None
    """The kind of card that they already have for the first round."""


class _Deck(NamedTuple):
    left: _Cards
    joker_drawn: bool = False


def task_chance(
    play: Play, names: Sequence[str], skill: str, *, tokens: int, rounds: int
) -> Fraction | None:
    """None for a task too long to count. It reads the deck, so it is for the GM alone."""
    if len(names) * rounds > MOST_ROLLS or tokens > MOST_TOKENS:
        return None
    table = play.table
    workers = tuple(_worker(play, name, skill, tokens) for name in names)
    left = _count([card for card in DECK if card not in table.seen])
    others = {play.characters[name].card for name in table.order if name not in names}
    return _chance(workers, _Deck(left, table.joker_drawn), len(others), tokens, rounds)


def _kind(card: str) -> int:
    return _JOKER if card in JOKERS else _CLUB if card.endswith("C") else _OTHER


def _count(cards: Sequence[str]) -> _Cards:
    kinds = Counter(map(_kind, cards))
    return kinds[_CLUB], kinds[_JOKER], kinds[_OTHER]


_FULL = _count(DECK)


class _GainOdds(Forecast[Play], frozen=True):
    """Of a task that had one token, so that losing one shows."""

    most: int

    def outcomes(self, play: Play) -> dict[str, bool]:
        task = play.table.task
        gain = min(task.tokens - 1, self.most) if task and task.result != _LOST else None
        return {str(each): each == gain for each in range(-1, self.most + 1)}

    def fixed(self, play: Play) -> bool:
        return play.marks.success is not None


def _worker(play: Play, name: str, skill: str, goal: int) -> _Worker:
    chances = [_gains(play, name, skill, goal, card) for card in _STANDS_FOR]
    whole = lcm(*(chance.denominator for gains in chances for chance in gains.values()))
    weights = tuple(
        tuple((int(gain), int(chance * whole)) for gain, chance in gains.items() if chance)
        for gains in chances
    )
    held = _kind(play.characters[name].card or "") if play.table.round else None
    return _Worker(weights, whole, held)


def _gains(play: Play, name: str, skill: str, goal: int, card: str) -> dict[str, Fraction]:
    trial = Play(play.game, replace(play.state(), pending=()), Chance(), seq=-1)
    effects = trial.characters[name].effects
    lasting = {title: one for title, one in effects.items() if not (one.uses or one.rounds)}
    trial.change(name, card=card, support=0, lasting={}, effects=lasting)
    trial.change_table(task=DramaticTask(number=0, goal=goal + 1, rounds_left=1, tokens=1))
    return exact_odds(trial, RollInScene(name, skill, task=True), _GainOdds(goal))


def _draws(deck: _Deck) -> Iterator[tuple[int, _Deck, int]]:
    """Each kind of card, the deck that it leaves, and its weight out of `_DEALS`."""
    share = _DEALS // sum(deck.left)
    for kind, count in enumerate(deck.left):
        if count:
            left = tuple(n - (other == kind) for other, n in enumerate(deck.left))
            yield kind, _Deck(left, deck.joker_drawn or kind == _JOKER), count * share


class _Progress:
    """The weight of each deck and count of tokens with which the task is still undecided."""

    def __init__(self, deck: _Deck, goal: int) -> None:
        self.goal = goal
        self.open: dict[tuple[_Deck, _Cards], list[int]] = {(deck, _FULL): [1] + [0] * (goal - 1)}
        """The key's second part is what the deck would be if it ran out during this deal."""
        self.whole = 1
        self.won = Fraction()

    def new_round(self, hands: int) -> None:
        before, self.open = self.open, self._nothing()
        for (deck, _), weights in before.items():
            fresh = _Deck(_FULL) if deck.joker_drawn else deck
            spare = _FULL if sum(fresh.left) >= hands else _less(_FULL, fresh.left)
            self._add((fresh, spare), weights, ((0, 1),), 1)

    def turn(self, worker: _Worker, held: int | None) -> None:
        before, self.open = self.open, self._nothing()
        won = 0
        for (deck, spare), weights in before.items():
            drawn_from = deck if any(deck.left) else deck._replace(left=spare)
            for kind, after, share in (
                _draws(drawn_from) if held is None else [(held, deck, _DEALS)]
            ):
                won += self._add((after, spare), weights, worker.gains[kind], share)
        self.whole *= _DEALS * worker.whole
        self.won += Fraction(won, self.whole)

    def _nothing(self) -> dict[tuple[_Deck, _Cards], list[int]]:
        return defaultdict(lambda: [0] * self.goal)

    def _add(
        self,
        key: tuple[_Deck, _Cards],
        weights: list[int],
        gains: tuple[tuple[int, int], ...],
        share: int,
    ) -> int:
        """Returns the weight of reaching the goal."""
        after = self.open[key]
        won = 0
        for tokens, weight in enumerate(weights):
            shared = weight * share
            enough = 0
            for gain, chance in gains if weight else ():
                if tokens + gain >= self.goal:
                    enough += chance
                else:
                    after[max(0, tokens + gain)] += shared * chance
            won += shared * enough
        return won


def _less(cards: _Cards, taken: _Cards) -> _Cards:
    return tuple(n - gone for n, gone in zip(cards, taken, strict=True))


_BYSTANDER = _Worker((((0, 1),),) * len(_STANDS_FOR), 1, _OTHER)
"""Someone else in the fight, whose cards also run down the deck."""


@lru_cache(maxsize=64)
def _chance(
    workers: tuple[_Worker, ...], deck: _Deck, others: int, goal: int, rounds: int
) -> Fraction:
    progress = _Progress(deck, goal)
    dealt_to = (*workers, *[_BYSTANDER] * others)
    for number in range(rounds):
        dealt = number == 0 and all(worker.holds is not None for worker in dealt_to)
        if not dealt:
            progress.new_round(len(dealt_to))
        for worker in dealt_to:
            progress.turn(worker, worker.holds if dealt else None)
    return progress.won
