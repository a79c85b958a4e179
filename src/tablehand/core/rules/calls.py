"""Calling for a roll: each character makes their own, and the table gathers the results."""

from collections.abc import Hashable
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Whom
from tablehand.core.model.calls import Call, CallResult
from tablehand.core.model.facts import Fact, Roll
from tablehand.core.model.steps import Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import fold, listed, look_up, signed
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

_P = TypeVar("_P", bound=AnyPlay, contravariant=True)


class CalledRoll(Question[_P], frozen=True, kw_only=True):
    """One character's part in a call. A game's subclass makes the roll, and calls `post_result`."""

    kind = "call"

    call: int
    trait: str
    mod: int
    overruled: bool = False
    """The GM has asked although they are unable."""

    @classmethod
    def unable(cls, character: Any) -> str:
        """What keeps them from rolling, if anything does: `down`."""
        raise NotImplementedError

    def options(self, play: _P) -> tuple[str, ...]:
        return ("roll",) if self.overruled or not self.unable(play.characters[self.actor]) else ()

    def lapse(self, play: _P) -> None:
        if call := _numbered(play, self.call):
            _update(play, call.without(self.actor))

    def about(self) -> Hashable:
        return self.trait

    def prompt(self, play: _P) -> str:
        return f"The GM calls for {_roll_in_words(self.trait, self.mod)}."

    def label(self, play: _P, option: str) -> str:
        return f"Roll {self.trait}"

    def keys(self, play: _P) -> dict[str, Any]:
        return {"trait": self.trait, "mod": self.mod}


def post_result(
    play: AnyPlay, number: int, roll: Roll[Any], *, total: int | None, success: bool, final: bool
) -> None:
    """A called roll has been made or changed, or with `final` has landed."""
    call = _numbered(play, number)
    if call is None or roll.actor not in call.results:
        return
    text, _ = roll.outcome(play)
    secret = bool(play.secret)
    result = CallResult(total=total, success=success, text=text, final=final, secret=secret)
    _update(play, replace(call, results=call.results | {roll.actor: result}))


def ask_secretly(play: AnyPlay, question: Question) -> None:
    """Open a question that only the GM sees, and whose roll is kept from the players."""
    secret = play.secret
    play.secret = question.actor
    play.ask(question)
    play.secret = secret


def _numbered(play: AnyPlay, number: int) -> Call | None:
    return next((call for call in play.table.calls if call.number == number), None)


def _update(play: AnyPlay, call: Call) -> None:
    calls = tuple(call if old.number == call.number else old for old in play.table.calls)
    play.change_table(calls=calls)
    if call.finished and len(call.results) > 1:
        _sum_up(play, call)


def _sum_up(play: AnyPlay, call: Call) -> None:
    results = {name: result for name, result in call.results.items() if result}
    parts = []
    for success, one, many in (True, "succeeds", "succeed"), (False, "fails", "fail"):
        names = [name for name, result in results.items() if result.success is success]
        if names:
            parts.append(f"{listed(names)} {many if names[1:] else one}")
    text = f"{call.trait}: {'; '.join(parts)}."
    if any(result.secret for result in results.values()):
        play.record(Fact(text))
    else:
        play.tell_numbers(text, *results)


def _roll_in_words(trait: str, mod: int) -> str:
    return f"{trait} at {signed(mod)}" if mod else trait


def _traits(play: AnyPlay, character: Any) -> list[str]:
    heroes = (one for one in play.characters.values() if not one.npc)
    traits = (trait for hero in (None, *heroes) for trait in play.game.traits(play, hero))
    return list(dict.fromkeys(traits))


class CallForRoll(Verb[_P], frozen=True, kw_only=True):
    verb = "call"
    title = "Call for a roll"
    words = ("trait", "*names")
    question: ClassVar[type[CalledRoll[Any]]]

    trait: Annotated[str, Text(_traits)]
    names: Whom = ()
    mod: Annotated[int, About("Added to each roll.", "Modifier")] = 0
    secret: Annotated[bool, About("Keep the call and its rolls from the players.")] = False
    remove: Annotated[bool, About("Withdraw the call, and clear its results.")] = False

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: _P) -> None:
        if self.remove:
            self._withdraw(play)
            return
        number = play.table.calls_made + 1
        questions = [self._question(play, name, number) for name in self._called(play)]
        call = Call(
            number=number,
            trait=questions[0].trait,
            mod=self.mod,
            secret=self.secret,
            results={question.actor: None for question in questions},
        )
        unfinished = (old for old in play.table.calls if not old.finished)
        play.change_table(calls=(*unfinished, call), calls_made=number)
        wanted = _roll_in_words(call.trait, call.mod)
        _tell(play, call, f"The GM calls for {wanted} from {listed(call.results)}.")
        for question in questions:
            if self.secret:
                ask_secretly(play, question)
            else:
                play.ask(question)

    def check_trait(self, play: _P, character: Any) -> None:
        """Refuse a trait that the rules forbid this character to roll."""

    def _called(self, play: _P) -> list[str]:
        if self.names:
            return list(play.roster(self.names))
        present = (play.characters[name] for name in play.roster(()))
        heroes = [one.name for one in present if not (one.npc or self.question.unable(one))]
        if not heroes:
            raise Refusal("bad_value", "No hero is here and able to roll. Name who rolls.")
        return heroes

    def _question(self, play: _P, name: str, number: int) -> CalledRoll[Any]:
        character = play.characters[name]
        if state := self.question.unable(character):
            play.forbid(f"{name} is {state}, and cannot roll.")
        self.check_trait(play, character)
        trait = play.game.trait_named(play, character, self.trait)
        return self.question(name, call=number, trait=trait, mod=self.mod, overruled=bool(state))

    def _withdraw(self, play: _P) -> None:
        if self.names:
            raise Refusal("bad_value", "A call is withdrawn from everyone. Leave out the names.")
        calls = play.table.calls
        trait = look_up("call for", self.trait, (call.trait for call in calls))
        call = next(call for call in reversed(calls) if fold(call.trait) == fold(trait))
        for pending, question in play.questions():
            if isinstance(question, CalledRoll) and question.call == call.number:
                play.withdraw(pending)
        play.change_table(calls=tuple(other for other in calls if other is not call))
        if call.answered:
            play.record(Fact(f"The results of the call for {call.trait} are put away."))
        else:
            _tell(play, call, f"The GM withdraws the call for {call.trait}.")


def _tell(play: AnyPlay, call: Call, text: str) -> None:
    """Which trait an NPC rolls is among its numbers."""
    if call.secret:
        play.record(Fact(text))
    else:
        play.tell_numbers(text, *call.results)
