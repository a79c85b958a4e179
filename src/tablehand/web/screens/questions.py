"""Open questions, and what has fallen due."""

import time

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.core.names import counted
from tablehand.table.reports.nights import IDLE_SECONDS
from tablehand.table.viewing.buttons import (
    ShownButton,
    ShownQuestion,
    describe_button,
    describe_question,
)
from tablehand.web.screens.hand import toggles_in_force
from tablehand.web.screens.roster import rows_of
from tablehand.web.visits import Visit


def asked_of(visit: Visit) -> list[ShownQuestion]:
    """Those this viewer may answer, the pressing ones first."""
    asked = []
    for pending, question in visit.view.questions():
        if visit.viewer.runs(visit.play.characters.get(question.actor)):
            mod = toggles_in_force(visit.ui, question.actor).get("mod")
            asked.append(describe_question(visit.view, pending, question, mod=mod))
    return sorted(asked, key=lambda one: not one.urgent)


def due(visit: Visit) -> list[tuple[str, list[ShownButton]]]:
    play = visit.play
    prompts = [
        prompt
        for prompt in visit.game.due(play)
        if visit.viewer.runs(play.characters.get(prompt.name or ""))
    ]
    if visit.viewer.is_gm and not play.table.round:
        rows = rows_of(visit.view).values()
        if fallen := [row.name for row in rows if row.npc and row.status.fallen]:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    return [
        (prompt.text, [describe_button(visit.view, button) for button in prompt.buttons])
        for prompt in prompts
    ]


def may_be_a_new_night(visit: Visit) -> bool:
    last = visit.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and visit.ui.get("night") != str(last.seq)
