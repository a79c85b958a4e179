"""An entry of the feed: one action, with every answer that it led to."""

from collections.abc import Container, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.model.facts import Fact
from tablehand.core.names import fold
from tablehand.table.history.log import Act
from tablehand.table.reports.scenes import ending_of_last_scene
from tablehand.table.viewing.views import View
from tablehand.web.fragments import Fragments
from tablehand.web.portraits import Portrait

_ANSWERS = ("choose", "settle")
_LINES = 8
_LINES_UNDER_A_HEADING = 2


class Part(Struct, frozen=True):
    """One act of an entry, as this viewer may see it."""

    id: int
    facts: list[Fact]
    amended: bool
    correctable: bool


class Entry(Struct, frozen=True, kw_only=True):
    id: str
    acts: list[int]
    """Their ids, even of those that tell this viewer nothing."""
    parts: list[Part]
    """Oldest first. The fields below are what shows while the entry is folded."""
    prelude: list[Fact]
    """What stands above the headings: the end of the last scene, and the story that opens this."""
    headings: list[str]
    cards: list[Fact]
    lead: Fact | None
    portrait: Portrait | None
    lines: list[Fact]
    more: int
    """How many further lines there are."""

    @property
    def facts(self) -> list[Fact]:
        return [fact for part in self.parts for fact in part.facts]

    @property
    def amended(self) -> bool:
        return any(part.amended for part in self.parts)


def roller(fact: Fact) -> str | None:
    return fact.working.keys.get("actor") if fact.working else None


def _edited(act: Act) -> tuple[str, ...] | None:
    """Whose sheet the act changed, if that is all it did."""
    if len(act.moves) == 1 and act.moves[0].line.verb == "set":
        return act.moves[0].line.words
    return None


def _answers(act: Act) -> bool:
    return bool(act.moves) and fold(act.moves[0].line.verb) in _ANSWERS


def _continues(act: Act, previous: Act | None) -> int | None:
    """The id of the act whose question this one answers, or whose edit it carries on."""
    if _answers(act) and not ending_of_last_scene(act):
        closed = (one.before for one in act.changes if one.part == "pending" and not one.after)
        openers = {pending["serial"][0] for pending in closed if pending}
        return max(openers, default=None) if not _opens_a_round(act) else None
    if previous and _edited(act) and _edited(act) == _edited(previous):
        return previous.id
    return None


def _opens_a_round(act: Act) -> bool:
    return any(fact.heading for fact in act.facts)


def _cut_at_heading(view: View, act: Act) -> list[Act]:
    """Rolls that come before a heading belong to what it follows, and would be lost under it."""
    at = next((place for place, fact in enumerate(act.facts) if fact.heading), 0)
    before = act.facts[:at]
    if not any(fact.working for fact in _heard(view, before)) or ending_of_last_scene(act):
        return [act]
    return [replace(act, facts=before), replace(act, facts=act.facts[at:])]


def _split(act: Act) -> tuple[dict[int, Act], Act]:
    """What it told in settling earlier questions, by the act that asked them, and what is left."""
    openers = {fact.settles: None for fact in act.facts if fact.settles}
    if not openers:
        return {}, act
    shares = {
        opener: replace(act, facts=tuple(fact for fact in act.facts if fact.settles == opener))
        for opener in openers
    }
    # An answer that begins a round is told as that round.
    shares = {opener: share for opener, share in shares.items() if not _opens_a_round(share)}
    rest = tuple(fact for fact in act.facts if fact.settles not in shares)
    return shares, replace(act, facts=rest)


def actions(view: View, acts: Sequence[Act]) -> list[list[Act]]:
    """Acts, given oldest first, gathered by action. The one last heard of comes first."""
    action_of: dict[int | None, list[Act]] = {}
    heard_of: list[list[Act]] = []

    def add(act: Act, earlier: int | None) -> list[Act]:
        action = action_of.get(earlier, [])
        # A new round asks questions too, but what comes of them is not part of the deal.
        if action and _opens_a_round(action[0]):
            action = []
        action.append(act)
        if tells(view, act):
            heard_of.append(action)
        return action

    previous = None
    for act in (piece for whole in acts for piece in _cut_at_heading(view, whole)):
        shares, rest = _split(act)
        for opener, share in shares.items():
            add(share, opener)
        action_of[act.id] = add(rest, _continues(rest, previous))
        previous = act
    return list({id(action): action for action in reversed(heard_of)}.values())


def _heard(view: View, facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.audience <= view.clearance and not fact.routine]


def tells(view: View, act: Act) -> bool:
    """Whether it has anything for this viewer's feed."""
    return bool(_heard(view, act.facts))


def _is_own(act: Act) -> bool:
    """Whether these facts are what the act set out to do, and so where to correct it."""
    return _answers(act) or not all(fact.settles for fact in act.facts)


def entry_of(
    view: View, fragments: Fragments, acts: Sequence[Act], correctable: Container[int]
) -> Entry:
    """At least one of `acts` has something to tell."""
    parts = []
    both: list[tuple[Fact, Fact]] = []
    for act in acts:
        if heard := _heard(view, act.facts):
            seen = view.facts(heard)
            both += zip(heard, seen, strict=True)
            in_reach = act.id in correctable and _is_own(act)
            parts.append(Part(act.id, seen, amended=act.amended, correctable=in_reach))
    turning = len(_heard(view, ending_of_last_scene(acts[0])))
    prelude = _standing(both[:turning])
    facts = _standing(both[turning:])
    headings = [fact.text for fact in facts if fact.heading]
    if headings:
        before = takewhile(lambda fact: not fact.heading, facts)
        story = [fact for fact in before if fact.story == "note"]
        prelude += story
        facts = [fact for fact in facts if fact not in story]
    lines = [fact for fact in facts if not (fact.heading or fact.card)]
    lead = None
    if headings:
        # The turn order shows what everyone rolled for initiative.
        lines = [fact for fact in lines if not fact.working]
    elif lines:
        opens_with_roll = any(fact.working for fact in parts[0].facts)
        lead = next(fact for fact in lines if fact.working or not opens_with_roll)
    who = lead and (roller(lead) or (lead.tally and lead.tally.name))
    lines = [fact for fact in lines if fact is not lead]
    plain = [fact for fact in lines if not (fact.tally or fact.story == "note")]
    over = plain[_LINES_UNDER_A_HEADING if headings else _LINES :]
    # To say that one line is left out would take as much room as the line.
    left_out = {id(fact) for fact in over} if len(over) > 1 else set()
    return Entry(
        id=_entry_id(parts[0]),
        acts=[act.id for act in acts],
        parts=parts,
        prelude=prelude,
        headings=headings,
        cards=[fact for fact in facts if fact.card],
        lead=lead,
        portrait=fragments.portrait(view.play, who) if who else None,
        lines=[fact for fact in lines if id(fact) not in left_out],
        more=len(left_out),
    )


def _entry_id(first: Part) -> str:
    """One act may begin several entries: at its heading, and for each question that it settles."""
    fact = first.facts[0]
    return f"{first.id}-{fact.settles}{'-heading' if fact.heading else ''}"


def _standing(facts: list[tuple[Fact, Fact]]) -> list[Fact]:
    """Each roll once, as it finally stood, in the place where it was first made.

    Each fact is given whole and as it is seen, since a veiled roll does not say which it changes.
    """
    standing: list[tuple[Fact, Fact]] = []
    for whole, seen in facts:
        for at in reversed(range(len(standing) if whole.working else 0)):
            if _changes(whole, standing[at][0]):
                standing[at] = whole, seen
                break
        else:
            standing.append((whole, seen))
    return [seen for _, seen in standing]


def _changes(later: Fact, earlier: Fact) -> bool:
    """Whether it is the same roll again: rerolled, or with the same dice and a new result."""
    if not (later.working and earlier.working):
        return False
    new = later.working.keys
    old = earlier.working.keys
    alike = all(new.get(key) == old.get(key) for key in ("actor", "kind", "trait"))
    same_dice = bool(new.get("dice")) and new.get("dice") == old.get("dice")
    new_result = any(new.get(key) != old.get(key) for key in ("total", "success", "crit"))
    return alike and ((same_dice and new_result) or new.get("rerolls", 0) > old.get("rerolls", 0))
