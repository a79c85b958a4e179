"""Bursting up from the ground under a foe."""

from tablehand.core.language.values import Who
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Burst, Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.rolls.acting import Mod, Rolled, begin_action
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.opposed import Contest, Opposing
from tablehand.games.savage.rolls.rolling import roll_trait


class Bursting(Contest, frozen=True):
    def win(self, play: Play, margin: int) -> None:
        play.change(self.actor, burst=Burst(self.other, raised=margin >= RAISE))
        text = f"{self.actor} takes {self.other} unawares, for their next attack."
        play.tell(text, self.actor, self.other)


class Erupt(Rolled, frozen=True):
    """Burrow up under a foe: Stealth against Notice, to help this turn's attack on them."""

    verb = "erupt"
    title = "Burst from below"
    words = ("actor", "target")

    target: Who
    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "burrows") or has(play, character, "burrow_bonus")

    def opposed_by(self) -> str:
        return self.target

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor)
        if self.target == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot oppose themselves. Name another.")
        if not self.applies(play, character):
            play.forbid(f"{self.actor} cannot burrow.")
        purpose = Opposing(Bursting(self.actor, self.target, called(play, "Notice")), "trait")
        stealth = called(play, "Stealth")
        roll_trait(play, character, stealth, purpose, given(self.mod), occasion=self.toggles(play))
