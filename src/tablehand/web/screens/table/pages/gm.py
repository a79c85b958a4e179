"""The GM screen."""

from typing import Any

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button
from tablehand.core.names import GM, listed
from tablehand.table.buttons.moves import ShownButton, describe_button
from tablehand.web.screens.lobby.players import invitation
from tablehand.web.screens.page import Page
from tablehand.web.screens.prepared import cut_short
from tablehand.web.screens.table import dock, feed
from tablehand.web.screens.table.pages.contexts import for_a_seat, rewind_label
from tablehand.web.screens.table.pages.passing import pass_button, start_button
from tablehand.web.screens.table.roster import roster, rows_of
from tablehand.web.screens.table.scenes import progress


def gm_screen(page: Page) -> str:
    play = page.play
    table = page.play.table
    told = feed.latest(page)
    # A character picked by hand stays picked until the turn passes.
    stamp = f"{table.round} {table.turn}"
    picked = page.ui.get("who", "") if page.ui.get("at") == stamp else ""
    npcs_first = sorted(
        play.characters.values(),
        key=lambda one: (page.game.has_fallen(one), not one.npc, one.hidden),
    )
    character = play.characters.get(picked) or play.characters.get(table.turn)
    character = character or next(iter(npcs_first), None)
    context = for_a_seat(page, character, told) | {
        "roster": roster(page, picked=character and character.name, stamp=stamp),
        "entrances": _entrances(page, character) if character else [],
        "adventure": progress(page),
        "redo": rewind_label(page, "redo"),
        "start": None if table.round else start_button(page),
        "next": pass_button(page, "next") if table.round else None,
        "end": pass_button(page, "end") if table.round else None,
        "cut_short": listed(cut_short(page)),
        "gains": dock.gains(page, told, GM),
        "heroes": [one for one in play.characters.values() if not one.npc],
        "new_night": dock.may_be_a_new_night(page),
        "invitation": invitation(page),
        "inviting": not (page.room.seats or page.ui.get("invited")),
    }
    return page.render("table/gm.html", context)


def _entrances(page: Page, character: Any) -> list[ShownButton]:
    """What brings the picked character, with their group, into the scene or out of it."""
    table = page.play.table
    who = character.group or character.name
    fallen = rows_of(page.view)[character.name].fallen
    buttons = []
    if character.hidden:
        buttons.append(Button("Reveal", line("set", who, hidden=False)))
    if table.round and not (table.in_fight(character.name) or fallen):
        buttons.append(Button("Join the fight", line("start", who)))
    if character.npc and not (table.round or character.hidden):
        label = "Enter the scene" if character.away else "Leave the scene"
        buttons.append(Button(label, line("set", who, away=not character.away)))
    return [describe_button(page.view, button) for button in buttons]
