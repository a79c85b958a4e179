"""An ambush, which is settled before the fight's first deal."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import field

from tablehand.core.language.fields import About
from tablehand.core.language.values import Whom
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import excluding
from tablehand.core.model.verbs import Verb
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.reacting import Reaction
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.rolls.acting import Mod
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Purpose, TraitRoll


class Noticing(Purpose, frozen=True):
    doing = "notice the ambush"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not (roll.success or play.table.round)

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            character = play.characters[roll.actor]
            ready = roll.raises and has(play, character, "forewarned", roll.attempt.occasion)
            play.change(roll.actor, ambush="ambusher" if ready else None)


class Ambushed(Reaction, frozen=True):
    kind = "surprise"
    trait = "Notice"

    mod: int

    def options(self, play: Play) -> tuple[str, ...]:
        surprised = play.characters[self.actor].ambush == "surprised"
        return ("roll",) if surprised and not play.table.round else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.roll(play, choice, called(play, self.trait), Noticing(), *given(self.mod))

    def prompt(self, play: Play) -> str:
        return f"An ambush: roll {called(play, self.trait)}, or get no card in the first round."


class Surprise(Verb[Play], frozen=True):
    """Before a fight: the ambushers will begin on Hold, and the victims roll Notice for a card."""

    verb = "surprise"
    title = "Spring an ambush"
    words = ("*victims",)

    victims: Whom
    ambushers: Annotated[Whom, About("They begin on Hold.", "Ambushers")] = field(
        default=(), name="by"
    )
    mod: Mod = 0

    @classmethod
    def offered(cls, play: Play, character: object) -> bool:
        return not play.table.round

    def resolve(self, play: Play) -> None:
        if play.table.round:
            raise Refusal("bad_value", "An ambush comes before the fight. End this one first.")
        if both := [name for name in self.victims if name in self.ambushers]:
            raise Refusal("bad_value", f"{listed(both)} cannot be on both sides. Name them once.")
        for name in self.ambushers:
            play.change(name, ambush="ambusher")
        for name in dict.fromkeys(self.victims):
            play.change(name, ambush="surprised")
            play.ask(Ambushed(name, self.mod))
        _tell_of(play, dict.fromkeys(self.victims), "An ambush is sprung on {}.")


def spring(play: Play) -> None:
    """The cards are dealt. Ambushers keep theirs, for a Joker, and go on Hold."""
    surprised = []
    for name, character in play.characters.items():
        if character.ambush == "surprised" and name in play.table.roster:
            surprised.append(name)
            continue
        if character.ambush == "ambusher" and name in play.table.order:
            play.change(name, holding=True)
            play.change_table(order=excluding(name, play.table.order))
            play.tell(f"{name} begins on Hold.", name)
        if character.ambush:
            play.change(name, ambush=None)
    _tell_of(play, surprised, "Surprised, and with no card this round: {}.")
    asked = [one.actor for _, one in play.questions() if isinstance(one, Ambushed)]
    unrolled = (name for name in surprised if name in asked)
    _tell_of(play, unrolled, "The fight began before {} had rolled to notice the ambush.")


def wear_off(play: Play) -> None:
    """The first round is over."""
    for name, character in play.characters.items():
        if character.ambush:
            play.change(name, ambush=None)


def _tell_of(play: Play, names: Iterable[str], sentence: str) -> None:
    """The hidden get a sentence of their own, which the players are not told."""
    by_audience: dict[Audience, list[str]] = {}
    for name in names:
        by_audience.setdefault(play.audience(name), []).append(name)
    for told in by_audience.values():
        play.tell(sentence.format(listed(told)), *told)
