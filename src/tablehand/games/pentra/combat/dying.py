"""The ways in which dying ends, and wounds that come of no attack."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.wounds import wound
from tablehand.games.pentra.model.character import Character, Count
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.rolls.acting import Checking, Personal, TargetNumber
from tablehand.games.pentra.rolls.rolling import make_check
from tablehand.games.pentra.rolls.usage import owe


def end_dying(play: Play, name: str, state: Literal["up", "stable"]) -> None:
    """The Death Die is checked against the turns spent dying."""
    turns = play.characters[name].down
    play.change(name, state=state, down=0)
    play.tell(f"{name} is {'back up' if state == 'up' else 'stable'}.", name, tone="good")
    if turns:
        owe(play, name, "Death", turns)


def the_dying(play: Play) -> list[str]:
    return [n for n, one in play.characters.items() if one.state == "dying" and play.sees(n)]


class Stabilize(Checking, frozen=True):
    """Check Medicine to stop someone dying."""

    verb = "stabilize"
    title = "Stabilize"
    words = ("actor", "patient")

    patient: Who
    tn: TargetNumber = None

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return character.up and bool(the_dying(play))

    def resolve(self, play: Play) -> None:
        if play.characters[self.patient].state != "dying":
            raise Refusal("bad_value", f"{self.patient} is not dying. Name someone who is.")
        self.begin(play)
        check = make_check(
            play,
            name=self.actor,
            trait=play.content.skill("Medicine"),
            options=self,
            tn=self.tn,
            deed=f"stabilizing {self.patient}",
            subject=self.patient,
        )
        if check.success:
            end_dying(play, self.patient, "stable")


class Hurt(Personal, frozen=True):
    """Deal wounds that no armor stops, as from a fall or a trap."""

    verb = "hurt"
    title = "Take wounds"
    words = ("actor", "wounds")

    wounds: Annotated[Count, About("Taken off Health.")]

    def resolve(self, play: Play) -> None:
        if self.wounds and not play.characters[self.actor].dead:
            wound(play, self.actor, self.wounds)
        else:
            play.tell_numbers(f"{self.actor} is no worse off.", self.actor)
