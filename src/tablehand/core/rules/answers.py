"""The verbs that answer questions."""

from typing import Annotated, Any

from tablehand.core.language.fields import About, fields_of, read_fields
from tablehand.core.language.values import Name, Text
from tablehand.core.model.facts import Audience
from tablehand.core.model.steps import Answer, Forecast, Pending, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM, find, fold, listed
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

_Actor = Name(also=(GM,))


def _options(play: AnyPlay, character: Any) -> tuple[str, ...]:
    asked = open_to(play, character.name if character else GM)
    return asked[0][1].options(play) if asked else ()


def open_to(play: AnyPlay, actor: str | None) -> list[tuple[Pending, Question]]:
    """The questions of `actor` that the speaker may know of."""
    return [q for q in play.questions(actor) if play.clearance is Audience.GM or not q[0].secret]


class Choose(Verb, frozen=True):
    """Answer a character's oldest question, or the one that id= names."""

    verb = "choose"
    title = "Answer"
    words = ("actor", "option")
    by = "actor"
    rolls = True

    actor: Annotated[str, _Actor]
    option: Annotated[str, Text(_options)]
    id: Annotated[str | None, About("The question, so that a double tap answers only once.")] = None
    fields: dict[str, str] = {}

    def resolve(self, play: AnyPlay) -> None:
        pending, answer = self._answer(play)
        play.withdraw(pending)
        play.origin = pending.first_cause
        if pending.secret:
            play.secret = self.actor
        play.then(answer, *pending.then)

    def forecast(self, play: AnyPlay) -> Forecast | None:
        _, answer = self._answer(play)
        return answer.question.forecast(play, answer.option, answer.choice) or _Nothing()

    def question(self, play: AnyPlay) -> tuple[Pending, Question]:
        asked = [q for q in open_to(play, self.actor) if self.id in (None, q[0].id)]
        if not asked and self.id:
            raise Refusal("stale", "That question has already closed. Look at what is open now.")
        if not asked:
            raise Refusal("no_question", f"{self.actor} has nothing to answer. Carry on playing.")
        return asked[0]

    def _answer(self, play: AnyPlay) -> tuple[Pending, Answer]:
        pending, question = self.question(play)
        options = question.options(play)
        option = find(self.option, options)
        if option is None:
            raise Refusal(
                "bad_option", f'"{self.option}" is not an option. Choose {listed(options, "or")}.'
            )
        taken = question.takes(option)
        for key in self.fields:
            if fold(key) not in taken:
                advice = f"It takes {listed(taken)}." if taken else "Leave it out."
                raise Refusal("syntax", f'The answer "{option}" has no option "{key}". {advice}')
        values, _ = read_fields(fields_of(play.game.choice), self.fields, play)
        return pending, Answer(question, option, play.game.choice(**values))


class _Nothing(Forecast, frozen=True):
    def reads(self) -> tuple[str, ...]:
        return ()


class Settle(Verb, frozen=True):
    """Take the default of every open question, or of one character's, rolling where it must."""

    verb = "settle"
    title = "Settle open questions"
    words = ("actor",)
    by = "actor"

    actor: Annotated[str | None, _Actor] = None
    leave_gm: Annotated[bool, About("Leave the questions put to the GM open.")] = False

    def resolve(self, play: AnyPlay) -> None:
        while asked := self.still_open(play):
            play.close(*asked[0])

    def still_open(self, play: AnyPlay) -> list[tuple[Pending, Question]]:
        asked = open_to(play, self.actor)
        return [q for q in asked if not (self.leave_gm and q[1].actor == GM)]
