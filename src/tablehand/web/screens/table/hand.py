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
from tablehand.table.buttons import ShownButton, describe_button
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import values_for
from tablehand.web.screens.page import Page
from tablehand.web.screens.table.roster import rows_of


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


def _aim(page: Page, character: Any, chosen: str | None) -> Aim:
    rows = rows_of(page.shared_view)
    order = page.view.order()
    seen = [other for other in page.view.seen() if other is not character]
    likely = [
        other.name
        for other in seen
        if (other.name in order if order else not (other.hidden or other.away))
        and not rows[other.name].status.fallen
        and page.game.opposed(character, other)
    ]
    others = [other.name for other in seen if other.name not in likely]
    if chosen in likely + others:
        return Aim(chosen, likely, others)
    last = character.remembered.get("target")
    if last in likely:
        return Aim(last, likely, others)
    # Whoever has attacked them, or else whoever has been picked on least.
    aims = {other.name: other.remembered.get("target") for other in page.view.seen()}
    picked_on = Counter(aims.values())
    target = min(
        likely, key=lambda other: (aims[other] != character.name, picked_on[other]), default=None
    )
    return Aim(target, likely, others)


def _toggles(
    page: Page, character: Any, buttons: Iterable[Button], given: Mapping[str, str]
) -> list[Toggle]:
    """Every toggle that the verb of one of the buttons takes."""
    gm = page.viewer.is_gm
    fields: dict[str, Field] = {}
    for typed in dict.fromkeys(button.line.verb for button in buttons):
        verb = verb_named(page.game, typed)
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
            values=[value for value in values_for(page.play, field, character) if value != name],
        )
        for key, field in fields.items()
    ]


def _rolls(page: Page, section: Section, given: Mapping[str, str]) -> list[ShownButton]:
    # Odds are costly, so a folded section has none until it is opened.
    odds = not section.folded or f"open.{section.title}" in page.ui
    return [describe_button(page.view, button, given, odds=odds) for button in section.buttons]


def hand(page: Page, character: Any) -> Markup:
    view = page.view
    play = page.play
    given = toggles_in_force(page.ui, character.name)
    aim = _aim(page, character, given.pop("@target", None))
    controls = page.game.controls(play, character, play.characters.get(aim.target or ""))
    choices = [replace(one, chosen=given.get(one.key, one.chosen)) for one in controls.choices]
    on_attacks = given | {one.key: one.chosen for one in choices if one.chosen}
    sections = page.game.rolls(play, character)
    rolls = [button for section in sections for button in section.buttons]
    toggles = _toggles(page, character, [*rolls, *controls.attacks], given)
    context = {
        "character": character,
        "row": rows_of(page.shared_view)[character.name],
        "aim": aim,
        "choices": choices,
        "toggles": toggles,
        "attacks": [describe_button(view, button, on_attacks) for button in controls.attacks],
        "rolls": [(section, _rolls(page, section, given)) for section in sections],
        "actions": [describe_button(view, button, given) for button in controls.actions],
    }
    return Markup(page.render("parts/hand.html", context))
