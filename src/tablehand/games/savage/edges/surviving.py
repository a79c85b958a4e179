"""Cheating death, and regeneration."""

from msgspec.structs import replace

from tablehand.core.language.values import Who
from tablehand.core.model.steps import Step
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.harming.dying import die, stop_bleeding
from tablehand.games.savage.combat.harming.wounds import mend
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Injury, Play
from tablehand.games.savage.model.derived.effects import has, total
from tablehand.games.savage.rolls.acting import Mod, Rolled
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.scenes.common.asking import AskedTable
from tablehand.games.savage.scenes.rest import DAY


class CheatDeath(AskedTable, frozen=True):
    kind = "death"

    def applies(self, play: Play) -> bool:
        return not play.characters[self.actor].dead

    def rows(self, play: Play) -> dict[int, str]:
        return {face: "dies" if face % 2 else "survives" for face in range(1, self.sides + 1)}

    def told(self, play: Play, total: int) -> str:
        return f"{self.actor} {'cannot cheat' if total % 2 else 'cheats'} death."

    def take(self, play: Play, row: str) -> None:
        if row == "dies":
            die(play, self.actor)
        else:
            stop_bleeding(play, self.actor)

    def prompt(self, play: Play) -> str:
        return "This should be death. On an even roll you are only Incapacitated."


class CountSeared(Step[Play], frozen=True):
    """After a wounding blow on someone with a weakness."""

    target: Who
    before: int
    """Their `harm` before it."""
    sears: bool

    def resolve(self, play: Play) -> None:
        now = play.characters[self.target]
        seared = min(now.seared, self.before)
        if self.sears:
            # Whoever it fells, or finds fallen, stays down.
            seared = now.harm if now.struck_down else seared + now.harm - self.before
        play.change(self.target, seared=seared)


def regenerable(character: Character) -> int:
    return max(0, character.harm - character.seared)


class Regenerating(Purpose, frozen=True):
    kind = "recover"
    doing = "regenerate"

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        character = play.characters[name]
        count = min(roll.success + bool(roll.raises), regenerable(character))
        if character.dead or not count:
            return
        # The Wound that felled them heals with the first, unless all the others are seared.
        if healed := min(count, character.wounds - character.seared):
            mend(play, name, healed)
            return
        play.change(name, struck_down=False, incapacitated=character.exhausted, bleeding=False)
        play.tell(f"{name} is back on their feet.", name, tone="good")


class Regenerate(Rolled, frozen=True):
    """Roll Vigor to heal a Wound, or two with a raise, once a round. It needs the ability."""

    verb = "regenerate"
    title = "Regenerate"

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(regenerable(character)) and has(play, character, "regenerates")

    def resolve(self, play: Play) -> None:
        play.act(self.actor)
        call_on(play, self.actor, "regenerates", "regenerate")
        character = play.characters[self.actor]
        if character.dead or not regenerable(character):
            raise Refusal(
                "bad_value", f"{self.actor} has no Wound that can regenerate. Carry on playing."
            )
        occasion = self.toggles(play)
        roll_trait(play, character, "Vigor", Regenerating(), given(self.mod), occasion=occasion)


def regrowable(play: Play, character: Character) -> Injury | None:
    """The first permanent injury that has waited long enough."""
    wait = total(play, character, "regrow_days") * DAY if character.injuries else 0
    permanent = (injury for injury in character.injuries if injury.lasts == "permanent")
    return next((one for one in permanent if wait and play.table.clock - one.since >= wait), None)


class Regrowing(Purpose, frozen=True):
    kind = "recover"
    doing = "be rid of an injury"

    injury: Injury

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        injuries = list(play.characters[roll.actor].injuries)
        if roll.success and self.injury in injuries:
            injuries.remove(self.injury)
            play.change(roll.actor, injuries=tuple(injuries))


class Regrow(Rolled, frozen=True):
    """Roll Vigor to be rid of a permanent injury, once a week. It needs the ability."""

    verb = "regrow"
    title = "Heal an injury"

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return regrowable(play, character) is not None

    def resolve(self, play: Play) -> None:
        play.act(self.actor)
        call_on(play, self.actor, "regrow_days", "heal a permanent injury")
        character = play.characters[self.actor]
        injury = regrowable(play, character)
        if injury is None:
            raise Refusal("bad_value", f"{self.actor} has no injury due to heal. Let time pass.")
        clock = play.table.clock
        waiting = (
            replace(one, since=clock) if one.lasts == "permanent" else one
            for one in character.injuries
        )
        play.change(self.actor, injuries=tuple(waiting))
        purpose = Regrowing(replace(injury, since=clock))
        roll_trait(play, character, "Vigor", purpose, given(self.mod), occasion=self.toggles(play))
