"""Open questions, and what has fallen due."""

import time

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.core.names import counted, listed
from tablehand.core.rules.withholding import describe
from tablehand.table.buttons import ShownButton, ShownQuestion, describe_button, describe_question
from tablehand.table.reports.nights import IDLE_SECONDS
from tablehand.web.screens.page import Page
from tablehand.web.screens.table.hand import toggles_in_force
from tablehand.web.screens.table.roster import rows_of


def asked_of(page: Page) -> list[ShownQuestion]:
    """Those this viewer may answer, the pressing ones first."""
    asked = []
    for pending, question in page.view.questions():
        if page.viewer.runs(page.play.characters.get(question.actor)):
            mod = toggles_in_force(page.ui, question.actor).get("mod")
            asked.append(describe_question(page.view, pending, question, mod=mod))
    return sorted(asked, key=lambda one: not one.urgent)


def due(page: Page) -> list[tuple[str, list[ShownButton]]]:
    play = page.play
    prompts = [
        prompt
        for prompt in page.game.due(play)
        if page.viewer.runs(play.characters.get(prompt.name or ""))
    ]
    if page.viewer.is_gm and not play.table.round:
        rows = rows_of(page.view).values()
        if fallen := [row.name for row in rows if row.npc and row.status.fallen]:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    if page.viewer.is_gm and play.table.withheld:
        gains = listed([describe(play, gain) for gain in play.table.withheld])
        give = Button("Release", line("release"))
        prompts.append(Prompt(f"Held back to keep a secret: {gains}.", (give,)))
    return [
        (prompt.text, [describe_button(page.view, button) for button in prompt.buttons])
        for prompt in prompts
    ]


def may_be_a_new_night(page: Page) -> bool:
    last = page.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and page.ui.get("night") != str(last.seq)
