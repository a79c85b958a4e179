"""What one character can do now: targets, toggles, and the buttons that use them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import Field
from tablehand.core.layouts.controls import Button, Section
from tablehand.core.model.verbs import option_fields
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import values_for
from tablehand.web.rendering import render
from tablehand.web.screens.buttons import Key, drawn_keys, key_for
from tablehand.web.screens.roster import row_of
from tablehand.web.sights import Sight, remembered
from tablehand.web.visits import Visit

_Given = Mapping[str, str]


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


@remembered
def _standing(sight: Sight) -> set[str]:
    order = sight.order()
    return {
        one.name
        for one in sight.seen()
        if (one.name in order if order else not (one.hidden or one.away))
        and not row_of(sight, one.name).status.fallen
    }


@remembered
def _targets(sight: Sight, name: str, standing: set[str]) -> tuple[list[str], list[str]]:
    character = sight.play.characters[name]
    seen = [other for other in sight.seen() if other is not character]
    likely = [o.name for o in seen if o.name in standing and sight.game.opposed(character, o)]
    return likely, [other.name for other in seen if other.name not in likely]


def _aim(sight: Sight, name: str, chosen: str | None) -> Aim:
    likely, others = _targets(sight, name, _standing(sight.shared))
    if chosen in likely + others:
        return Aim(chosen, likely, others)
    last = sight.play.characters[name].remembered.get("target")
    if last in likely:
        return Aim(last, likely, others)
    # Whoever has attacked them, or else whoever has been picked on least.
    aims = {other.name: other.remembered.get("target") for other in sight.seen()}
    picked_on = Counter(aims.values())
    target = min(likely, key=lambda other: (aims[other] != name, picked_on[other]), default=None)
    return Aim(target, likely, others)


@remembered
def _toggles(
    sight: Sight, name: str, verbs: list[str], given: _Given
) -> tuple[list[Toggle], Markup]:
    """Those that have a button of their own, and the panel of all the others."""
    character, gm = sight.play.characters[name], sight.viewer.is_gm
    fields: dict[str, Field] = {}
    for verb in (verb_named(sight.game, typed) for typed in dict.fromkeys(verbs)):
        for field in option_fields(verb):
            if field.about.toggle and (gm or not field.about.gm):
                fields.setdefault(field.key, field)
        if gm:
            fields |= {field.key: field for field in table_options(verb) if field.key == "secret"}
    toggles = []
    for key, field in fields.items():
        values = [value for value in values_for(sight.play, field, character) if value != name]
        toggles.append(Toggle(field, f"o.{name}.{key}", given.get(key, ""), values))
    panel = render("parts/toggles.html", {"toggles": toggles, "id": name.encode().hex()})
    return [one for one in toggles if one.field.about.quick], Markup(panel)


@remembered
def _rolls(sight: Sight, name: str) -> tuple[tuple[Section, ...], list[str]]:
    """With the verbs that they use."""
    sections = sight.game.rolls(sight.play, sight.play.characters[name])
    return sections, [button.line.verb for section in sections for button in section.buttons]


@remembered
def _attacks(sight: Sight, name: str, buttons: Sequence[Button], given: _Given) -> list[Key]:
    return [key_for(sight, button, given) for button in buttons]


@remembered
def _hand(sight: Sight, name: str, aim: Aim, given: _Given, opened: set[str]) -> Markup:
    game, characters = sight.game, sight.play.characters
    controls = game.controls(sight.play, characters[name], characters.get(aim.target or ""))
    choices = [replace(one, chosen=given.get(one.key, one.chosen)) for one in controls.choices]
    chosen = {one.key: one.chosen for one in choices if one.chosen}
    sections, verbs = _rolls(sight, name)
    quick, toggles = _toggles(sight, name, verbs + [b.line.verb for b in controls.attacks], given)
    rolls = []
    for section in sections:
        # Odds are costly, so a folded section has none until it is opened.
        odds = not section.folded or f"open.{section.title}" in opened
        keys = drawn_keys(sight, f"{name}={section.title}", section.buttons, given, odds)
        rolls.append((section, keys))
    context = {
        "sight": sight,
        "game": game,
        "character": characters[name],
        "row": row_of(sight.shared, name),
        "aim": aim,
        "choices": choices,
        "quick": quick,
        "toggles": toggles,
        "attacks": _attacks(sight, name, controls.attacks, {**given, **chosen}),
        "rolls": rolls,
        "actions": drawn_keys(sight, name, controls.actions, given, True),
    }
    return Markup(render("parts/hand.html", context))


def hand(visit: Visit, name: str) -> str:
    sight, given = visit.view, toggles_in_force(visit.ui, name)
    aim = _aim(sight, name, given.pop("@target", None))
    parts = name, aim, given, {key for key in visit.ui if key.startswith("open.")}
    ready = sight.remembers(_hand, *parts)
    return visit.haste.slow_part((name, visit.ui), lambda: _hand(sight, *parts), ready=ready)
