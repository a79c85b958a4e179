"""An open question, with a button for each answer."""

from msgspec import Struct

from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.model.steps import Pending, Question
from tablehand.table.buttons.moves import ShownButton
from tablehand.table.buttons.previews import cost_in_words, odds_in_words, preview
from tablehand.table.viewing.views import View


class ShownQuestion(Struct, frozen=True, kw_only=True):
    id: str
    entry: int
    """The entry of the log that opened it."""
    actor: str
    kind: str
    preamble: str
    prompt: str
    wording: str
    """The preamble and the prompt."""
    urgent: bool
    answers: list[ShownButton]


def questions_for(view: View) -> list[ShownQuestion]:
    """Those that this viewer may answer, oldest first."""
    return [
        _describe(view, pending, question)
        for pending, question in view.questions()
        if view.viewer.runs(view.play.characters.get(question.actor))
    ]


def _describe(view: View, pending: Pending, question: Question) -> ShownQuestion:
    play = view.play
    answers = []
    for place, option in enumerate(question.options(play)):
        sent = line("choose", question.actor, option, id=pending.id)
        # A default that rolls nothing leaves things as they are, which has no odds worth reading.
        leaves_it = place == 0 and option not in question.rolling
        answer = ShownButton(
            id=f"q{pending.id}-{place}",
            label=question.label(play, option),
            line=sent,
            has_card=bool(question.takes(option)),
            chances=odds_in_words(view, sent, even_if_certain=not leaves_it),
        )
        answers += [answer, *_quick_variants(view, answer, question.takes(option))]
    return ShownQuestion(
        id=pending.id,
        entry=pending.serial[0],
        actor=question.actor,
        kind=question.kind,
        preamble=question.preamble(play),
        prompt=question.prompt(play),
        wording=question.wording(play),
        urgent=question.urgent(play),
        answers=answers,
    )


def _quick_variants(view: View, answer: ShownButton, takes: tuple[str, ...]) -> list[ShownButton]:
    """The same answer with each switch that is used often enough to have its own button."""
    variants = []
    for field in fields_of(view.game.choice):
        if not (field.about.quick and field.key in takes):
            continue
        sent: Line = answer.line.having({field.key: "yes"})
        tried = preview(view, sent)
        if not tried.problem:
            variant = ShownButton(
                id=f"{answer.id}-{field.key}",
                label=field.label,
                line=sent,
                detail=cost_in_words(view, tried.sum.costs),
                chances=odds_in_words(view, sent),
            )
            variants.append(variant)
    return variants
