"""Packs and switches in plain words, and a campaign's switches as a pack."""

from collections.abc import Iterable
from typing import Any

import tomli_w
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import Pack, State
from tablehand.core.play import AnyPlay
from tablehand.table.packs.files import FORMAT
from tablehand.table.packs.verbs import switches_of


def switch_words(field: Field, value: object) -> str:
    """One value of a switch, as a person would say it: `On`, `3`, `Every round`."""
    text = as_text(value)
    plain = ("On" if value else "Off") if isinstance(value, bool) else text
    return dict(field.about.choices).get(text, plain)


def describe(game: AnyGame, pack: Any) -> list[Passage]:
    """All that a pack holds. Show players only the passages whose audience includes them."""
    return [*describe_rules(game, pack), *(one for one in _lore_titles(pack) if one.lines)]


def describe_rules(game: AnyGame, pack: Any) -> list[Passage]:
    """All but its lore, which a campaign may have rewritten or hidden."""
    summary = pack.description or f"A pack for {game.title}."
    switches = tuple(
        _against_base(field, pack.switches[field.attribute])
        for field in fields_of(game.rules)
        if field.attribute in pack.switches
    )
    return [
        Passage(pack.name, (summary,)),
        *([Passage("Switches", switches)] if switches else []),
        *game.describe_pack(pack),
    ]


def in_force(play: AnyPlay) -> list[Any]:
    """The campaign's packs, each less its switches that no longer hold and its replaced entries."""
    overridden = set(play.game.overridden(play))
    packs = []
    for place, pack in enumerate(play.packs, 1):
        tables = {
            table: _not_replaced(pack, table, play.packs[place:])
            for table in pack.__struct_fields__
            if isinstance(getattr(pack, table), dict)
        }
        tables["switches"] = {
            key: value
            for key, value in switches_of(play.game, replace(pack, **tables)).items()
            if getattr(play.rules, key) == value and key not in overridden
        }
        packs.append(replace(pack, **tables))
    return packs


def _not_replaced(pack: Pack, table: str, later: Iterable[Pack]) -> dict[str, Any]:
    replaced = {pack.spelling(name) for other in later for name in getattr(other, table)}
    entries = getattr(pack, table).items()
    return {name: entry for name, entry in entries if pack.spelling(name) not in replaced}


def _lore_titles(pack: Pack) -> tuple[Passage, Passage]:
    public = tuple(title for title, lore in pack.lore.items() if not lore.gm_only)
    secret = tuple(title for title, lore in pack.lore.items() if lore.gm_only)
    return Passage("Lore", public), Passage("Secret lore", secret, Audience.GM)


def _against_base(field: Field, value: object) -> str:
    same = value == field.default
    base = "as in the base game" if same else f"base game: {switch_words(field, field.default)}"
    return f"{field.label}: {switch_words(field, value)} ({base}). {field.about.help}".rstrip()


def switches_as_pack(game: AnyGame, state: State, name: str) -> str:
    """The text of a pack file. It names every switch, so it means the same on any campaign."""
    switches = {field.key: getattr(state.rules, field.attribute) for field in fields_of(game.rules)}
    return tomli_w.dumps({"format": FORMAT, "game": game.name, "name": name, "switches": switches})
