"""A game's buttons, made ready to draw: the toggles in force added, and the odds worked out."""

from collections.abc import Mapping, Sequence
from functools import cache
from zlib import crc32

from markupsafe import Markup
from msgspec import Struct, json

from tablehand.core.language.line import Line
from tablehand.core.layouts.controls import Button
from tablehand.core.model.verbs import Verb, option_fields
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.odds import odds_of, percent
from tablehand.web.rendering import macro
from tablehand.web.sights import Sight, remembered


class Key(Struct, frozen=True):
    """A button on the page. It sends `line`; `form` opens if there is none, or it needs more."""

    id: str
    label: str
    line: Line | None
    form: str
    detail: str = ""
    die: int = 0
    odds: str = ""
    alternative: "Key | None" = None


def form_url(sight: Sight, line: Line) -> str:
    return sight.url("dialog/verb", line=json.encode(line).decode())


def odds_text(sight: Sight, line: Line, *, if_certain: bool = True) -> str:
    if not (sight.play.settings.show_odds and verb_named(sight.game, line.verb).rolls):
        return ""
    # Without others' questions, so that these odds outlast their coming and going.
    state = sight.memory.watched.about([*line.words, *line.options.values()])
    try:
        chances = odds_of(sight.game, state, line, sight.viewer)
    except Refusal:
        return ""
    shown = [(chances.outcomes[name], words) for name, words in chances.shown]
    if not if_certain and all(chance in (0, 1) for chance, _ in shown):
        return ""
    possible = [(chance, words) for chance, words in shown if chance] or shown[:1]
    return " · ".join(f"{percent(chance)} {words}".strip() for chance, words in possible)


@cache
def _toggles_of(verb: type[Verb]) -> frozenset[str]:
    return frozenset(field.key for field in option_fields(verb) + table_options(verb))


def key_for(
    sight: Sight, button: Button, toggles: Mapping[str, str] | None = None, *, odds: bool = True
) -> Key:
    line = button.line
    if toggles:
        taken = _toggles_of(verb_named(sight.game, line.verb))
        line = line.having({key: text for key, text in toggles.items() if key in taken})
    # The same button keeps its id when its target or toggles change.
    identity = f"{line.verb} {line.words[:1]} {button.label}"
    return Key(
        f"k{crc32(identity.encode()):x}",
        button.label,
        None if button.ask else line,
        form_url(sight, line) if button.ask else "",
        "" if button.detail == f"d{button.die}" else button.detail,
        button.die,
        odds_text(sight, line) if odds and not button.ask else "",
        key_for(sight, button.alternative, toggles, odds=False) if button.alternative else None,
    )


@remembered
def drawn_keys(
    sight: Sight, place: str, buttons: Sequence[Button], toggles: Mapping[str, str], odds: bool
) -> Markup:
    """`place` says which row of buttons this is."""
    return _drawn(sight, place, [key_for(sight, button, toggles, odds=odds) for button in buttons])


@remembered
def _drawn(sight: Sight, place: str, keys: list[Key]) -> Markup:
    """Odds that have been worked out again are mostly as they were."""
    return Markup().join(map(macro("parts/pieces.html", "key"), keys))
