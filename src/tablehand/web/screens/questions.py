"""Open questions, and what has fallen due."""

import time

from msgspec import Struct

from tablehand.core.controls import Button, Prompt
from tablehand.core.line import line
from tablehand.core.names import counted
from tablehand.core.steps import Pending, Question
from tablehand.table.nights import IDLE_SECONDS
from tablehand.web.screens.buttons import Key, form_url, key_for, odds_text
from tablehand.web.screens.hand import toggles_in_force
from tablehand.web.visits import Visit


class Asked(Struct, frozen=True):
    id: str
    entry: int
    actor: str
    kind: str
    prompt: str
    urgent: bool
    keys: list[Key]


def _asked(visit: Visit, pending: Pending, question: Question) -> Asked:
    play, keys = visit.play, []
    toggles = toggles_in_force(visit, question.actor)
    for place, option in enumerate(question.options(play)):
        takes = question.takes(option)
        answer = line("choose", question.actor, option, id=pending.id)
        answer = answer.having(
            {"mod": toggles["mod"]} if "mod" in takes and "mod" in toggles else {}
        )
        name, form = f"q{pending.id}-{place}", form_url(visit, answer)
        # A player's roll stays one plain tap; its form opens only if the table needs more.
        detailed = set(takes) - {"mod"} and (visit.viewer.is_gm or option not in question.rolling)
        more = Key(f"{name}-more", "With details", None, form) if detailed else None
        # Leaving a roll as it is has no odds worth reading.
        label, odds = question.label(play, option), odds_text(visit, answer, if_certain=place > 0)
        keys.append(Key(name, label, answer, form, odds=odds, alternative=more))
    prompt, urgent = question.prompt(play), question.urgent(play)
    return Asked(pending.id, pending.serial[0], question.actor, question.kind, prompt, urgent, keys)


def asked_of(visit: Visit) -> list[Asked]:
    """Those this viewer may answer, the pressing ones first."""
    asked = [
        _asked(visit, pending, question)
        for pending, question in visit.view.questions()
        if visit.viewer.runs(visit.play.characters.get(question.actor))
    ]
    return sorted(asked, key=lambda one: not one.urgent)


def due(visit: Visit) -> list[tuple[str, list[Key]]]:
    game, play, viewer = visit.game, visit.play, visit.viewer
    prompts = [p for p in game.due(play) if viewer.runs(play.characters.get(p.name or ""))]
    if viewer.is_gm and not play.table.round:
        fallen = [c.name for c in play.characters.values() if c.npc and game.status(play, c).fallen]
        if fallen:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    return [(p.text, [key_for(visit, button) for button in p.buttons]) for p in prompts]


def may_be_a_new_night(visit: Visit) -> bool:
    last = visit.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and visit.ui.get("night") != str(last.seq)
