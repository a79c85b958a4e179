"""A game's buttons, made ready to draw: the toggles in force added, and the odds worked out."""

from collections.abc import Mapping
from functools import cache
from zlib import crc32

from msgspec import Struct, json

from tablehand.core.controls import Button
from tablehand.core.line import Line
from tablehand.core.refusal import Refusal
from tablehand.core.verbs import Verb, option_fields
from tablehand.table.commands import table_options, verb_named
from tablehand.table.odds import odds_of, percent
from tablehand.web.visits import Visit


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


def form_url(visit: Visit, line: Line) -> str:
    return visit.url("dialog/verb", line=json.encode(line).decode())


def odds_text(visit: Visit, line: Line, *, if_certain: bool = True) -> str:
    if not (visit.play.settings.show_odds and verb_named(visit.game, line.verb).rolls):
        return ""
    try:
        chances = odds_of(visit.game, visit.present.state, line, visit.viewer)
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
    visit: Visit, button: Button, toggles: Mapping[str, str] | None = None, *, odds: bool = True
) -> Key:
    line = button.line
    if toggles:
        taken = _toggles_of(verb_named(visit.game, line.verb))
        line = line.having({key: text for key, text in toggles.items() if key in taken})
    # The same button keeps its id when its target or toggles change.
    identity = f"{line.verb} {line.words[:1]} {button.label}"
    return Key(
        f"k{crc32(identity.encode()):x}",
        button.label,
        None if button.ask else line,
        form_url(visit, line) if button.ask else "",
        "" if button.detail == f"d{button.die}" else button.detail,
        button.die,
        odds_text(visit, line) if odds and not button.ask else "",
        key_for(visit, button.alternative, toggles, odds=False) if button.alternative else None,
    )
