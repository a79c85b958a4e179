"""Open questions, and what has fallen due."""

import time

from msgspec import Struct

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.core.model.steps import Pending, Question
from tablehand.core.names import counted
from tablehand.table.reports.nights import IDLE_SECONDS
from tablehand.web.screens.buttons import Key, form_url, key_for, odds_text
from tablehand.web.screens.hand import toggles_in_force
from tablehand.web.screens.roster import row_of
from tablehand.web.sights import Sight, remembered
from tablehand.web.visits import Visit


class Asked(Struct, frozen=True):
    id: str
    entry: int
    actor: str
    kind: str
    prompt: str
    urgent: bool
    keys: list[Key]


@remembered
def _asked(sight: Sight, actor: str, pending: Pending, mod: str | None, with_odds: bool) -> Asked:
    play, question, keys = sight.play, pending.step, []
    assert isinstance(question, Question)
    for place, option in enumerate(question.options(play)):
        takes = question.takes(option)
        answer = line("choose", actor, option, id=pending.id, mod=mod if "mod" in takes else None)
        name, form = f"q{pending.id}-{place}", form_url(sight, answer)
        # A player's roll stays one plain tap; its form opens only if the table needs more.
        detailed = set(takes) - {"mod"} and (sight.viewer.is_gm or option not in question.rolling)
        more = Key(f"{name}-more", "With details", None, form) if detailed else None
        # Leaving a roll as it is has no odds worth reading.
        odds = odds_text(sight, answer, if_certain=place > 0) if with_odds else ""
        label = question.label(play, option)
        keys.append(Key(name, label, answer, form, odds=odds, alternative=more))
    prompt, urgent = question.prompt(play), question.urgent(play)
    return Asked(pending.id, pending.serial[0], actor, question.kind, prompt, urgent, keys)


def asked_of(visit: Visit) -> list[Asked]:
    """Those this viewer may answer, the pressing ones first."""
    sight, asked = visit.view, []
    for pending, one in sight.questions():
        if visit.viewer.runs(visit.play.characters.get(one.actor)):
            parts = one.actor, pending, toggles_in_force(visit.ui, one.actor).get("mod")
            with_odds = sight.remembers(_asked, *parts, True) or not visit.haste.puts_off()
            asked.append(_asked(sight, *parts, with_odds))
    return sorted(asked, key=lambda one: not one.urgent)


@remembered
def _prompts(sight: Sight) -> list[Prompt]:
    return list(sight.game.due(sight.play))


@remembered
def due(sight: Sight) -> list[tuple[str, list[Key]]]:
    play, viewer = sight.play, sight.viewer
    prompts = [p for p in _prompts(sight.shared) if viewer.runs(play.characters.get(p.name or ""))]
    if viewer.is_gm and not play.table.round:
        fallen = [c.name for c in sight.seen() if c.npc and row_of(sight, c.name).status.fallen]
        if fallen:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    return [(p.text, [key_for(sight, button) for button in p.buttons]) for p in prompts]


def may_be_a_new_night(visit: Visit) -> bool:
    last = visit.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and visit.ui.get("night") != str(last.seq)
