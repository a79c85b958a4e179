"""What a change of rules would do to the sheets, found by trying it on a copy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import to_builtins

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.state import State
from tablehand.core.names import listed
from tablehand.core.play import AnyPlay, Play
from tablehand.core.rules.switches import Rule
from tablehand.table.history.acts import state_after
from tablehand.table.language.commands import verb_named
from tablehand.table.packs.verbs import AddPack


def changes_rules(game: AnyGame, line: Line) -> bool:
    return verb_named(game, line.verb) in (Rule, AddPack)


def sheet_changes(game: AnyGame, state: State, lines: Sequence[Line]) -> list[Passage]:
    """For the GM: each value shown on a sheet that these lines would alter, under whose it is.

    Raises the lines' own refusal, if they have one.
    """
    before: AnyPlay = Play(game, state, Chance())
    after: AnyPlay = Play(game, state_after(game, state, lines), Chance())
    alike: dict[tuple[str, ...], list[str]] = {}
    for name in state.characters:
        if changes := _changes(_shown(before, name), _shown(after, name)):
            alike.setdefault(changes, []).append(name)
    return [Passage(_title(before, names), changes) for changes, names in alike.items()]


def _shown(play: AnyPlay, name: str) -> dict[tuple[str, ...], Any]:
    return dict(_leaves(to_builtins(play.game.show(play, play.characters[name]))))


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        value = {f"{path[-1]} {place}": item for place, item in enumerate(value, 1)}
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    else:
        yield path, value


def _changes(
    before: Mapping[tuple[str, ...], Any], after: Mapping[tuple[str, ...], Any]
) -> tuple[str, ...]:
    """A value that only comes or goes, and is 0 or empty, is no change."""
    changes = (
        f"{_label(path)}: {_words(old)} → {_words(new)}"
        for path in {**before, **after}
        if (old := before.get(path)) != (new := after.get(path)) and (old or new)
    )
    return tuple(dict.fromkeys(changes))


def _words(value: Any) -> str:
    text = ", ".join(map(as_text, value)) if isinstance(value, list | tuple) else as_text(value)
    return text or "none"


def _label(path: tuple[str, ...]) -> str:
    """`skills.Sailing` needs no more than `Sailing`."""
    words = " ".join(path[1:] or path).replace("_", " ")
    return words[:1].upper() + words[1:]


def _title(play: AnyPlay, names: list[str]) -> str:
    """A group whose members all change alike is named once."""
    groups = {group for name in names if (group := play.characters[name].group)}
    whole = {group for group in groups if set(play.members(group)) <= set(names)}
    titles = (group if (group := play.characters[name].group) in whole else name for name in names)
    return listed(dict.fromkeys(titles))
