"""What one character can do now: targets, toggles, and the buttons that use them."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.controls import Button, Choices, Section
from tablehand.core.fields import Field
from tablehand.core.verbs import option_fields
from tablehand.table.commands import table_options, verb_named
from tablehand.table.completion import values_for
from tablehand.web.screens.buttons import Key, key_for
from tablehand.web.visits import Visit


class Toggle(Struct, frozen=True):
    field: Field
    name: str
    """Its key in the page's `ui`."""
    value: str
    values: list[str]


class Hand(Struct, frozen=True):
    character: Any
    target: str | None
    likely: list[str]
    others: list[str]
    choices: list[Choices]
    toggles: list[Toggle]
    attacks: list[Key]
    rolls: list[tuple[str, list[Key], bool]]
    actions: list[Key]


def toggles_in_force(visit: Visit, name: str) -> dict[str, str]:
    prefix = f"o.{name}."
    return {k.removeprefix(prefix): v for k, v in visit.ui.items() if k.startswith(prefix) and v}


def _targets(visit: Visit, character: Any) -> tuple[list[str], list[str]]:
    """Standing opponents (those in the fight, if there is one), and everyone else."""
    game, order = visit.game, visit.view.order()
    seen = [other for other in visit.view.seen() if other is not character]
    likely = [
        other.name
        for other in seen
        if game.opposed(character, other)
        and (other.name in order if order else not (other.hidden or other.away))
        and not game.status(visit.play, other).fallen
    ]
    return likely, [other.name for other in seen if other.name not in likely]


def _target(visit: Visit, character: Any, likely: list[str], others: list[str]) -> str | None:
    chosen = visit.ui.get(f"o.{character.name}.@target")
    if chosen in likely + others:
        return chosen
    last: str | None = character.remembered.get("target")
    if last in likely:
        return last
    # Whoever has attacked them, or else whoever has been picked on least.
    aims = {other.name: other.remembered.get("target") for other in visit.view.seen()}
    picked_on = Counter(aims.values())
    return min(
        likely, key=lambda name: (aims[name] != character.name, picked_on[name]), default=None
    )


def _toggles(visit: Visit, character: Any, buttons: list[Button]) -> list[Toggle]:
    fields: dict[str, Field] = {}
    for name in dict.fromkeys(button.line.verb for button in buttons):
        verb = verb_named(visit.game, name)
        for field in option_fields(verb):
            if field.about.toggle and (visit.viewer.is_gm or not field.about.gm):
                fields.setdefault(field.key, field)
        if visit.viewer.is_gm:
            fields |= {field.key: field for field in table_options(verb) if field.key == "secret"}
    toggles = []
    for key, field in fields.items():
        name = f"o.{character.name}.{key}"
        values = [v for v in values_for(visit.play, field, character) if v != character.name]
        toggles.append(Toggle(field, name, visit.ui.get(name, ""), values))
    return toggles


def _rolls(visit: Visit, section: Section, given: dict[str, str]) -> tuple[str, list[Key], bool]:
    """Odds are costly, so a folded section has none until it is opened."""
    odds = not section.folded or f"open.{section.title}" in visit.ui
    keys = [key_for(visit, button, given, odds=odds) for button in section.buttons]
    return section.title, keys, section.folded


def hand_of(visit: Visit, character: Any) -> Hand:
    likely, others = _targets(visit, character)
    target = _target(visit, character, likely, others)
    controls = visit.game.controls(visit.play, character, visit.play.characters.get(target or ""))
    given = toggles_in_force(visit, character.name)
    choices = [replace(one, chosen=given.get(one.key, one.chosen)) for one in controls.choices]
    chosen = {one.key: one.chosen for one in choices if one.chosen}
    rolls = [button for section in controls.rolls for button in section.buttons]
    return Hand(
        character,
        target,
        likely,
        others,
        choices,
        _toggles(visit, character, [*rolls, *controls.attacks]),
        [key_for(visit, button, given | chosen) for button in controls.attacks],
        [_rolls(visit, section, given) for section in controls.rolls if section.buttons],
        [key_for(visit, button, given) for button in controls.actions],
    )
