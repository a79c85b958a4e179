"""An edit to a sheet, in plain words."""

from collections.abc import Mapping

from tablehand.core.language.fields import Field
from tablehand.core.language.values import Items, Text
from tablehand.core.model.state import Character
from tablehand.core.names import listed
from tablehand.core.play import AnyPlay

_NOTHING = ("", "none")


def edits_in_words(play: AnyPlay, edited: Character, changes: Mapping[str, tuple[str, str]]) -> str:
    """`changes` has each field's text before and after, as `Game.sheet` gives them."""
    fields = {field.key: field for field in play.game.fields(play, edited)}
    return "; ".join(
        _edit(play, fields.get(key) or Field(key, Text()), before, after)
        for key, (before, after) in changes.items()
    )


def _edit(play: AnyPlay, field: Field, before: str, after: str) -> str:
    label = field.label
    if {before, after} == {"yes", "no"}:
        return f"now {label}" if after == "yes" else f"no longer {label}"
    if isinstance(field.kind, Items):
        old = field.read(before)
        new = field.read(after)
        gained = listed(item for item in new if item not in old)
        lost = listed(item for item in old if item not in new)
        parts = (gained and f"adds {gained}", lost and f"drops {lost}")
        return f"{' and '.join(filter(None, parts)) or 'reorders'} ({label})"
    words = dict(field.about.choices)
    was, now = (words.get(text) or play.game.value_in_words(text) for text in (before, after))
    if after in _NOTHING:
        return f"drops {label}"
    return f"{label} is now {now}" if before in _NOTHING else f"{label} from {was} to {now}"
