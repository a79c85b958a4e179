"""What `roll` and every action share: who may act, and the Support that the roll uses up."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Ignore, Using
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion, eased
from tablehand.games.savage.model.derived.traits import trait_names
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.toggles import toggled

MOST_SUPPORT = 4

_RUNNING = Modifier(-2, "running")

Mod = Annotated[int, About("Added to the roll, for the circumstances.", "Modifier", toggle=True)]
Actions = Annotated[
    int, Number(1, 3), About("How many this turn: −2 for each after the first.", toggle=True)
]
Trait = Annotated[str, Text(trait_names)]
TargetNumber = Annotated[int, About("What the roll must reach.", "Target number")]


class Deed(Verb[Play], frozen=True):
    """A verb that a player sends for their own character."""

    by: ClassVar[Literal["gm", "actor", "turn", "player", "anyone"]] = "actor"
    words: ClassVar[tuple[str, ...]] = ("actor",)

    actor: Who

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is not None and not character.dead and cls.applies(play, character)

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return True


class Rolled(Deed, frozen=True, kw_only=True):
    """A deed that makes one trait roll."""

    rolls = True

    using: Using = ()
    ignore: Ignore = ()
    wild_die: Annotated[
        Literal["d4", "d6", "d8", "d10", "d12"] | None, About("In place of a d6.", "Wild Die")
    ] = None

    def toggles(self, play: Play, roller: str | None = None) -> Occasion:
        """For `roll_trait`. A `roller` rolls in place of the actor."""
        occasion = toggled(play, roller or self.actor, self.using, self.ignore)
        if self.wild_die:
            return replace(occasion, wild_sides=int(self.wild_die.removeprefix("d")))
        return occasion

    def opposed_by(self) -> str | None:
        return None

    def forecast(self, play: Play) -> Forecast | None:
        return with_win(RollOdds((self.actor,)), self.actor, self.opposed_by())


def hindered_by(character: Character) -> str:
    """What keeps them from taking an action, if anything does."""
    if character.incapacitated:
        return "dead" if character.dead else "Incapacitated"
    return "Stunned" if character.stunned else "Shaken" if character.shaken else ""


def begin_acting(play: Play, name: str) -> Character:
    if play.pending:
        play.act(name)
        play.take_help(name)
    return play.characters[name]


def begin_action(play: Play, name: str, *, actions: int = 0, escaping: bool = False) -> Character:
    """`actions` is how many they declared. Without it, this one does not count toward them."""
    character = begin_acting(play, name)
    if state := hindered_by(character):
        play.forbid(f"{name} is {state}, and cannot take an action.")
    if character.held == "bound" and not escaping:
        play.forbid(f"{name} is Bound, and can only try to escape.")
    if actions and play.narrate and play.table.round:
        character = _count_action(play, character, actions)
    return play.change(name, rested=0) if character.rested else character


def _count_action(play: Play, character: Character, declared: int) -> Character:
    """It only warns, since the GM may have ruled the action free or added its penalty by hand."""
    name = character.name
    actions = (*character.actions, declared)
    if len(actions) > min(actions):
        text = f"{name} has taken {len(actions)} actions this turn, and declared {min(actions)}."
        play.tell(text, name, rule="Multi-Actions: all are at −2 for each after the first")
    if character.holding:
        play.tell(f"{name} acts, but is on Hold until they Interrupt.", name)
    return play.change(name, actions=actions)


def effort(
    play: Play,
    character: Character,
    trait: str,
    mod: int,
    actions: int,
    occasion: Occasion = AT_REST,
) -> list[Modifier]:
    """The modifiers of a `roll` or an action. This uses up the character's Support."""
    modifiers = given(mod)
    if actions > 1:
        penalty = Modifier(2 - 2 * actions, f"{actions} actions")
        modifiers.append(eased(play, character, "ignore_actions", occasion, penalty))
    if character.ran:
        modifiers.append(eased(play, character, "ignore_running", occasion, _RUNNING))
        play.change(character.name, ran=bool(play.table.round))
    if character.support or trait in character.lasting or trait in character.inspired:
        lasting = dict(character.lasting)
        inspired = dict(character.inspired)
        support = character.support + lasting.pop(trait, 0) + inspired.pop(trait, 0)
        play.change(character.name, support=0, lasting=lasting, inspired=inspired)
        if support:
            bonus = support if trait == "Strength" else min(support, MOST_SUPPORT)
            modifiers.append(Modifier(bonus, "Support"))
    return modifiers


def use_limited(play: Play, name: str, *, free: bool = False) -> None:
    if not play.table.round:
        return
    key = "limited_free" if free else "limited"
    used = getattr(play.table, key)
    if name in used:
        play.forbid(f"{name} has used this round's limited {'free ' if free else ''}action.")
    play.change_table(**{key: (*used, name)})


def require(play: Play, switch: str, rule: str) -> None:
    if not getattr(play.rules, switch):
        play.forbid(f"This campaign does not use {rule}. The switch is {switch}.")
