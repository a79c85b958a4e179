"""What one character most likely does now, and what else is one tap away."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from msgspec import Struct

from tablehand.core.layouts.controls import Controls, Section
from tablehand.core.rules.fights import company
from tablehand.table.buttons.moves import ShownButton, describe_button, describe_move
from tablehand.table.viewing.views import View

LEADING_MOVES = 4


class Aim(Struct, frozen=True):
    target: str | None
    likely: list[str]
    """Standing opponents: those in the fight, if there is one."""


class ShownSection(Struct, frozen=True):
    title: str
    buttons: list[ShownButton]


class Hand(Struct, frozen=True, kw_only=True):
    aim: Aim
    scene: list[ShownButton]
    """Those of the likeliest that are their part in a scene. They take no chosen target."""
    moves: list[ShownButton]
    """The likeliest, in the order in which the game lists them."""
    kinds: list[str]
    """Each stands for moves that `moves_of_kind` describes."""
    others: list[ShownButton]
    """Those that are of no kind."""
    stances: list[ShownSection]
    extras: list[ShownSection]


def aim_of(view: View, character: Any, chosen: str | None = None) -> Aim:
    game = view.game
    likely = [
        other.name
        for other in company(view.play, character.name)
        if game.opposed(character, other) and not game.has_fallen(other)
    ]
    for preferred in chosen, character.remembered.get("target"):
        if preferred in likely:
            return Aim(preferred, likely)
    # Whoever has attacked them, or else whoever has been picked on least.
    aims = {other.name: other.remembered.get("target") for other in view.seen()}
    picked_on = Counter(aims.values())
    target = min(
        likely, key=lambda other: (aims[other] != character.name, picked_on[other]), default=None
    )
    return Aim(target, likely)


def short_names(view: View, names: Iterable[str]) -> dict[str, str]:
    """For a row of chips: after the first of a group, only their number."""
    characters = view.play.characters
    short = {}
    for group, run in groupby(names, lambda name: name in characters and characters[name].group):
        for place, name in enumerate(run):
            short[name] = name.removeprefix(group).strip() if group and place else name
    return short


def _controls(view: View, character: Any, aim: Aim) -> Controls:
    return view.game.controls(view.play, character, view.play.characters.get(aim.target or ""))


def hand_of(view: View, character: Any, target: str | None = None) -> Hand:
    aim = aim_of(view, character, target)
    controls = _controls(view, character, aim)
    buttons = controls.moves
    by_likelihood = sorted((one for one in buttons if one.likely), key=lambda one: -one.likely)
    leading = by_likelihood[:LEADING_MOVES]
    rest = [one for one in buttons if one not in leading]
    aimed = (*controls.attacks, *controls.actions)
    return Hand(
        aim=aim,
        scene=[describe_move(view, one) for one in controls.scene if one in leading],
        moves=[describe_move(view, one) for one in aimed if one in leading],
        kinds=list(dict.fromkeys(one.kind for one in rest if one.kind)),
        others=[describe_button(view, one, odds=False) for one in rest if not one.kind],
        stances=[_section(view, section) for section in controls.stances],
        extras=[_section(view, section) for section in controls.extras],
    )


def moves_of_kind(view: View, character: Any, kind: str, target: str | None) -> list[ShownButton]:
    controls = _controls(view, character, aim_of(view, character, target))
    return [describe_move(view, one) for one in controls.moves if one.kind == kind]


def _section(view: View, section: Section) -> ShownSection:
    return ShownSection(section.title, [describe_button(view, one) for one in section.buttons])
