"""Changing Health and armor as play would, where `set` is a bare overrule."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.wounds import wound
from tablehand.games.pentra.model.character import Character, Count
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.scenes.healing import restore


class Adjust(Verb[Play], frozen=True):
    """Bring Health to a value by wounds or healing, or change Full Health or armor."""

    verb = "adjust"
    title = "Adjust Health or armor"
    words = ("names",)
    by = "actor"

    names: Whom
    health: Annotated[Count | None, About("Lower wounds them, and higher heals.")] = None
    max_health: Annotated[
        int | None, Number(1), About("Their wounds stay as many.", "Full Health")
    ] = None
    armor: Annotated[Count | None, About("The Armor Die stays as worn as it is.")] = None

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return False

    def resolve(self, play: Play) -> None:
        if self.health is self.max_health is self.armor is None:
            raise Refusal("syntax", "Say what to adjust: health=, max_health= or armor=.")
        for name in dict.fromkeys(self.names):
            if self.armor is not None:
                play.change(name, armor=self.armor)
                play.tell_numbers(f"{name}'s armor stops {self.armor}.", name)
            if self.max_health is not None:
                _resize(play, play.characters[name], self.max_health)
            if self.health is not None:
                _hurt_or_heal(play, play.characters[name], self.health)


def _resize(play: Play, character: Character, full: int) -> None:
    name = character.name
    health = character.health and max(1, character.health + full - character.max_health)
    play.change(name, health=health, max_health=full)
    play.tell_numbers(f"{name} has {health} of {full} Health.", name)


def _hurt_or_heal(play: Play, character: Character, health: int) -> None:
    name = character.name
    if health == character.health:
        play.tell_numbers(f"{name} has {health} Health already.", name)
    elif character.dead:
        raise Refusal("bad_value", f"{name} is dead. Undo that, or set their State on the sheet.")
    elif health > character.max_health:
        message = f"{name}'s Health stops at {character.max_health}. Raise Full Health first."
        raise Refusal("bad_value", message)
    elif health < character.health:
        wound(play, name, character.health - health)
    else:
        restore(play, name, health - character.health)
