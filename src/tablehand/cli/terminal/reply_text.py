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
    table = view.state.table
    rows = [f"Round {table.round}"] if table.round else []
    for name in dict.fromkeys([*view.order(), *view.state.characters]):
        rows.append(f"{'>' if name == table.turn else ' '} {name}: {_status(view, name)}")
    return "\n".join(rows) or "No one is at the table. Add someone with: add NAME"


def _status(view: View, name: str) -> str:
    character = view.state.characters[name]
    status = view.game.status(view.play, character)
    parts = [status.card or status.initiative.replace("\n", ": ")]
    for meter in status.meters:
        most = "" if meter.most is None else f"/{meter.most}"
        parts.append(f"{meter.label} {meter.value}{most}")
    parts += (badge.label for badge in status.badges)
    parts += (mark for mark in ("hidden", "away") if getattr(character, mark))
    return ", ".join(filter(None, parts))
