"""First aid (our reconstruction)."""

from tablehand.core.language.values import Who
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.model.character import Play
from tablehand.games.five_by_five.rolls.rolling import Purpose, TaskRoll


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
