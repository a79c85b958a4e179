"""A deck of playing cards with two Jokers. A card is its rank and suit: `10H`, `RJ`."""

from tablehand.core.refusal import Refusal

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
JOKERS = {"BJ": "the black Joker", "RJ": "the red Joker"}
DECK = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)
"""Lowest first."""


def read_card(typed: str) -> str:
    card = typed.strip().upper()
    if card not in DECK:
        raise Refusal(
            "bad_dice", f'"{typed}" is not a card. Type rank then suit (2C, 10H, QS), RJ or BJ.'
        )
    return card


def card_name(card: str) -> str:
    return JOKERS.get(card) or card[:-1] + SUITS[card[-1]]
