"""The lines of story of a whole campaign, which the journal lists night by night."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from tablehand.core.model.facts import Fact
from tablehand.table.history.log import Log, Place


class StoryLine(Struct, frozen=True):
    place: Place
    entry: int
    """The id of its act, by which it is corrected."""
    night: int
    fact: Fact


class _Reading(Struct, frozen=True):
    last: Place | None = None
    lines: tuple[StoryLine, ...] = ()


# The story up to a place never changes, so only what has been played since is read.
_readings: WeakKeyDictionary[Log, _Reading] = WeakKeyDictionary()


def story_lines(log: Log, last: Place | None) -> tuple[StoryLine, ...]:
    """Oldest first, secrets included."""
    before = _readings.get(log, _Reading())
    known = {before.last: len(before.lines)}
    known.update((line.place, count) for count, line in enumerate(before.lines, 1))
    earlier: tuple[StoryLine, ...] = ()
    later: list[StoryLine] = []
    for place, act in log.story(last):
        if place in known:
            earlier = before.lines[: known[place]]
            break
        told = (fact for fact in reversed(act.facts) if fact.story)
        later += (StoryLine(place, act.id, act.night, fact) for fact in told)
    lines = (*earlier, *reversed(later))
    _readings[log] = _Reading(last, lines)
    return lines
