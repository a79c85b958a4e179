"""The story split into nights, newest first, so that tonight is read without the earlier ones."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import State
from tablehand.core.model.story import Article, key_of
from tablehand.core.play import AnyPlay, Play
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
    notes: Article | None
    """What the journal now says of it, if that can be seen."""


class Step(Struct, frozen=True):
    """An act, with the states before and after it."""

    act: Act
    before: AnyPlay
    after: AnyPlay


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
        if any(_is_play(fact) for act in seen for fact in act.facts):
            notes = present.state.story.get(key_of("journal", str(seen[0].night)))
            yield Night(
                number=seen[0].night,
                began=seen[0].time,
                last=seen[-1].id,
                acts=acts,
                state=state,
                notes=notes if notes and (clearance is Audience.GM or not notes.hidden) else None,
            )
        state = _before(live.game, state, acts)


def _is_play(fact: Fact) -> bool:
    told = fact.working or fact.tally or fact.heading or fact.story == "note"
    return bool(told) or fact.tone != "plain"


def steps_of(game: AnyGame, night: Night, clearance: Audience) -> list[Step]:
    states = [night.state]
    for act in reversed(night.acts):
        states.append(_before(game, states[-1], [act]))
    plays: list[AnyPlay] = [Play(game, state, Chance()) for state in reversed(states)]
    for play in plays:
        play.clearance = clearance
    return list(map(Step, night.acts, plays, plays[1:]))


def _before(game: AnyGame, state: State, acts: Iterable[Act]) -> State:
    """The state before `acts`. Questions are left out, since old ones may no longer decode."""
    changes = (change for act in acts for change in act.changes if change.part != "pending")
    with reading_the_log():
        return apply(game, state, inverse(changes))


def _sittings(story: Iterable[Act]) -> Iterator[tuple[Act, ...]]:
    """Split the story into sittings. Acts that the viewer cannot see do not affect the split."""
    acts: list[Act] = []
    later: Act | None = None
    for act in story:
        idle = act.facts and later and later.time - act.time > IDLE_SECONDS
        if acts and (idle or act.night != acts[-1].night):
            yield tuple(reversed(acts))
            acts = []
            later = None
        later = act if act.facts else later
        acts.append(act)
    yield tuple(reversed(acts))
