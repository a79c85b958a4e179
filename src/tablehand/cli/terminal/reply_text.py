"""A reply in words, for people at a terminal."""

from tablehand.cli.opening import gm_view
from tablehand.core.language.line import line
from tablehand.table.buttons.questions import questions_for
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.replies import Reply
from tablehand.table.viewing.views import View


def reply_text(live: LiveCampaign, reply: Reply) -> str:
    """What happened and what is asked; when nothing happened, how things stand."""
    asked = [
        f"? {q['actor']}: {q['prompt']}  [{line('choose', q['actor'])} {'|'.join(q['options'])}]"
        for q in (reply.pending if reply.ok else ())
    ]
    return "\n".join([reply.text or _standing(gm_view(live)), *asked])


def answers_text(live: LiveCampaign) -> str:
    """The answers to the oldest question as a phone shows them, each with its line."""
    asked = questions_for(gm_view(live))
    return "\n".join(
        f"  {answer.label}{answer.odds and f' ({answer.odds})'}: {answer.line.without('id')}"
        for question in asked[:1]
        for answer in question.answers
    )


def _standing(view: View) -> str:
    order = view.order()
    table = view.state.table
    rows = [f"Round {table.round}"] if table.round else []
    for name in dict.fromkeys([*order, *view.state.characters]):
        status = view.game.status(view.play, view.state.characters[name])
        meters = (
            f"{m.label} {m.value}{'' if m.most is None else f'/{m.most}'}" for m in status.meters
        )
        parts = (
            status.card or status.initiative.replace("\n", ": "),
            *meters,
            *(b.label for b in status.badges),
        )
        rows.append(
            f"{'>' if name == table.turn else ' '} {name}: {', '.join(filter(None, parts))}"
        )
    return "\n".join(rows) or "No one is at the table. Add someone with: add NAME"
