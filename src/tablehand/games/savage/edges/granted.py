"""The check that a character has the Edge or ability which a verb needs."""

from tablehand.core.model.facts import Modifier
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion, applying, use_up


def call_on(play: Play, name: str, key: str, deed: str, occasion: Occasion = AT_REST) -> Modifier:
    """The source that lets them do `deed`, which has now counted once."""
    sources = applying(play, play.characters[name], key, occasion)
    if not sources:
        play.forbid(f"{name} has no Edge or ability that lets them {deed} now.")
        return Modifier(1, "The GM's ruling")
    use_up(play, name, sources[:1])
    return sources[0]
