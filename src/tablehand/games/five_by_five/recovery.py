"""First aid and rest (our reconstruction)."""

from tablehand.core.refusal import Refusal
from tablehand.core.values import Who, Whom
from tablehand.core.verbs import Verb
from tablehand.games.five_by_five.model import Character, Play
from tablehand.games.five_by_five.tasks import Purpose, TaskRoll


def heroes(play: Play, names: tuple[str, ...] = ()) -> list[Character]:
    """Those named, or else every hero."""
    named = [play.characters[name] for name in dict.fromkeys(names)]
    return named or [character for character in play.characters.values() if not character.npc]


class FirstAid(Purpose, frozen=True):
    patient: Who

    def begin(self, play: Play) -> None:
        patient = play.characters[self.patient]
        if not patient.wounds:
            raise Refusal("bad_value", f"{patient.name} has no wounds. Treat someone else.")
        if patient.treated:
            play.forbid(f"{patient.name} has had first aid, and can have more only after a rest.")
        play.change(patient.name, treated=True)

    def land(self, play: Play, roll: TaskRoll) -> None:
        patient = play.characters[self.patient]
        if roll.success and patient.wounds:
            play.change(patient.name, wounds=patient.wounds - 1)
            play.tell(f"{patient.name} recovers from a wound.", patient.name, tone="good")

    def deed(self, roll: TaskRoll) -> str:
        return f"{super().deed(roll)}, treating {self.patient}"

    def others(self) -> tuple[str, ...]:
        return (self.patient,)


class Rest(Verb, frozen=True):
    """Heal a wound, refill Magic Points and end Shaken. With no names, every hero rests."""

    verb, title, words = "rest", "Rest", ("*names",)

    names: Whom = ()

    def resolve(self, play: Play) -> None:
        if play.table.round:
            play.forbid("No one can rest during a fight. End it first.")
        for character in heroes(play, self.names):
            name, wounds = character.name, max(0, character.wounds - play.rules.rest_wounds)
            play.change(name, wounds=wounds, mp=character.max_mp, shaken=False, treated=False)
            play.tell(f"{name} rests{' and heals' if wounds < character.wounds else ''}.", name)
