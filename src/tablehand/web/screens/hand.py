"""What one character can do now: targets, toggles, and the buttons that use them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import Field
from tablehand.core.layouts.controls import Button, Section
from tablehand.core.model.verbs import option_fields
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import values_for
from tablehand.table.viewing.buttons import ShownButton, describe_button
from tablehand.web.screens.roster import rows_of
from tablehand.web.visits import Visit


class Toggle(Struct, frozen=True):
    field: Field
    name: str
    """Its key in the page's `ui`."""
    value: str
    values: list[str]


class Aim(Struct, frozen=True):
    target: str | None
    likely: list[str]
    """Standing opponents: those in the fight, if there is one."""
    others: list[str]


def toggles_in_force(ui: Mapping[str, str], name: str) -> dict[str, str]:
    prefix = f"o.{name}."
    return {k.removeprefix(prefix): v for k, v in ui.items() if k.startswith(prefix) and v}


def _aim(visit: Visit, character: Any, chosen: str | None) -> Aim:
    rows = rows_of(visit.shared_view)
    order = visit.view.order()
    seen = [other for other in visit.view.seen() if other is not character]
    likely = [
        other.name
        for other in seen
        if (other.name in order if order else not (other.hidden or other.away))
        and not rows[other.name].status.fallen
        and visit.game.opposed(character, other)
    ]
    others = [other.name for other in seen if other.name not in likely]
    if chosen in likely + others:
        return Aim(chosen, likely, others)
    last = character.remembered.get("target")
    if last in likely:
        return Aim(last, likely, others)
    # Whoever has attacked them, or else whoever has been picked on least.
    aims = {other.name: other.remembered.get("target") for other in visit.view.seen()}
    picked_on = Counter(aims.values())
    target = min(
        likely, key=lambda other: (aims[other] != character.name, picked_on[other]), default=None
    )
    return Aim(target, likely, others)


def _toggles(
    visit: Visit, character: Any, buttons: Iterable[Button], given: Mapping[str, str]
) -> list[Toggle]:
    """Every toggle that the verb of one of the buttons takes."""
    gm = visit.viewer.is_gm
    fields: dict[str, Field] = {}
    for typed in dict.fromkeys(button.line.verb for button in buttons):
        verb = verb_named(visit.game, typed)
        for field in option_fields(verb):
            if field.about.toggle and (gm or not field.about.gm):
                fields.setdefault(field.key, field)
        if gm:
            fields |= {field.key: field for field in table_options(verb) if field.key == "secret"}
    name = character.name
    return [
        Toggle(
            field=field,
            name=f"o.{name}.{key}",
            value=given.get(key, ""),
            values=[value for value in values_for(visit.play, field, character) if value != name],
        )
        for key, field in fields.items()
    ]


def _rolls(visit: Visit, section: Section, given: Mapping[str, str]) -> list[ShownButton]:
    # Odds are costly, so a folded section has none until it is opened.
    odds = not section.folded or f"open.{section.title}" in visit.ui
    return [describe_button(visit.view, button, given, odds=odds) for button in section.buttons]


def hand(visit: Visit, character: Any) -> Markup:
    view, play = visit.view, visit.play
    given = toggles_in_force(visit.ui, character.name)
    aim = _aim(visit, character, given.pop("@target", None))
    controls = visit.game.controls(play, character, play.characters.get(aim.target or ""))
    choices = [replace(one, chosen=given.get(one.key, one.chosen)) for one in controls.choices]
    on_attacks = given | {one.key: one.chosen for one in choices if one.chosen}
    sections = visit.game.rolls(play, character)
    rolls = [button for section in sections for button in section.buttons]
    toggles = _toggles(visit, character, [*rolls, *controls.attacks], given)
    context = {
        "character": character,
        "row": rows_of(visit.shared_view)[character.name],
        "aim": aim,
        "choices": choices,
        "toggles": toggles,
        "attacks": [describe_button(view, button, on_attacks) for button in controls.attacks],
        "rolls": [(section, _rolls(visit, section, given)) for section in sections],
        "actions": [describe_button(view, button, given) for button in controls.actions],
    }
    return Markup(visit.render("parts/hand.html", context))
