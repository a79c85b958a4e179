"""Effects: putting one on a character, what it adds, and how it runs out."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Number, Text, Whom
from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.model.state import Character, omitting
from tablehand.core.model.verbs import Verb, added_options
from tablehand.core.names import find, look_up
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

EFFECT_LIMIT = 100
Amount = Annotated[int | None, Number(-999, 999)]
"""The type of an option that changes one of a game's numbers."""

_P = TypeVar("_P", bound=AnyPlay, contravariant=True)


def put_effect(play: AnyPlay, name: str, title: str, effect: Effect) -> None:
    """It takes the place of any of the same title."""
    held = play.characters[name].effects
    title = find(title, held) or title
    if title not in held and len(held) >= EFFECT_LIMIT:
        raise Refusal("too_large", f"No one has more than {EFFECT_LIMIT} effects. Remove one.")
    play.change(name, effects=held | {title: effect})
    if not play.narrate:
        return
    does = ", ".join(filter(None, (*effect.changes(), effect.time_left())))
    # Anyone can see that an NPC has an effect, but what it does is among their numbers.
    if not does or play.numbers_audience(name) is not play.audience(name):
        play.tell(f"{name} has {title}.", name)
    if does:
        play.tell_numbers(f"{name} has {title}: {does}.", name)


def end_effect(play: AnyPlay, name: str, title: str) -> None:
    """Ending one may end others, so one that has already gone is passed over."""
    held = play.characters[name].effects
    if title in held:
        play.change(name, effects=omitting(title, held))
        play.tell(f"{title} ends for {name}.", name)
        play.game.effect_ended(play, name, held[title])


def use_effect(play: AnyPlay, name: str, title: str) -> None:
    """It has changed a roll."""
    _count_down(play, name, title, "uses")


def use_roll_effects(play: AnyPlay, name: str, *traits: str) -> list[Modifier]:
    """What effects add to a roll that goes by any of `traits`. Each of them is used once."""
    modifiers = [
        Modifier(effect.roll, title)
        for title, effect in play.characters[name].effects.items()
        if effect.adds_to(*traits)
    ]
    for modifier in modifiers:
        use_effect(play, name, modifier.reason)
    return modifiers


def use_number(play: AnyPlay, name: str, key: str) -> None:
    """The number `key` has counted in a roll, which uses each effect that changes it."""
    for title, effect in play.characters[name].effects.items():
        if key in effect.numbers:
            use_effect(play, name, title)


def from_effects(character: Character, key: str) -> list[Modifier]:
    """What each effect adds to the number `key`."""
    held = character.effects.items()
    return [Modifier(one.numbers[key], title) for title, one in held if key in one.numbers]


def from_worn(character: Character, key: str) -> list[Modifier]:
    """What each worn item adds to the number `key`."""
    worn = ((name, item) for name, item in character.items.items() if item.worn)
    return [Modifier(item.numbers[key], name) for name, item in worn if key in item.numbers]


def pass_round(play: AnyPlay) -> None:
    """A round has ended."""
    for name, title in list(_timed(play)):
        _count_down(play, name, title, "rounds")


def end_timed_effects(play: AnyPlay) -> None:
    """The fight has ended."""
    for name, title in list(_timed(play)):
        end_effect(play, name, title)


def _timed(play: AnyPlay) -> Iterator[tuple[str, str]]:
    for name, character in play.characters.items():
        for title, effect in character.effects.items():
            if effect.rounds:
                yield name, title


def _count_down(play: AnyPlay, name: str, title: str, limit: str) -> None:
    held = play.characters[name].effects
    left = getattr(held[title], limit) if title in held else None
    if left == 1:
        end_effect(play, name, title)
    elif left:
        play.change(name, effects=held | {title: replace(held[title], **{limit: left - 1})})


def _titles(play: AnyPlay, character: Any) -> list[str]:
    return list(character.effects) if character else []


def _traits(play: AnyPlay, character: Any) -> list[str]:
    known = character and play.knows_numbers(character.name)
    return list(play.game.traits(play, character if known else None))


class SetEffect(Verb[_P], frozen=True, kw_only=True):
    """Give a condition, bonus or reminder. The same title replaces it."""

    # A game's subclass declares its numbers as further options, each an `Amount`.

    verb = "effect"
    title = "Add or end an effect"
    words = ("names", "effect")
    by = "actor"

    names: Whom
    effect: Annotated[str, Text(_titles)]
    roll: Annotated[Amount, About("Added to their rolls.", "Rolls")] = None
    on: Annotated[
        tuple[str, ...], Items(_traits), About("Only to rolls of these traits.", "Only on")
    ] = ()
    rounds: Annotated[int | None, Number(1), About("How many, counting this one.")] = None
    uses: Annotated[int | None, Number(1), About("How many rolls it changes.")] = None
    remove: Annotated[bool, About("End it now.")] = False

    def resolve(self, play: _P) -> None:
        names = list(dict.fromkeys(self.names))
        if self.remove:
            self._remove(play, names)
            return
        numbers = {key: amount for key, amount in added_options(self, SetEffect).items() if amount}
        for name in names:
            character = play.characters[name]
            on = dict.fromkeys(play.game.trait_named(play, character, typed) for typed in self.on)
            effect = Effect(
                roll=self.roll or 0,
                on=tuple(on),
                numbers=numbers,
                rounds=self.rounds,
                uses=self.uses,
            )
            old = find(self.effect, character.effects)
            if old and character.effects[old].source:
                end_effect(play, name, old)
            put_effect(play, name, self.effect, effect)

    def _remove(self, play: _P, names: list[str]) -> None:
        """Of a group, it is enough that some have it."""
        held = (title for name in names for title in play.characters[name].effects)
        wanted = look_up("effect", self.effect, dict.fromkeys(held))
        for name in names:
            if title := find(wanted, play.characters[name].effects):
                end_effect(play, name, title)
