"""Where dice and cards come from. The rules ask; they never roll."""

from collections.abc import Iterable, Sequence
from math import floor
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.cards import card_name
from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal


class Draw(Struct, frozen=True, omit_defaults=True):
    """One throw or one card, as the log keeps it."""

    dice: tuple[Die, ...] = ()
    faces: Faces = ()
    card: str = ""
    real: bool = False
    """Read off real dice or cards, not drawn by the table."""
    holder: str = ""
    """Whom a card was drawn for."""


class Wanted(Refusal):
    """Too few real dice or cards were typed. Says which, so that a pad can ask for them."""

    def __init__(self, message: str, dice: tuple[Die, ...] = (), card_for: str = "") -> None:
        super().__init__("bad_dice", message)
        self.dice = dice
        self.card_for = card_for


class Chance:
    branches = False
    """Whether it tries every reading of a throw."""

    def roll(self, throw: Throw) -> Faces:
        raise NotImplementedError

    def roll_if_given(self, throw: Throw) -> Faces | None:
        """A throw that someone with real dice may leave out."""
        return self.roll(throw)

    def ignore(self, throw: Throw) -> None:
        """No roll is needed after all: check any dice given, and leave them unused."""

    def card(self, deck: Sequence[str], name: str) -> str:
        """One of the cards in `deck`, for `name`. A real deck may give any card."""
        raise NotImplementedError


class Sampled(Chance):
    """Random, and keeps no record."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, throw: Throw) -> Faces:
        random = self._random
        faces = []
        for die in throw.dice:
            sides = die.sides
            total = face = floor(random() * sides) + 1
            while face == sides and die.explodes:
                face = floor(random() * sides) + 1
                total += face
            faces.append(total)
        return tuple(faces)

    def card(self, deck: Sequence[str], name: str) -> str:
        return deck[floor(self._random() * len(deck))]


class Recorded(Chance):
    """The chance of one command in play: what was typed, else what `source` gives."""

    def __init__(
        self,
        source: Chance,
        faces: Iterable[int] | None = None,
        cards: Iterable[str] | None = None,
        *,
        insist: bool = False,
    ) -> None:
        """With `insist`, even a throw that may be left out is asked for."""
        self.draws: list[Draw] = []
        self._source = source
        self._faces = None if faces is None else list(faces)
        self._cards = None if cards is None else list(cards)
        self._insist = insist

    def roll(self, throw: Throw) -> Faces:
        dice = throw.dice
        if self._faces is None:
            return self._keep(Draw(dice, self._source.roll(throw))).faces
        if len(self._faces) < len(dice):
            raise Wanted(f"Too few dice. Type {_spelled(dice)}.", dice[len(self._faces) :])
        faces = tuple(die.check(self._faces.pop(0)) for die in dice)
        return self._keep(Draw(dice, faces, real=True)).faces

    def roll_if_given(self, throw: Throw) -> Faces | None:
        if self._faces is None:
            faces = self._source.roll_if_given(throw)
            return faces and self._keep(Draw(throw.dice, faces)).faces
        return self.roll(throw) if self._faces or self._insist else None

    def ignore(self, throw: Throw) -> None:
        if self._faces or (isinstance(self._source, Repeated) and self._source.holds(throw)):
            self.roll(throw)

    def card(self, deck: Sequence[str], name: str) -> str:
        if self._cards is None:
            return self._keep(Draw(card=self._source.card(deck, name), holder=name)).card
        if not self._cards:
            raise Wanted(f"Too few cards. Add the one drawn for {name}.", card_for=name)
        card = self._cards.pop(0)
        if any(draw.card == card for draw in self.draws):
            raise Refusal("bad_dice", f"{card_name(card)} is in this deal twice. Check the cards.")
        return self._keep(Draw(card=card, real=True, holder=name)).card

    def finish(self) -> None:
        """Refuse whatever was typed and not needed."""
        if self._faces or (self._faces is not None and not self.draws and not self._insist):
            dice = tuple(die for draw in self.draws for die in draw.dice)
            advice = f"Type {_spelled(dice)}." if dice else "Nothing is rolled: leave out dice=."
            raise Refusal("bad_dice", f"Too many dice. {advice}")
        if self._cards:
            extra = listed(map(card_name, self._cards))
            raise Refusal("bad_dice", f"Too many cards. Leave out {extra}.")

    def _keep(self, draw: Draw) -> Draw:
        if isinstance(self._source, Repeated) and self._source.was_real:
            draw = replace(draw, real=True)
        self.draws.append(draw)
        return draw


class Repeated(Chance):
    """The draws of a command that is being run again, so that it has no new luck.

    Where other dice are now needed it refuses. Given `spare`, it instead keeps each die that is
    still thrown for the same thing, and takes the rest from there.
    """

    def __init__(self, draws: Sequence[Draw], spare: Chance | None = None) -> None:
        self.was_real = False
        """Whether what it last gave was first read off real dice or cards."""
        self._throws = [draw for draw in draws if draw.dice]
        self._cards = [draw for draw in draws if draw.card]
        self._spare = spare
        self._rolled_afresh = False

    def holds(self, throw: Throw) -> bool:
        old = self._throws[0].dice if self._throws else ()
        if self._spare:
            return old == throw.dice
        return len(old) == len(throw.dice) and all(map(Die.same_as, old, throw.dice))

    def roll(self, throw: Throw) -> Faces:
        if self.holds(throw):
            self.was_real = self._throws[0].real
            return self._throws.pop(0).faces
        if self._spare is None:
            raise Wanted(
                f"Other dice are needed now. Add dice= with {_spelled(throw.dice)}.", throw.dice
            )
        old = self._throws.pop(0) if self._throws else Draw()
        unused = list(zip(old.dice, old.faces, strict=True))
        faces = []
        for die, fresh in zip(throw.dice, self._spare.roll(throw), strict=True):
            place = next((at for at, (own, _) in enumerate(unused) if own == die), None)
            faces.append(fresh if place is None else unused.pop(place)[1])
        self.was_real = old.real and len(unused) < len(old.dice)
        self._rolled_afresh = True
        return tuple(faces)

    def roll_if_given(self, throw: Throw) -> Faces | None:
        return self.roll(throw) if self.holds(throw) or self._rolled_afresh else None

    def card(self, deck: Sequence[str], name: str) -> str:
        # A card with no holder is from a log that did not keep them, and goes by its place.
        if old := next((draw for draw in self._cards if draw.holder in (name, "")), None):
            self._cards.remove(old)
            self.was_real = old.real
            return old.card
        if self._spare is None:
            raise Wanted(f"{name} needs a card now. Add cards= with the whole deal.", card_for=name)
        self.was_real = False
        others = {draw.card for draw in self._cards}
        return self._spare.card([card for card in deck if card not in others] or deck, name)


def _spelled(dice: tuple[Die, ...]) -> str:
    return f"one number for {'each of ' if dice[1:] else ''}{listed(map(str, dice))}"
