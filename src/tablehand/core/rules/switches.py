"""The verbs that set a campaign's switches and the GM's settings."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import fields_of, read_fields
from tablehand.core.language.line import as_text
from tablehand.core.model.state import Settings
from tablehand.core.model.verbs import Verb
from tablehand.core.names import unknown
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.conversions import convert_sheets


def read_switches(struct: type[Struct], texts: Mapping[str, str]) -> dict[str, Any]:
    values, rest = read_fields(fields_of(struct), texts)
    for key in rest:
        raise unknown("switch", key, (field.key for field in fields_of(struct)))
    return values


def _spelled(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key.replace('_', ' ')}: {as_text(value)}" for key, value in values.items())


class Rule(Verb, frozen=True):
    """Set the campaign's switches from now on. The past is not recomputed."""

    verb = "rule"
    title = "Change a rule"

    fields: dict[str, str] = {}

    def resolve(self, play: AnyPlay) -> None:
        if not self.fields:
            raise Refusal("syntax", "Say which switch to set, as: rule KEY=VALUE.")
        values = read_switches(play.game.rules, self.fields)
        former = play.snapshot()
        play.rules = replace(play.rules, **values)
        play.reload_content()
        play.tell(f"The rules change. {_spelled(values).capitalize()}.")
        for field in fields_of(play.game.rules):
            if field.attribute in values and field.attribute in play.game.overridden(play):
                play.tell(f"{field.label} does nothing while a pack has a rule in its place.")
        convert_sheets(play, former)


class Setting(Verb, frozen=True):
    """Set how the table is run: auto_npcs, open_numbers, show_odds, real_cards, typed_dice."""

    verb = "setting"
    title = "Change a setting"

    fields: dict[str, str] = {}

    def resolve(self, play: AnyPlay) -> None:
        if not self.fields:
            raise Refusal("syntax", "Say which setting to change, as: setting auto_npcs=yes.")
        values = read_switches(Settings, self.fields)
        play.settings = replace(play.settings, **values)
        for field in fields_of(Settings):
            if field.attribute in values:
                play.tell(f"{field.label}: {'on' if values[field.attribute] else 'off'}.")
