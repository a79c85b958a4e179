"""A state in motion: what the rules read, change and speak through."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic, Self

from msgspec.structs import replace
from typing_extensions import TypeVar

from tablehand.core.chance.sources import Chance
from tablehand.core.game import Game
from tablehand.core.language.fields import names_in
from tablehand.core.model.facts import Audience, Beat, Fact, Roll, Tally, Tone, Working
from tablehand.core.model.state import C, Marks, R, State, T
from tablehand.core.model.steps import Answer, Pause, Pending, Question, Step
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal

K = TypeVar("K", default=Any)
M = TypeVar("M", bound=Marks, default=Marks)

Policy = Callable[["AnyPlay", Question, tuple[str, ...]], str]
Moment = tuple[dict[str, Any], Any, Any, tuple[Pending, ...], tuple[Step, ...], Any]
"""All of a play that a throw of the dice can change."""


class HeldUp(Refusal):
    """A command that must wait for an open question."""

    def __init__(self, pending: Pending, message: str) -> None:
        super().__init__("question_open", message)
        self.pending = pending


class Play(Generic[C, T, R, K, M]):
    """Generic in a game's character, table, switches, pack content and marks.

    It works on a copy, so a refusal at any point leaves the state it started from untouched.
    """

    def __init__(
        self,
        game: Game[C, Any],
        state: State[C, T, R],
        chance: Chance,
        *,
        seq: int = 0,
        narrate: bool = False,
        policy: Policy | None = None,
        memo: Any = None,
    ) -> None:
        self.game = game
        self._characters = dict(state.characters)
        self.characters: Mapping[str, C] = self._characters
        self.memo = memo
        """What the game has worked out from its content and the characters' `Game.memo_fields`.

        It is None again after any change to those, so all changes go through this class.
        """
        self._memo_fields = game.memo_fields
        self.table: T = state.table
        self.rules: R = state.rules
        self.packs: tuple[Any, ...] = state.packs
        self.content: K = game.content_in_force(state.packs, state.rules)
        self.settings = state.settings
        self.pending = state.pending
        self.story = state.story
        self.chance = chance
        self.policy = policy
        """Answers each question as it comes, when no one is there to be asked."""
        self.narrate = narrate
        """Whether anyone is listening. Skip costly wording when not."""
        self.facts: list[Fact] = []
        self.reply: dict[str, Any] = {}
        """Further keys of the reply, such as `problems`."""
        self.marks: M = game.no_marks
        self.clearance = Audience.GM
        """What the speaker may be told in a refusal."""
        self.forced = False
        self.secret: str | None = None
        """Whose secret roll is being resolved."""
        self.agenda: tuple[Step, ...] = ()
        self.seq = seq
        self.origin = seq
        """The log entry whose action is being resolved. An answer resumes an earlier one."""
        self._opened = 0
        self._sequels: dict[tuple[int, int], int] = {}
        """Each question that came of closing an earlier act's, by serial, with that act's id."""
        self._following: tuple[Step, ...] = ()
        self._paused: Pause | None = None

    def state(self) -> State[C, T, R]:
        return State(
            dict(self.characters),
            self.table,
            self.rules,
            self.packs,
            self.settings,
            self.pending,
            self.story,
        )

    def snapshot(self) -> Self:
        """A copy that later changes leave as it is."""
        kept = copy(self)
        kept.store_all(self.characters)
        kept.facts = list(self.facts)
        return kept

    def save(self) -> Moment:
        """For the odds, which come back to it for each way that the next throw can read."""
        characters = self._characters.copy()
        return characters, self.memo, self.table, self.pending, self.agenda, self.marks

    def restore(self, moment: Moment) -> None:
        characters, self.memo, self.table, self.pending, self.agenda, self.marks = moment
        self.characters = self._characters = characters.copy()

    # Changing the state. `make lint` holds each of these keywords to a field of the struct.

    def change(self, name: str, /, **fields: Any) -> C:
        characters = self._characters
        changed = characters[name] = replace(characters[name], **fields)
        if not self._memo_fields.isdisjoint(fields):
            self.memo = None
        return changed

    def store(self, character: C) -> C:
        """Add a character, or put them in place of the one of that name."""
        self._characters[character.name] = character
        self.memo = None
        return character

    def store_all(self, characters: Mapping[str, C]) -> None:
        """In place of all those that there are."""
        self.characters = self._characters = dict(characters)
        self.memo = None

    def remove(self, name: str) -> None:
        del self._characters[name]
        self.memo = None

    def reload_content(self) -> None:
        """After a change of packs or switches."""
        self.content = self.game.content_in_force(self.packs, self.rules)
        self.memo = None

    def change_table(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def mark(self, **fields: Any) -> None:
        self.marks = replace(self.marks, **fields)

    def remember(self, name: str, /, **choices: str) -> None:
        if self.narrate:
            self.change(name, remembered=self.characters[name].remembered | choices)

    def sees(self, name: str) -> bool:
        """To a player, a hidden name behaves as an unknown one."""
        return self.clearance is Audience.GM or not self.characters[name].hidden

    def members(self, group: str) -> tuple[str, ...]:
        return tuple(name for name, other in self.characters.items() if other.group == group)

    def roster(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those named, once each; with no names, everyone who is neither hidden nor away."""
        return tuple(dict.fromkeys(names)) or tuple(
            name for name, other in self.characters.items() if not (other.hidden or other.away)
        )

    def forbid(self, rule: str) -> None:
        """Refuse what the rules forbid, unless the GM has overruled them."""
        if not self.forced:
            raise Refusal("against_rules", rule, forcible=self.clearance is Audience.GM)
        if self.narrate:
            self.facts.append(Fact(f"Overruled: {rule}"))

    # Running steps

    def then(self, *steps: Step) -> None:
        """These come next, in order, before whatever was already waiting."""
        self._following += steps

    def throw(self, step: Step) -> None:
        """`then`, for a step that throws dice. The odds run only it again for each reading."""
        if self.chance.branches:
            self._following += (step,)
        else:
            step.resolve(self)

    def pause(self, step: Pause) -> None:
        self._paused = step

    def put(self, question: Question) -> None:
        """Hold up the present action for a question, unless there is nothing to choose or roll."""
        options = question.options(self)
        if not options:
            question.lapse(self)
        elif len(options) == 1 and options[0] not in question.rolling:
            question.answer(self, options[0], self.game.no_choice)
        elif self.policy:
            question.answer(self, self.policy(self, question, options), self.game.no_choice)
        else:
            self.pause(question)

    def ask(self, step: Pause, *then: Step) -> None:
        """Open a question that holds up only `then`, not the present action."""
        self._opened += 1
        serial = self.seq, self._opened
        secret = isinstance(step, Question) and step.actor == self.secret
        self.pending += (Pending(serial, step, then, secret=secret, origin=self.origin),)

    def advance(self) -> None:
        """Resolve the first step of the agenda."""
        step = self.agenda[0]
        rest = self.agenda = self.agenda[1:]
        self._following = ()
        step.resolve(self)
        if self._paused is None:
            self.agenda = self._following + rest
        else:
            paused = self._paused
            self._paused = None
            self.agenda = ()
            self.ask(paused, *self._following, *rest)

    def run(self, *steps: Step) -> None:
        """Resolve these now, as far as they go, even from within another step."""
        agenda, following = self.agenda, self._following
        self.agenda = steps
        while self.agenda:
            self.advance()
        self.agenda, self._following = agenda, following

    def perform(self, step: Step) -> None:
        """Run one command, then withdraw what no longer applies and resume what waited."""
        self.run(step)
        if self.pending:
            self.review()

    def review(self) -> None:
        while ready := next((p for p in self.pending if not p.step.waits(self)), None):
            self.resume(ready, ready.step)

    def resume(self, pending: Pending, *first: Step) -> None:
        """Close `pending`, and run `first` and then the steps that waited on it."""
        self.withdraw(pending)
        saved = self.secret, self.policy, self.marks, self.origin
        self.origin = pending.first_cause
        step = pending.step
        self.secret = step.actor if pending.secret and isinstance(step, Question) else None
        # An earlier action is no part of the odds of this one.
        self.policy = None
        self.marks = self.game.no_marks
        self.run(*first, *pending.then)
        self.secret, self.policy, self.marks, self.origin = saved

    def withdraw(self, pending: Pending) -> None:
        """Drop a pause and all that waits on it."""
        self.pending = tuple([other for other in self.pending if other is not pending])

    def concerns(self, name: str) -> bool:
        """Whether any step of this action that is still to come names `name`."""
        opened = tuple(pending for pending in self.pending if pending.serial[0] == self.seq)
        return name in names_in(self.agenda + opened)

    # Questions

    def questions(self, actor: str | None = None) -> list[tuple[Pending, Question]]:
        """Open questions, oldest first."""
        return [
            (pending, pending.step)
            for pending in self.pending
            if isinstance(pending.step, Question) and actor in (None, pending.step.actor)
        ]

    def close(self, pending: Pending, question: Question) -> None:
        """Answer on the default."""
        options = question.options(self)
        answer = Answer(question, options[0], self.game.no_choice) if options else question
        first = len(self.facts)
        opened = self._opened
        self.resume(pending, answer)
        self.review()
        if self.chance.branches:
            # The odds follow the questions of this entry, and these belong to the earlier action.
            self.pending = tuple(
                replace(one, serial=pending.serial) if self._opened_since(one, opened) else one
                for one in self.pending
            )
        opener = self._sequels.get(pending.serial, pending.serial[0])
        if self.narrate and opener != self.seq:
            sequels = {(self.seq, n + 1): opener for n in range(opened, self._opened)}
            self._sequels = sequels | self._sequels
            told = self.facts[first:]
            self.facts[first:] = [replace(fact, settles=fact.settles or opener) for fact in told]

    def _opened_since(self, pending: Pending, count: int) -> bool:
        entry, place = pending.serial
        return entry == self.seq and place > count

    def act(self, *names: str) -> None:
        """Before these characters act: close their harmless questions, and refuse on any other."""
        while self.pending and (asked := [q for q in self.questions() if q[1].actor in names]):
            pending, question = asked[0]
            if not question.yields(self):
                raise self.held_up_by(pending, question)
            self.close(pending, question)

    def take_help(self, name: str) -> None:
        """Before this character rolls: let the rolls made to help them stand."""
        for pending, question in self.questions():
            if question.helps(name):
                self.close(pending, question)

    def held_up_by(self, pending: Pending, question: Question) -> Refusal:
        audience = Audience.GM if pending.secret else self.numbers_audience(question.actor)
        if audience > self.clearance:
            return HeldUp(pending, "The GM has something to settle first. Wait a moment.")
        options = listed(question.options(self), "or")
        return HeldUp(
            pending,
            f"{question.actor} must first answer the {question.kind} question ({options}). "
            "Answer it, or settle it on its default.",
        )

    # Telling

    def audience(self, *names: str) -> Audience:
        """Who may hear of these characters at all."""
        for name in names:
            if name in self.characters and self.characters[name].hidden:
                return Audience.GM
        return Audience.TABLE

    def numbers_audience(self, *names: str) -> Audience:
        """Who may know these characters' numbers."""
        for name in names:
            if name in self.characters and self.characters[name].npc:
                return max(self.audience(*names), Audience.NUMBERS)
        return self.audience(*names)

    def knows_numbers(self, *names: str) -> bool:
        """Whether the speaker may."""
        return self.numbers_audience(*names) <= self.clearance

    def tell(
        self,
        text: str,
        *names: str,
        tone: Tone = "plain",
        rule: str = "",
        story: Beat | None = None,
    ) -> None:
        """Something anyone watching can see. `names` are all the characters that it mentions."""
        if self.narrate:
            self.record(Fact(text, self.audience(*names), tone, rule, story=story, about=names))

    def tell_numbers(
        self,
        text: str,
        *names: str,
        tone: Tone = "plain",
        rule: str = "",
        story: Beat | None = None,
    ) -> None:
        """Something that gives away the numbers of `names`."""
        if self.narrate:
            audience = self.numbers_audience(*names)
            self.record(Fact(text, audience, tone, rule, story=story, about=names))

    def announce(self, text: str, *, story: Beat | None = None) -> None:
        """A heading in the feed: a fight, a round, or the opening or closing of another scene."""
        if self.narrate:
            self.facts.append(Fact(text, Audience.TABLE, heading=True, story=story))

    def tell_turn(self, name: str) -> None:
        if self.narrate:
            self.record(Fact(f"It is {name}'s turn.", self.audience(name), routine=True))

    def tally(self, tally: Tally, text: str, rule: str = "") -> None:
        """A resource gained or spent, for the feed, the ledger and the simulator."""
        if self.narrate:
            known = tally.name in self.characters
            audience = self.numbers_audience(tally.name) if known else Audience.NUMBERS
            tone: Tone = "good" if tally.amount > 0 else "plain"
            self.record(Fact(text, audience, tone, rule, tally=tally))

    def show(self, roll: Roll) -> None:
        """A roll made or changed. The last one shown is the reply's `roll`."""
        if not self.narrate:
            return
        text, tone = roll.outcome(self)
        working = roll.working(self, veiled=False)
        readers = self.numbers_audience(roll.actor, *roll.reads())
        veiled = None
        if self.numbers_audience(roll.actor) > Audience.TABLE:
            keys = {"actor": roll.actor, "total": None, "success": working.keys["success"]}
            veiled = Working("", keys)
        elif readers > Audience.TABLE:
            veiled = roll.working(self, veiled=True)
        names = roll.actor, *roll.others()
        audience = self.audience(*names)
        self.record(Fact(text, audience, tone, "", working, readers, veiled, about=names))

    @contextmanager
    def keeping_secret(self, name: str) -> Iterator[None]:
        """If `name` is hidden, all that happens within is as secret as a secret roll."""
        saved = self.secret
        if self.characters[name].hidden:
            self.secret = name
        yield
        self.secret = saved

    def record(self, fact: Fact) -> None:
        if self.narrate:
            self.facts.append(replace(fact, audience=Audience.GM) if self.secret else fact)


AnyPlay = Play[Any, Any, Any, Any, Any]
