"""The story split into nights, newest first, so that tonight is read without the earlier ones."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import State
from tablehand.table.campaigns import LiveCampaign, Revision
from tablehand.table.history.changes import apply, inverse
from tablehand.table.history.log import Act, reading_the_log

IDLE_SECONDS = 6 * 3600


class Night(Struct, frozen=True):
    """One sitting at the table. A long pause splits a game night into several sittings."""

    number: int
    began: float
    last: int
    """The id of its last act that can be seen."""
    acts: tuple[Act, ...]
    """Oldest first, each with only the facts that can be seen."""
    state: State
    """The state at the end of the night."""


def nights(live: LiveCampaign, present: Revision, clearance: Audience) -> Iterator[Night]:
    """The nights on which something was played, leaving out those of preparation alone."""
    story = (
        replace(act, facts=tuple(filter(None, (fact.seen_by(clearance) for fact in act.facts))))
        for _, act in live.log.story(present.last.standing.last)
        if act.id > 1
    )
    state = replace(present.state, pending=())
    for acts in _sittings(story):
        seen = [act for act in acts if act.facts]
        facts = (fact for act in seen for fact in act.facts)
        if any(f.working or f.tally or f.heading or f.tone != "plain" for f in facts):
            yield Night(
                number=seen[0].night, began=seen[0].time, last=seen[-1].id, acts=acts, state=state
            )
        state = before(live.game, state, acts)


def before(game: AnyGame, state: State, acts: Iterable[Act]) -> State:
    """The state before `acts`. Questions are left out, since old ones may no longer decode."""
    changes = (change for act in acts for change in act.changes if change.part != "pending")
    with reading_the_log():
        return apply(game, state, inverse(changes))


def _sittings(story: Iterable[Act]) -> Iterator[tuple[Act, ...]]:
    """Split the story into sittings. Acts that the viewer cannot see do not affect the split."""
    acts: list[Act] = []
    later: Act | None = None
    for act in story:
        if act.facts:
            if later and (act.night != later.night or later.time - act.time > IDLE_SECONDS):
                yield tuple(reversed(acts))
                acts = []
            later = act
        acts.append(act)
    yield tuple(reversed(acts))
