"""A berserk rage: how it begins, what it costs and how it ends."""

from msgspec.structs import replace

from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.combat.lasting import LASTS
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.rolls.acting import Deed, Mod, Rolled, begin_acting
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.scenes.common.asking import AskedRoll, Demanded

RAGING = "Raging"

_TIRING_ROUNDS = 5
_LONGEST = 10
_FURY = Modifier(-2, RAGING)


def can_rage(play: Play, character: Character) -> bool:
    calm = not (RAGING in character.effects or character.incapacitated)
    return calm and has(play, character, "rages")


def _begin(play: Play, name: str) -> None:
    put_effect(play, name, RAGING, Effect(source=RAGING, details={LASTS: "fight"}))


def count_round(play: Play, name: str) -> None:
    """Their turn ends."""
    effects = play.characters[name].effects
    if RAGING not in effects:
        return
    rage = effects[RAGING]
    rounds = int(rage.details.get("raged", 0)) + 1
    older = replace(rage, details=rage.details | {"raged": rounds})
    play.change(name, effects=effects | {RAGING: older})
    if rounds % _TIRING_ROUNDS == 0:
        play.tell(f"{name} has raged for {rounds} rounds, and tires.", name, tone="bad")
        tire(play, name, 1)
    if rounds == _LONGEST:
        end_effect(play, name, RAGING)


class KeepingTemper(Demanded, frozen=True):
    doing = "keep their temper"

    def land(self, play: Play, roll: TraitRoll) -> None:
        if not roll.success:
            _begin(play, roll.actor)


class Temper(AskedRoll, frozen=True):
    kind = "rage"

    def applies(self, play: Play) -> bool:
        return can_rage(play, play.characters[self.actor])

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll", "rage") if self.applies(play) else ()

    def trait(self, play: Play) -> str:
        return "Smarts"

    def purpose(self) -> Purpose:
        return KeepingTemper()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "rage":
            _begin(play, self.actor)
        else:
            self.roll(play, choice, "Smarts", self.purpose())

    def situation(self, play: Play) -> str:
        return "That hurt: roll Smarts, or fly into a rage."

    def label(self, play: Play, option: str) -> str:
        return "Give in to it" if option == "rage" else super().label(play, option)


class Rage(Deed, frozen=True):
    """Fly into a rage, with the Edge, over a hurt that the table did not ask about."""

    verb = "rage"
    title = "Rage"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.shaken or character.wounds) and can_rage(play, character)

    def resolve(self, play: Play) -> None:
        character = begin_acting(play, self.actor)
        if RAGING in character.effects:
            raise Refusal("bad_value", f"{self.actor} is Raging already. To end it, use calm.")
        call_on(play, self.actor, "rages", "rage")
        if not self.applies(play, character):
            play.forbid(f"{self.actor} rages only when Shaken or Wounded, and still standing.")
        _begin(play, self.actor)


class Calming(Purpose, frozen=True):
    doing = "calm down"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            end_effect(play, roll.actor, RAGING)


class Calm(Rolled, frozen=True):
    """Roll Smarts at −2 to end a rage. It is no action."""

    verb = "calm"
    title = "Calm down"

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return RAGING in character.effects

    def resolve(self, play: Play) -> None:
        character = begin_acting(play, self.actor)
        if RAGING not in character.effects:
            raise Refusal("bad_value", f"{self.actor} is not Raging. Carry on playing.")
        modifiers = [*given(self.mod), _FURY]
        roll_trait(play, character, "Smarts", Calming(), modifiers, occasion=self.toggles(play))
