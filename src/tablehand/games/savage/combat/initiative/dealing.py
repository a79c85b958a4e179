"""Action Cards: the deck, the Edges that draw from it, and the Bennies that cards bring."""

from collections.abc import Iterable, Sequence

from tablehand.core.chance.cards import DECK, JOKERS, card_name
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.names import GM, listed
from tablehand.games.savage.combat.lasting import end_brief
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import applying, has, total
from tablehand.games.savage.rolls.bennies import TRIGGERS, award, award_for, gain
from tablehand.games.savage.rolls.points import restore_points

WORTH = {card: place for place, card in enumerate(DECK)}
"""Rank and then suit, as one number."""

_SUITS = 4


def rank_of(card: str) -> int:
    """A card's rank: 2 to 14, and 15 for a Joker."""
    return WORTH[card] // _SUITS + 2


def shuffle(play: Play, why: str = "") -> None:
    play.change_table(seen=(), joker_drawn=False, joker_unseen=False)
    play.tell("The deck is shuffled.", rule=why)


def shuffle_after_joker(play: Play) -> None:
    if play.table.joker_unseen:
        play.change_table(seen=(), joker_drawn=False, joker_unseen=False)
        play.record(Fact("The deck is shuffled.", rule="A hidden Joker: the players are not told"))
    else:
        shuffle(play, "A Joker was drawn")


class Deal:
    """One deal's draws. `close` puts what it has used on the table."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.seen = dict.fromkeys(play.table.seen)
        self.drawn: list[str] = []
        self.joker_seen = play.table.joker_drawn and not play.table.joker_unseen
        self.deck = self._without(self.seen)

    def _without(self, cards: Iterable[str]) -> list[str]:
        left = WORTH.copy()
        for card in cards:
            left.pop(card, None)
        return list(left)

    def draw(self, name: str) -> str:
        if len(self.seen) == len(DECK):
            self.seen = {}
            self.deck = self._without(self.drawn)
            self.play.tell("The deck is shuffled.", rule="It ran out")
        self.deck = self.deck or self._without(self.seen)
        card = self.play.chance.card(self.deck, name)
        self.seen[card] = None
        if card in self.deck:
            self.deck.remove(card)
        self.drawn.append(card)
        if card in JOKERS and not self.play.secret:
            holders = self.play.members(name) or (name,)
            self.joker_seen |= min(map(self.play.audience, holders)) is Audience.TABLE
        return card

    def hand(self, character: Character) -> tuple[str, Sequence[str]]:
        """The card that their Edges leave them with, and all that they drew."""
        name = character.group or character.name
        card = self.draw(name)
        if character.incapacitated or not character.has_clauses:
            return card, (card,)
        play = self.play
        cards = [card, *(self.draw(name) for _ in range(1, total(play, character, "cards")))]
        card = max(cards, key=WORTH.__getitem__)
        if has(play, character, "worst_card") and card not in JOKERS:
            card = min(cards, key=WORTH.__getitem__)
        too_low = total(play, character, "redraw_up_to")
        while rank_of(card) <= too_low:
            cards.append(card := self.draw(name))
        return card, cards

    def close(self) -> None:
        joker = self.play.table.joker_drawn or "RJ" in self.drawn or "BJ" in self.drawn
        self.play.change_table(
            seen=tuple(self.seen), joker_drawn=joker, joker_unseen=joker and not self.joker_seen
        )


def give_card(play: Play, names: Sequence[str], card: str, drawn: Sequence[str] = ()) -> None:
    """Give an Action Card to one character, or to a group that shares it."""
    for name in names:
        play.change(name, card=card)
    if play.narrate:
        first = play.characters[names[0]]
        who = first.group if len(names) > 1 and first.group else first.name
        audience = min(map(play.audience, names))
        play.record(Fact(f"{who}: {card_name(card)}", audience, card=card, holder=who))
        if passed := [card_name(other) for other in drawn if other != card]:
            play.tell_numbers(f"{who} also drew {listed(passed)}.", *names)
    if card in JOKERS:
        _take_joker(play, names)
    rank = rank_of(card)
    if rank == 2 or rank == 14:
        for name in names:
            award(play, "two" if rank == 2 else "ace", play.characters[name])


def _take_joker(play: Play, names: Sequence[str]) -> None:
    for name in names:
        for source in applying(play, play.characters[name], "joker_pp"):
            restore_points(play, name, source.amount, source.reason)
    # An effect that ended with a hidden Joker would give it away.
    if not play.secret and min(map(play.audience, names)) is Audience.TABLE:
        for name in play.characters:
            end_brief(play, name, "joker")


def jokers_wild(play: Play, holder: Character) -> None:
    """Award Joker's Wild. Call it once for each Joker that is kept."""
    with play.keeping_secret(holder.name):
        if not holder.npc:
            award(play, "joker", holder)
        elif play.rules.jokers_wild and award_for(play, "joker"):
            fighting = (play.characters[name] for name in play.table.roster)
            wild_cards = [one.name for one in fighting if one.npc and one.wild and not one.dead]
            for name in (GM, *wild_cards):
                gain(play, name, amount=1, reason=TRIGGERS["joker"][0], rule="Joker's Wild")


def placed(play: Play, order: Iterable[str], names: Sequence[str]) -> tuple[str, ...]:
    """`order` with `names` moved to their shared card's place. Interrupters keep their places."""
    rest = [name for name in order if name not in names]

    def standing(name: str) -> tuple[int, int]:
        character = play.characters[name]
        return WORTH.get(character.card or "", len(DECK)), -character.number

    at = next((n for n, name in enumerate(rest) if standing(name) < standing(names[0])), len(rest))
    return *rest[:at], *names, *rest[at:]


def sharing(play: Play, character: Character) -> list[str]:
    """Those in the order who act on this character's card."""
    if not character.group:
        return [character.name]
    group = play.members(character.group)
    return [n for n in group if n in play.table.order and play.characters[n].card == character.card]
