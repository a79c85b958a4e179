"""Keeping a power up, letting it go, shrugging one off, and finding the points for more."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.values import Text
from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.model.state import omitting
from tablehand.core.names import find, look_up
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.combat.lasting import end_powers
from tablehand.games.savage.model.character import MOST_FATIGUE, Active, Character, Play
from tablehand.games.savage.model.derived.effects import total
from tablehand.games.savage.model.derived.traits import skill_named
from tablehand.games.savage.powers.bestowing import time_left
from tablehand.games.savage.powers.knowing import halves_of, look_up_power, power_names
from tablehand.games.savage.rolls.acting import Deed, Mod, Rolled
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.points import (
    afford_points,
    pay_points,
    restore_points,
    room_for_points,
)
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait

LOWER_TRAIT = "Lower Trait"
SHRUGGED = "shrug"
"""In `counted`, once they have tried in this round."""


def active_names(play: Play, character: Character | None) -> list[str]:
    return list(dict.fromkeys(power.power for power in character.active)) if character else []


def _meant(play: Play, character: Character, typed: str, names: list[str]) -> str | None:
    """Which of `names` is meant by any name of a power, such as that of both its halves."""
    known = look_up_power(play, character, typed)
    halves = halves_of(play, character, known) if known else []
    spellings = (typed, *(name for half in halves for name in (half.name, half.source)))
    if found := next(filter(None, (find(spelling, names) for spelling in spellings)), None):
        return found
    if not known:
        look_up("power", typed, names + power_names(play, character))
    return None


class _OnActive(Deed, frozen=True):
    words = ("actor", "power")

    power: Annotated[str, Text(active_names)]

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.active)

    def running(self, play: Play) -> str:
        caster = play.characters[self.actor]
        name = _meant(play, caster, self.power, active_names(play, caster))
        if name is None:
            raise Refusal("bad_value", f"{self.actor} has no {self.power} running. Cast it first.")
        return name


def upkeep_of(play: Play, caster: Character, name: str) -> int:
    """1 for each target, and at least 1."""
    targets = {power.target for power in caster.active if power.power == name and power.target}
    return 0 if play.rules.no_power_points else max(1, len(targets))


def _extended(power: Active) -> Active:
    until = power.until + power.rounds
    return replace(power, until=until, ends=power.ends + power.minutes, maintained=True)


class Maintain(_OnActive, frozen=True):
    """Pay 1 Power Point for each target to add a lasting power's duration again."""

    verb = "maintain"
    title = "Maintain a power"

    def resolve(self, play: Play) -> None:
        name = self.running(play)
        caster = play.characters[self.actor]
        if any(power.rigged for power in caster.active if power.power == name):
            play.forbid(f"{name} comes from a rigged gadget, and cannot be maintained.")
        cost = upkeep_of(play, caster, name)
        afford_points(caster, cost)
        active = tuple(_extended(one) if one.power == name else one for one in caster.active)
        play.change(self.actor, active=active)
        pay_points(play, self.actor, cost, name)
        kept = (power for power in active if power.power == name)
        last = max(kept, key=lambda power: (power.ends, power.until))
        play.tell_numbers(f"{self.actor}'s {name} lasts {time_left(play, last)}.", self.actor)


class Dismiss(_OnActive, frozen=True):
    """End a lasting power."""

    verb = "dismiss"
    title = "Dismiss a power"

    def resolve(self, play: Play) -> None:
        name = self.running(play)
        end_powers(play, self.actor, lambda power: power.power == name)


def sheddable(character: Character) -> dict[str, Effect]:
    """The powers that `shrug` can end: what lowers a trait first, and then the oldest."""
    held = {title: one for title, one in character.effects.items() if "shed" in one.details}
    lowering = {title: one for title, one in held.items() if "lowers" in one.details}
    others = {title: one for title, one in held.items() if title not in lowering}
    if not character.lowered:
        return others
    # A trait can be lowered by hand, with no effect to show for it.
    return (lowering or {LOWER_TRAIT: Effect(details={"lowers": 1, "shed": "Spirit"})}) | others


def _sheddable_names(play: Play, character: Character | None) -> list[str]:
    return list(sheddable(character)) if character else []


class Shrugging(Purpose, frozen=True):
    kind = "shrug"

    power: str = LOWER_TRAIT

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'fights' if roll.success else 'fails to shrug off'} {self.power}"

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        character = play.characters[name]
        effect = sheddable(character).get(self.power)
        if not (roll.success and effect):
            return
        details = effect.details
        if "lowers" in details and not roll.raises and max(character.lowered.values()) > 1:
            play.change(name, lowered={t: n - 1 for t, n in character.lowered.items() if n > 1})
        elif details.get("sheds") == "step" and "raised" in details and not roll.raises:
            weaker = replace(effect, details=omitting("raised", details))
            play.change(name, effects=character.effects | {self.power: weaker})
        elif details.get("sheds") == "raise" and not roll.raises:
            play.tell(f"Only a raise would end {self.power}.", name)
            return
        else:
            if "lowers" in details:
                play.change(name, lowered={})
            end_effect(play, name, self.power)
            return
        play.tell(f"{self.power} weakens its hold on {name}.", name, tone="good")


class Shrug(Rolled, frozen=True):
    """Roll to be rid of a power such as Lower Trait or Blind."""

    verb = "shrug"
    title = "Shrug off a power"
    words = ("actor", "power")

    power: Annotated[str | None, Text(_sheddable_names)] = None
    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(sheddable(character))

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        held = sheddable(character)
        title = (
            _meant(play, character, self.power, list(held))
            if self.power
            else next(iter(held), None)
        )
        if title is None:
            what = self.power or "power"
            raise Refusal(
                "bad_value", f"{self.actor} has no {what} to shrug off. Carry on playing."
            )
        details = held[title].details
        modifiers = given(self.mod)
        if "resist" in details:
            modifiers.append(Modifier(int(details["resist"]), f"a strong {title}"))
        if play.table.round:
            play.change(self.actor, counted=(*character.counted, SHRUGGED))
        trait = str(details["shed"])
        roll_trait(
            play,
            character,
            trait=skill_named(play, trait) or trait,
            purpose=Shrugging(title),
            modifiers=modifiers,
            occasion=replace(self.toggles(play), weapon=title, facts=("power",)),
        )


class SoulDrain(Deed, frozen=True):
    """With the Edge for it, take a level of Fatigue to regain Power Points."""

    verb = "drain"
    title = "Trade Fatigue for Power Points"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        able = total(play, character, "fatigue_pp") and character.fatigue < MOST_FATIGUE
        return bool(able and room_for_points(play, character))

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        points = total(play, character, "fatigue_pp")
        if not points:
            raise Refusal(
                "against_rules", f"{self.actor} has no Edge that trades Fatigue for power."
            )
        if character.fatigue >= MOST_FATIGUE:
            play.forbid("It cannot be the level of Fatigue that Incapacitates.")
        if not room_for_points(play, character):
            play.forbid(f"{self.actor} has all their Power Points.")
        tire(play, self.actor, 1)
        restore_points(play, self.actor, points, "Fatigue")
