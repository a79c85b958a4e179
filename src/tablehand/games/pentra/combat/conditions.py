"""Gaining and losing a condition."""

from tablehand.games.pentra.model.character import Condition, in_words
from tablehand.games.pentra.model.content import Play


def inflict(play: Play, name: str, condition: Condition) -> None:
    old = play.characters[name]
    if old.dead:
        return
    play.change(name, **{condition: True}, rallying=old.rallying and condition != "shaken")
    if not getattr(old, condition):
        words = in_words(condition).lower()
        play.tell(f"{name} {'has a' if 'wound' in words else 'is'} {words}.", name, tone="bad")


def relieve(play: Play, name: str, *conditions: Condition) -> None:
    for condition in conditions:
        if getattr(play.characters[name], condition):
            play.change(name, **{condition: False})
            words = in_words(condition).lower()
            ended = f"no longer has a {words}" if "wound" in words else f"is no longer {words}"
            play.tell(f"{name} {ended}.", name, tone="good")
