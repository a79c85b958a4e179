"""Amending or taking back a recent act. Later acts are played again with their own dice."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.language.values import Items, Name
from tablehand.core.model.state import State
from tablehand.core.model.verbs import word_fields
from tablehand.core.names import counted, fold
from tablehand.core.refusal import Refusal
from tablehand.table.history import fair_play
from tablehand.table.history.changes import apply, difference, inverse
from tablehand.table.history.log import Act, Entry, Log, Move, Place, Standing
from tablehand.table.history.replay import Amendment, Replay, Settled
from tablehand.table.history.scripts import Cue, ScriptedAct, script_of
from tablehand.table.history.undo import headline, notice, retraction
from tablehand.table.language.commands import verb_named
from tablehand.table.language.verbs import Amend, Undo
from tablehand.table.viewing.viewers import THE_GM, Viewer

REACH = 200
"""A correction can go back this many of the GM's own commands, with all that lies between."""
_MOST_REPLAYED = 2000
"""Of the commands between, this many may have changed something."""


class Difference(Struct, frozen=True):
    """A later command that a correction would change. `after` is empty if it no longer applies."""

    entry: int
    before: str
    after: str


class Unconfirmed(Refusal):
    def __init__(self, differences: list[Difference]) -> None:
        super().__init__(
            "against_rules",
            f"{counted(len(differences), 'later command')} would come out differently. "
            "To go ahead, add confirm=yes.",
        )
        self.differences = differences


def amendable(act: Act) -> Move | None:
    """The move that `amend` runs again."""
    return next((m for m in reversed(act.moves) if m.rolled and not m.automatic), None)


class Rewritten(Struct, frozen=True):
    """The story from a corrected act on, as it would now be."""

    old: Act
    follows: Place
    acts: tuple[Act, ...]
    state: State
    differences: list[Difference]
    settled: list[Settled]


def within_reach(log: Log, last: Entry) -> Iterator[tuple[Place, Act]]:
    """The acts that can be corrected, newest first, and then the one before them."""
    by_the_gm = 0
    changing = 0
    for place, act in log.story(last.standing.last):
        yield place, act
        if by_the_gm == REACH or changing == _MOST_REPLAYED:
            return
        by_the_gm += act.author == THE_GM.seat
        changing += bool(act.changes)


class Correction:
    def __init__(self, game: AnyGame, log: Log, last: Entry, state: State) -> None:
        self._game = game
        self._log = log
        self._last = last
        self._state = state

    def entry(
        self, verb: Amend | Undo, viewer: Viewer, line: Line, time: float
    ) -> tuple[Entry, State]:
        story = self.rewrite(verb, viewer, line)
        if story.differences and not verb.confirm:
            raise Unconfirmed(story.differences)
        seq = self._last.seq + 1
        standing = Standing(
            (seq, len(story.acts) - 1) if story.acts else story.follows,
            undo=seq,
            retraction=self._last.standing.retraction if viewer.is_gm else seq,
        )
        if isinstance(verb, Amend):
            told = notice("Corrected", headline(story.acts[0]))
        else:
            told = notice("Taken back", headline(story.old))
        entry = Entry(
            seq,
            time,
            author=viewer.seat,
            kind="amend",
            changes=difference(self._state, story.state),
            standing=standing,
            acts=story.acts,
            follows=story.follows,
            line=line,
            notice=(told,),
            retracted=None if viewer.is_gm else retraction(viewer, "corrected", story.old),
        )
        return entry, story.state

    def rewrite(self, verb: Amend | Undo, viewer: Viewer, line: Line) -> Rewritten:
        """It stores nothing, so it also serves to show a correction before it is made."""
        follows, old = self._since(verb.entry)
        if not viewer.is_gm:
            self._check_player(verb, viewer, old)
        undone = inverse(change for act in old for change in act.changes)
        start = apply(self._game, self._state, undone)
        first, *later = script_of(self._game, start, old)
        amendment = None
        if isinstance(verb, Amend):
            first, amendment = self._amendment(first, line, viewer)
        else:
            first = replace(first, cues=())
        replay = Replay(self._game, start, [first, *later], verb.answers)
        with fair_play.keeping_dice(first.act, viewer):
            acts = [replay.play(first, amendment=amendment, settle=bool(later))]
        fair_play.check_amended(first.act, acts[0], viewer)
        acts += [replay.play(part, settle=True) for part in later]
        if len(verb.answers) > len(replay.settled):
            opened = counted(len(replay.settled), "question")
            raise Refusal("bad_value", f"This correction opens {opened}. Give no more answers.")
        differences = [
            Difference(was.id, _told(was), _told(now))
            for was, now in zip(old[1:], acts[1:], strict=True)
            if _differ(was, now)
        ]
        standing = tuple(act for act in acts if act.moves)
        return Rewritten(old[0], follows, standing, replay.state, differences, replay.settled)

    def _since(self, wanted: int | None) -> tuple[Place, list[Act]]:
        """The place before the act to correct, and the acts from it on."""
        acts: list[Act] = []
        for place, act in within_reach(self._log, self._last):
            if acts and wanted in (None, acts[-1].id):
                return place, acts[::-1]
            if wanted and act.id < wanted:
                break
            acts.append(act)
        if wanted is None:
            raise Refusal("bad_value", "There is no roll to amend yet. Make one first.")
        raise Refusal(
            "bad_value",
            f"Entry {wanted} is no command that stands, or is more than {REACH} of the GM's back. "
            "Set things right with set.",
        )

    def _check_player(self, verb: Amend | Undo, viewer: Viewer, acts: list[Act]) -> None:
        own = {acts[0].author, self._last.author} == {viewer.seat}
        if acts[1:] or not own or isinstance(verb, Undo):
            raise Refusal("forbidden", "You can correct only your own last command. Ask the GM.")

    def _amendment(
        self, part: ScriptedAct, line: Line, viewer: Viewer
    ) -> tuple[ScriptedAct, Amendment]:
        rolled = amendable(part.act)
        options = line.without("entry", "confirm", "answers").options
        if rolled is None:
            raise Refusal("bad_value", "That command rolled nothing to amend. Use undo instead.")
        if not options:
            raise Refusal("syntax", "Say what to change, such as: amend mod=+2.")
        cue = Cue(rolled.line.without("dice", "cards"), rolled.draws)
        places = [at for at, one in enumerate(part.cues) if one.line == cue.line]
        cues = list(part.cues)
        if places:
            cue = cues[places[-1]] = replace(cues[places[-1]], draws=rolled.draws)
        else:
            cues.append(cue)
        amendment = Amendment(cue, _revised(self._game, cue.line, options), viewer)
        return replace(part, cues=tuple(cues)), amendment


def _revised(game: AnyGame, line: Line, options: dict[str, str]) -> Line:
    """A key that names one of the verb's words replaces that word: `amend target=Orc`.

    `without=cover,light` drops options.
    """
    verb = verb_named(game, line.verb)
    words = list(line.words)
    given = Line(line.verb, options=options)
    dropped = Items().read(fold(given.option("without") or ""), "without")
    given = given.without("without")
    line = line.without(*dropped)
    for place, field in enumerate(word_fields(verb)):
        keys = (field.key, field.key.removesuffix("s"))
        text = next((text for key in keys if (text := given.option(key))), None)
        if text is not None and place <= len(words):
            many = isinstance(field.kind, Name) and verb.words[place].startswith("*")
            words[place : None if many else place + 1] = text.split(",") if many else [text]
            given = given.without(*keys)
    return replace(line, words=tuple(words)).having(given.options)


def _differ(was: Act, now: Act) -> bool:
    """A `settle` is replayed as its answers, which is no difference if neither told anything."""
    silent = not (was.facts or now.facts)
    return not now.moves if silent else _told(was) != _told(now)


def _told(act: Act) -> str:
    """Empty if nothing of it stands."""
    if not act.moves:
        return ""
    return " ".join(fact.text for fact in act.facts) or headline(act).text
