"""Bennies that are given to an ally, or spent for a companion."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who, Whom
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.rolls.acting import Deed
from tablehand.games.savage.rolls.bennies import adjust, gain


class ShareBennies(Deed, frozen=True):
    """Give Bennies of their own to another, with the Edge."""

    verb = "share"
    title = "Give away a Benny"
    words = ("actor", "ally")

    ally: Who
    n: Annotated[int, Number(1, 99), About("How many Bennies.", "How many")] = 1

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return character.bennies > 0 and has(play, character, "shares_bennies")

    def resolve(self, play: Play) -> None:
        if self.ally == self.actor:
            raise Refusal("bad_value", f"{self.actor} has those Bennies already. Name another.")
        source = call_on(play, self.actor, "shares_bennies", "give Bennies away")
        held = play.characters[self.actor].bennies
        if held < self.n:
            raise Refusal("cannot_afford", f"{self.actor} has only {held}. Give no more than that.")
        play.change(self.actor, untried=False)
        text = f"{self.actor} gives away {counted(self.n, 'Benny', 'Bennies')}."
        adjust(play, self.actor, -self.n, "Given away", source.reason, text)
        gain(play, self.ally, self.n, "A gift")


class Bond(Deed, frozen=True):
    """Name the animals or the sidekick that they may spend Bennies for, with the Edge."""

    verb = "bond"
    title = "Spend Bennies for a companion"
    words = ("actor", "*companions")

    companions: Whom
    remove: Annotated[bool, About("End the bond.")] = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "lends_bennies")

    def resolve(self, play: Play) -> None:
        for name in dict.fromkeys(self.companions):
            if self.remove:
                self._release(play, play.characters[name])
            else:
                self._bind(play, play.characters[name])

    def _release(self, play: Play, companion: Character) -> None:
        name = companion.name
        if companion.master != self.actor:
            raise Refusal("bad_value", f"{self.actor} has no bond with {name}. Name another.")
        play.change(name, master=None)
        play.tell(f"{self.actor} no longer spends Bennies for {name}.", self.actor, name)

    def _bind(self, play: Play, companion: Character) -> None:
        name = companion.name
        if name == self.actor:
            raise Refusal("bad_value", f"{name} spends for themselves already. Name another.")
        source = call_on(play, self.actor, "lends_bennies", "spend Bennies for another")
        if companion.side != play.characters[self.actor].side:
            play.forbid(f"{name} is not on {self.actor}'s side.")
        if companion.master not in (None, self.actor):
            play.forbid(f"{name} has a bond with someone else.")
        play.change(name, master=self.actor)
        text = f"{self.actor}'s Bennies can be spent for {name}."
        play.tell(text, self.actor, name, rule=source.reason)
