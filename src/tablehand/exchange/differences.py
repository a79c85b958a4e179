"""How one character differs between two states, in words."""

from collections.abc import Iterator

from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line
from tablehand.core.language.values import Items, Prose, Text
from tablehand.core.names import fold, listed
from tablehand.core.play import AnyPlay


def outfit_of(play: AnyPlay, name: str) -> dict[tuple[str, ...], Line]:
    """Each line of their outfit, by its verb and what it names."""
    lines = play.game.outfit(play, play.characters[name])
    return {(line.verb, *map(fold, line.words[1:])): line for line in lines}


def changes_between(before: AnyPlay, after: AnyPlay, name: str) -> Iterator[str]:
    game = after.game
    fields = {field.key: field for field in game.fields(after, after.characters[name])}
    old, new = (game.sheet(play, play.characters[name]) for play in (before, after))
    for key, was, now in _differing(old, new):
        yield _field_change(fields.get(key, Field(key, Text())), was, now)
    held = outfit_of(before, name)
    for place, line in outfit_of(after, name).items():
        thing = " ".join(line.words[1:])
        if place not in held:
            yield f"New {line.verb}: {thing}"
        elif differing := list(_differing(held[place].options, line.options)):
            yield f"{thing}: {', '.join(f'{key} {was} → {now}' for key, was, now in differing)}"


def _differing(old: dict[str, str], new: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for key in old | new:
        if old.get(key) != new.get(key):
            yield key, old.get(key) or "none", new.get(key) or "none"


def _field_change(field: Field, was: str, now: str) -> str:
    if isinstance(field.kind, Prose):
        return f"{field.label}: the file's are added"
    if isinstance(field.kind, Items):
        old, new = (field.kind.read(text, field.key) for text in (was, now))
        gained = [item for item in new if item not in old]
        lost = [item for item in old if item not in new]
        parts = [f"{verb} {listed(n)}" for verb, n in (("gains", gained), ("loses", lost)) if n]
        if parts:
            return f"{field.label}: {'; '.join(parts)}"
    return f"{field.label}: {was} → {now}"
