"""Cards outside a deal: a plain draw, and Interludes."""

from typing import Annotated

from tablehand.core.chance.cards import DECK, JOKERS, card_name
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who, Whom
from tablehand.core.model.facts import Fact
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.initiative.dealing import Deal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.rolls.bennies import gain
from tablehand.games.savage.scenes.common.staging import taking_part

_INTERLUDE = "Interlude"


def _turn_over(play: Play, names: tuple[str, ...]) -> list[str]:
    """A card for each name, which changes no one's place in the order."""
    deal = Deal(play)
    cards = [deal.draw(name) for name in names]
    deal.close()
    for name, card in zip(names, cards, strict=True):
        who = "The GM" if name == GM else name
        text = f"{who} draws {card_name(card)}."
        play.record(Fact(text, play.audience(name), card=card, holder=who))
    play.reply["cards"] = cards
    return cards


class DrawCards(Verb[Play], frozen=True):
    """Turn cards from the deck. They give no place in the order, and no Benny."""

    verb = "draw"
    title = "Draw cards"
    words = ("name",)
    deals = True

    name: Who | None = None
    n: Annotated[int, Number(1, len(DECK)), About("How many cards.", "How many")] = 1
    secret: Annotated[bool, About("Keep them from the players.")] = False

    def resolve(self, play: Play) -> None:
        name = self.name or GM
        if self.secret:
            play.secret = name
        _turn_over(play, (name,) * self.n)


class Interlude(Verb[Play], frozen=True):
    """Give each a card to tell a story by, and a Benny. A Joker gives each one more."""

    verb = "interlude"
    title = _INTERLUDE
    words = ("*names",)
    deals = True

    names: Whom = ()

    def resolve(self, play: Play) -> None:
        names = taking_part(play, self.names)
        if len(names) > len(DECK):
            raise Refusal("bad_value", f"The deck has only {len(DECK)} cards. Name fewer.")
        play.announce(_INTERLUDE, story="opening")
        cards = dict(zip(names, _turn_over(play, names), strict=True))
        for name in names:
            gain(play, name, 1, _INTERLUDE)
        for holder in (name for name in names if cards[name] in JOKERS):
            with play.keeping_secret(holder):
                for name in names:
                    gain(play, name, 1, _INTERLUDE, "A Joker in an Interlude")
        seen = [name for name in names if not play.characters[name].hidden]
        tales = listed(f"{name} ({card_name(cards[name])})" for name in seen)
        play.announce(f"The Interlude is told{f' by {tales}' if seen else ''}.", story="closing")
