"""Lasting powers run out. What they give their targets follows from the casters' `active`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, get_args

from msgspec.structs import replace

from tablehand.core.model.effects import Effect
from tablehand.core.names import find
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.model.character import Active, Character, Play

Brief = Literal["next_turn", "this_turn", "fight", "joker", "turn_begins"]
"""What ends an effect that no caster keeps up."""
LASTS = "lasts"
"""The key in an effect's `details` that holds its `Brief`."""


def powers_on(play: Play, name: str) -> Iterator[tuple[str, Active]]:
    """The lasting powers that `name` bears, each with its caster."""
    for caster in play.characters.values():
        yield from ((caster.name, power) for power in caster.active if power.target == name)


def begin_power(play: Play, caster: str, power: Active) -> None:
    play.change(caster, active=(*play.characters[caster].active, power))
    if power.target:
        _update_bearer(play, power.target, power.gives)


def end_powers(play: Play, name: str, ends: Callable[[Active], bool] = lambda power: True) -> None:
    active = play.characters[name].active
    ended = [power for power in active if ends(power)]
    if not ended:
        return
    left = tuple(power for power in active if power not in ended)
    play.change(name, active=left)
    for title in dict.fromkeys(power.power for power in ended):
        if all(power.power != title for power in left):
            play.tell_numbers(f"{name}'s {title} ends.", name)
    for power in ended:
        if power.target:
            _update_bearer(play, power.target, power.gives)


def _update_bearer(play: Play, name: str, titles: Iterable[str]) -> None:
    """Bring a target's effects into line with the powers that they bear.

    No power stacks with itself: the larger counts, or else the later.
    """
    borne = [power for _, power in powers_on(play, name)]
    boosted: dict[str, int] = {}
    for power in borne:
        if power.steps:
            boosted[power.trait] = max(boosted.get(power.trait, 0), power.steps)
    play.change(name, boosted=boosted)
    for title in titles:
        held = play.characters[name].effects
        spelt = find(title, held) or title
        given = [power.gives[title] for power in reversed(borne) if title in power.gives]
        best = max(given, key=lambda effect: "raised" in effect.details, default=None)
        if best is None:
            end_effect(play, name, spelt)
        elif best != held.get(spelt):
            put_effect(play, name, title, best)


def effect_ended(play: Play, name: str, effect: Effect) -> None:
    """A power that is taken off its target ends for its caster too. A modifier can go alone."""
    if not effect.source or "mod" in effect.details:
        return
    if effect.details.get("lowers"):
        play.change(name, lowered={})
    for caster in dict(powers_on(play, name)):
        end_powers(
            play, caster, lambda power: power.target == name and effect.source in power.gives
        )


def time_passes(play: Play, name: str) -> None:
    """A fight has ended, or the clock has moved. Only a power timed in minutes can outlast that."""
    end_powers(play, name, lambda power: not power.minutes or power.ends <= play.table.clock)
    end_brief(play, name, *get_args(Brief))
    character = play.characters[name]
    if character.spent or character.inspired or character.conviction_lapsed:
        play.change(name, spent=(), inspired={}, conviction_lapsed=False)


def round_ends(play: Play, name: str, number: int) -> None:
    end_powers(play, name, lambda power: not power.minutes and power.until <= number)


def powers_begin_turn(play: Play, character: Character) -> None:
    due = {
        title: replace(effect, details=effect.details | {LASTS: "this_turn"})
        for title, effect in character.effects.items()
        if effect.details.get(LASTS) == "next_turn"
    }
    if due:
        play.change(character.name, effects=character.effects | due)


def powers_finish_turn(play: Play, name: str) -> None:
    round_ends(play, name, play.table.round)
    end_brief(play, name, "this_turn")


def end_brief(play: Play, name: str, *spans: Brief) -> None:
    for title, effect in play.characters[name].effects.items():
        if effect.details.get(LASTS) in spans:
            end_effect(play, name, title)
