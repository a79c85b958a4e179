"""Who is next to whom, which is all that Gang Up and Sweep need of a map."""

from tablehand.core.language.values import Whom
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.rolls.acting import Deed


def join(play: Play, one: str, other: str) -> None:
    for name, neighbour in (one, other), (other, one):
        threatens = play.characters[name].threatens
        if neighbour not in threatens:
            play.change(name, threatens=(*threatens, neighbour))


def part(play: Play, one: str, other: str) -> None:
    for name, neighbour in (one, other), (other, one):
        character = play.characters[name]
        if neighbour in character.threatens:
            play.change(
                name,
                threatens=tuple([n for n in character.threatens if n != neighbour]),
                engaged=tuple([n for n in character.engaged if n != neighbour]),
            )


def engage(play: Play, attacker: Character, targets: tuple[str, ...]) -> Character:
    """Engage these targets, and leave the earlier ones unless they are fighting back."""
    name = attacker.name
    if attacker.engaged == targets:
        return attacker
    for old in attacker.engaged:
        if old not in targets and name not in play.characters[old].engaged:
            part(play, name, old)
    for target in targets:
        join(play, name, target)
    return play.change(name, engaged=targets)


class Threaten(Deed, frozen=True):
    """Mark a character as next to each of the others, for Gang Up and Sweep."""

    verb = "threaten"
    title = "Move next to"
    words = ("actor", "*others")

    others: Whom

    def resolve(self, play: Play) -> None:
        others = [other for other in dict.fromkeys(self.others) if other != self.actor]
        if not others:
            raise Refusal("bad_value", f"Name someone other than {self.actor} to stand next to.")
        for other in others:
            join(play, self.actor, other)
        play.tell(f"{self.actor} is next to {listed(others)}.", self.actor, *others)


class Withdraw(Deed, frozen=True):
    """Unmark a character as next to the others, or to anyone if none is named."""

    verb = "withdraw"
    title = "Move away"
    words = ("actor", "*others")

    others: Whom = ()

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(map(play.sees, character.threatens))

    def resolve(self, play: Play) -> None:
        for other in self.others or play.characters[self.actor].threatens:
            part(play, self.actor, other)
        whom = listed(self.others) or "everyone"
        play.tell(f"{self.actor} moves away from {whom}.", self.actor, *self.others)
