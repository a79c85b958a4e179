"""Grappling, crushing and pushing."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.wielding import weapon_names, wielded
from tablehand.games.savage.combat.conditions import let_go, review_grips
from tablehand.games.savage.combat.harming.damage import Blow, roll_damage
from tablehand.games.savage.combat.reacting import Reaction
from tablehand.games.savage.combat.situations import GangUp, gang_up
from tablehand.games.savage.model.character import Character, Held, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import Occasion, shields_of
from tablehand.games.savage.model.derived.traits import called, scale_of, size_of
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.rolls.acting import Actions, Deed, Mod, Rolled, begin_action, effort
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.opposed import Contest, Resist, Resisting, Wrestling
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait

_MOST_SIZES_BIGGER = 2
_RUN_UP = Modifier(2, "a run-up")
_HARD_PUSH = Modifier(-2, "a hard push")


def _scale_over(play: Play, one: str, other: str) -> int:
    own, theirs = (scale_of(size_of(play, play.characters[name])) for name in (one, other))
    return own - theirs


class _Wrestle(Rolled, frozen=True):
    words = ("actor", "target")

    target: Who
    mod: Mod = 0
    actions: Actions = 1

    def opposed_by(self) -> str:
        return self.target

    def begin(self, play: Play) -> Character:
        character = begin_action(play, self.actor, actions=self.actions)
        if self.target == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot {self.verb} themselves. Name another.")
        bigger = size_of(play, play.characters[self.target]) - size_of(play, character)
        if bigger > _MOST_SIZES_BIGGER:
            play.forbid(f"{self.target} is too big for {self.actor} to {self.verb}.")
        return character

    def oppose(self, play: Play, contest: Contest, added: list[Modifier]) -> None:
        """Both sides roll the same trait."""
        character = play.characters[self.actor]
        trait = contest.resist
        occasion = replace(self.toggles(play), kind=self.verb, trait=trait)
        modifiers = effort(play, character, trait, self.mod, self.actions, occasion)
        modifiers += (modifier for modifier in added if modifier.amount)
        purpose = Wrestling(contest, self.verb)
        roll_trait(play, character, trait, purpose, modifiers, occasion=occasion)


class Grappling(Contest, frozen=True):
    total: int = 0

    def resistance(self, roll: TraitRoll) -> Resist:
        return Resist(self.other, replace(self, total=roll.total), roll.total, roll.attempt.trait)

    def win(self, play: Play, margin: int) -> None:
        held: Held = "bound" if margin >= RAISE or play.characters[self.other].held else "entangled"
        grips = dict.fromkeys((*play.characters[self.actor].grips, self.other))
        play.change(self.other, held=held, held_at=self.total)
        play.change(self.actor, grips=tuple(grips))
        play.tell(f"{self.other} is {held.capitalize()}.", self.other, tone="bad")
        review_grips(play)


class Grapple(_Wrestle, frozen=True):
    """Opposed Athletics. A win Entangles; by 4 or more, or on the Entangled, it Binds."""

    verb = "grapple"
    title = "Grapple"

    gangup: GangUp = None

    def resolve(self, play: Play) -> None:
        character = self.begin(play)
        counted = gang_up(play, character, play.characters[self.target])
        added = [
            Modifier(counted if self.gangup is None else self.gangup, "Gang Up"),
            Modifier(-abs(_scale_over(play, self.actor, self.target)), "Scale"),
        ]
        self.oppose(play, Grappling(self.actor, self.target, called(play, "Athletics")), added)


class Crush(Deed, frozen=True):
    """Deal their Strength as damage to a foe whom they hold."""

    verb = "crush"
    title = "Crush"
    words = ("actor", "target")
    rolls = True

    target: Who
    weapon: Annotated[str | None, Text(weapon_names), About("A bite, in place of Strength.")] = None
    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.grips)

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor)
        if self.target not in character.grips:
            play.forbid(f"{self.actor} is not holding {self.target}. Grapple first.")
        blow = Blow(self.target, "Str", occasion=Occasion(facts=("unarmed",)))
        if self.weapon:
            name, weapon = wielded(play, character, self.weapon)
            occasion = replace(blow.occasion, weapon=name, type=weapon.type)
            blow = Blow(self.target, weapon.damage, weapon.ap, occasion=occasion)
        roll_damage(play, self.actor, blow, self.mod)

    def forecast(self, play: Play) -> Forecast:
        return HarmOdds.on(play, self.target, self.actor)


class Unhand(Deed, frozen=True):
    """Let go of everyone whom they hold. It is no action."""

    verb = "unhand"
    title = "Let go"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.grips)

    def resolve(self, play: Play) -> None:
        held = play.characters[self.actor].grips
        if not held:
            raise Refusal("bad_value", f"{self.actor} is holding no one. Grapple first.")
        play.tell(f"{self.actor} lets go.", self.actor)
        let_go(play, self.actor, held)


class Brace(Resist, frozen=True):
    def answer(self, play: Play, option: str, choice: Choice) -> None:
        resisting = Resisting(self.contest, self.versus)
        shields = shields_of(play.characters[self.actor])
        self.roll(play, choice, self.contest.resist, resisting, *shields, tn=self.total)


class Pushing(Contest, frozen=True):
    def resistance(self, roll: TraitRoll) -> Resist:
        return Brace(self.other, self, roll.total, roll.attempt.trait)

    def win(self, play: Play, margin: int) -> None:
        hard = margin >= RAISE
        inches = (2 if hard else 1) * (2 if _scale_over(play, self.actor, self.other) > 0 else 1)
        play.tell(f'{self.other} is pushed back {inches}".', self.other, tone="bad")
        play.then(Footing(self.other, hard=hard))


class Balancing(Purpose, frozen=True):
    kind = "footing"
    doing = "keep their feet"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        if not roll.success:
            play.change(roll.actor, prone=True)
            play.tell(f"{roll.actor} falls prone.", roll.actor, tone="bad")


class Footing(Reaction, frozen=True):
    kind = "footing"
    trait = "Athletics"

    hard: bool

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        extra = [_HARD_PUSH] if self.hard else []
        self.roll(play, choice, called(play, self.trait), Balancing(), *extra)

    def prompt(self, play: Play) -> str:
        return f"Pushed: roll {called(play, self.trait)} or fall prone."


class Push(_Wrestle, frozen=True):
    """An opposed roll to shove a foe back, and perhaps over. Both add a shield's Parry."""

    verb = "push"
    title = "Push"

    trait: Annotated[Literal["Strength", "Athletics"], About("What both sides roll.")] = "Strength"
    charge: Annotated[bool, About('+2 after 2" or more.', "With a run-up", toggle=True)] = False

    def resolve(self, play: Play) -> None:
        character = self.begin(play)
        added = shields_of(character) + ([_RUN_UP] if self.charge or character.ran else [])
        self.oppose(play, Pushing(self.actor, self.target, called(play, self.trait)), added)
