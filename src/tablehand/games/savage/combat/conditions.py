"""Gaining and losing conditions and Fatigue, and all that ends with a turn."""

from collections.abc import Iterable

from tablehand.games.savage.combat.lasting import powers_begin_turn, powers_finish_turn
from tablehand.games.savage.combat.reacting import Reaction
from tablehand.games.savage.model.character import (
    MOST_FATIGUE,
    NEXT_TURN,
    OVER,
    THIS_TURN,
    Character,
    Held,
    Play,
)
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.rolls.bennies import can_pay, pay
from tablehand.games.savage.rolls.results import Purpose, TraitRoll


def shake(play: Play, name: str) -> None:
    character = play.characters[name]
    if not (character.shaken or character.incapacitated or character.vehicle):
        play.change(name, shaken=True)
        play.tell(f"{name} is Shaken.", name, tone="bad")
        if character.holding:
            lose_hold(play, name)


def unshake(play: Play, name: str) -> None:
    if play.characters[name].shaken:
        play.change(name, shaken=False)
        play.tell(f"{name} is no longer Shaken.", name, tone="good")


def stun(play: Play, name: str) -> None:
    character = play.change(name, stunned=True, prone=True, distraction=NEXT_TURN)
    play.tell(f"{name} is Stunned.", name, tone="bad")
    if character.grips:
        review_grips(play)
    if character.holding:
        lose_hold(play, name)


def distract(play: Play, name: str, rule: str = "") -> None:
    play.change(name, distraction=NEXT_TURN)
    play.tell(f"{name} is Distracted.", name, tone="bad", rule=rule)


def expose(play: Play, name: str) -> None:
    play.change(name, exposure=NEXT_TURN)
    play.tell(f"{name} is Vulnerable.", name, tone="bad")


def restrain(play: Play, name: str, held: Held, hardness: int | None) -> None:
    """Entangle or Bind them. A device has a Hardness, and allows a fresh try at escaping."""
    play.change(name, held=held, hardness=hardness, struggled=False)
    play.tell(f"{name} is {held.capitalize()}.", name, tone="bad")
    review_grips(play)


def set_free(play: Play, name: str) -> None:
    play.change(name, held=None, hardness=None, struggled=False, held_at=0)
    play.tell(f"{name} is free.", name, tone="good")


def let_go(play: Play, name: str, held: Iterable[str]) -> None:
    """Each of `held` is free, unless someone else has a grip on them too."""
    play.change(name, grips=(), pinning=False)
    for one in held:
        if not any(one in other.grips for other in play.characters.values()):
            set_free(play, one)


def review_grips(play: Play, leaving: str | None = None) -> None:
    """A grappler who is Stunned or down lets go. One who holds someone Bound is Vulnerable."""
    characters = play.characters
    for name in [name for name, one in characters.items() if one.grips]:
        grappler = characters[name]
        held = tuple(one for one in grappler.grips if one != leaving and characters[one].held)
        if grappler.stunned or grappler.incapacitated or name == leaving:
            let_go(play, name, held)
        else:
            pinning = any(characters[one].held == "bound" for one in held)
            play.change(name, grips=held, pinning=pinning)


def lose_hold(play: Play, name: str) -> None:
    play.change(name, holding=False)
    play.tell(f"{name} is no longer on Hold, and loses the turn.", name, tone="bad")
    finish_turn(play, play.characters[name])


def begin_turn(play: Play, character: Character) -> None:
    if character.distraction or character.exposure or character.aim or character.defending:
        play.change(
            character.name,
            distraction=min(character.distraction, THIS_TURN),
            exposure=min(character.exposure, THIS_TURN),
            aim=min(character.aim, THIS_TURN),
            defending=False,
        )
    if character.effects:
        powers_begin_turn(play, play.characters[character.name])


def finish_turn(play: Play, character: Character) -> None:
    name = character.name
    if character.distraction or character.exposure or character.aim or character.support:
        timers = "distraction", "exposure", "aim"
        ended = [timer for timer in timers if getattr(character, timer) == THIS_TURN]
        after = play.change(name, support=0, **dict.fromkeys(ended, OVER))
        if character.distracted and not after.distracted:
            play.tell(f"{name} is no longer Distracted.", name)
        if character.vulnerable and not after.vulnerable:
            play.tell(f"{name} is no longer Vulnerable.", name)
    if character.ran or character.burst:
        play.change(name, ran=False, burst=None)
    if character.inspired or character.conviction_lapsed:
        play.change(name, inspired={}, conviction_lapsed=False)
    if character.active or character.effects:
        powers_finish_turn(play, name)


def tire(play: Play, name: str, levels: int) -> None:
    """A third level of Fatigue Incapacitates, and removing it revives."""
    before = play.characters[name]
    level = max(0, min(before.fatigue_level + levels, MOST_FATIGUE + 1))
    exhausted = level > MOST_FATIGUE
    down = exhausted or before.struck_down or before.dead
    play.change(
        name,
        fatigue=min(level, MOST_FATIGUE),
        fatigued_by=before.fatigued_by[:level],
        exhausted=exhausted,
        incapacitated=down,
        shaken=before.shaken and not down,
        holding=before.holding and not down,
    )
    play.tell_numbers(f"{name} has {level or 'no'} Fatigue.", name)
    if down != before.incapacitated:
        review_grips(play)
        play.tell(f"{name} {'collapses, Incapacitated' if down else 'revives'}.", name)


class Unshaking(Purpose, frozen=True):
    kind = "unshake"
    doing = "recover from being Shaken"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return False

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            play.change(roll.actor, shaken=False)


class Unshake(Reaction, frozen=True):
    kind = "unshake"
    trait = "Spirit"

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        if not character.shaken:
            return ()
        return ("roll", "benny") if can_pay(play, character) else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "roll":
            self.roll(play, choice, self.trait, Unshaking())
            return
        pay(play, self.actor, "Unshake")
        unshake(play, self.actor)
        play.mark(success=True)

    def prompt(self, play: Play) -> str:
        return "Shaken: roll Spirit to recover and act."

    def label(self, play: Play, option: str) -> str:
        return super().label(play, option) if option == "roll" else "Spend a Benny"


class Unstunning(Purpose, frozen=True):
    kind = "unstun"
    doing = "recover from being Stunned"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.raises and play.characters[roll.actor].stunned

    def land(self, play: Play, roll: TraitRoll) -> None:
        character = play.characters[roll.actor]
        if roll.success and character.stunned:
            exposure = max(character.exposure, THIS_TURN if roll.raises else NEXT_TURN)
            play.change(roll.actor, stunned=False, exposure=exposure)


class Unstun(Reaction, frozen=True):
    kind = "unstun"
    trait = "Vigor"

    def options(self, play: Play) -> tuple[str, ...]:
        return super().options(play) if play.characters[self.actor].stunned else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.roll(play, choice, self.trait, Unstunning())

    def prompt(self, play: Play) -> str:
        return "Stunned: roll Vigor to come round."
