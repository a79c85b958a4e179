"""Every screen, dialog and form of a campaign, and who may use it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.web.guards.errors import NOT_YOURS, NOTHING_HERE
from tablehand.web.rooms.access import Guest
from tablehand.web.screens import files, verb_forms
from tablehand.web.screens.lobby import home, joining, players
from tablehand.web.screens.page import Outcome, Page, Values
from tablehand.web.screens.prep import bestiary, danger, encounters, imports, updates
from tablehand.web.screens.reference import odds, recap, rules
from tablehand.web.screens.sheet import (
    adding,
    belongings,
    builder,
    lists,
    reminders,
    renaming,
    sheets,
    shop,
)
from tablehand.web.screens.story import pictures, shelves, writing
from tablehand.web.screens.table import corrections, feed, hand, overruling, pages, scenes, tools

GM = ("gm",)
SEATED = ("gm", "player")
ANYONE = ("gm", "player", "display")


class Screen(Struct, frozen=True):
    """A whole page, which is kept live, or a dialog. `draw` runs off the event loop."""

    roles: tuple[str, ...]
    draw: Callable[[Page], str]
    title: str = ""
    refresh_seconds: float = 0
    """How long it may go undrawn when nothing wakes it. Otherwise each heartbeat draws it."""


class Form(Struct, frozen=True):
    """`submit` runs off the event loop, and may change what is outside the log itself."""

    roles: tuple[str, ...]
    submit: Callable[[Page, Values], Outcome]


SCREENS = {
    "table": Screen(ANYONE, pages.table, "Table", refresh_seconds=60),
    "display": Screen(ANYONE, pages.display, "Display", refresh_seconds=60),
    "history": Screen(ANYONE, feed.history, "History"),
    "sheet": Screen(SEATED, sheets.screen, "Sheet"),
    "story": Screen(SEATED, shelves.screen, "Story", refresh_seconds=60),
    "builder": Screen(SEATED, builder.screen, "Builder"),
    "shop": Screen(SEATED, shop.screen, "Shop"),
    "rules": Screen(SEATED, rules.screen, "Rules"),
    "odds": Screen(SEATED, odds.screen, "Odds"),
    "recap": Screen(SEATED, recap.screen, "Recap"),
    "players": Screen(GM, players.screen, "Players"),
    "prep": Screen(GM, encounters.screen, "Prep"),
    "danger": Screen(GM, danger.screen, "How dangerous is this?"),
}

DIALOGS = {
    "verb": Screen(SEATED, verb_forms.verb_dialog),
    "card": Screen(SEATED, hand.card_dialog),
    "moves": Screen(SEATED, hand.moves_dialog),
    "traits": Screen(SEATED, hand.traits_dialog),
    "conditions": Screen(SEATED, hand.conditions_dialog),
    "scene": Screen(GM, scenes.menu_dialog),
    "setup": Screen(GM, scenes.setup_dialog),
    "menu": Screen(SEATED, verb_forms.menu_dialog),
    "correct": Screen(SEATED, corrections.correction_dialog),
    "meter": Screen(SEATED, overruling.meter_dialog),
    "sheet-list": Screen(SEATED, lists.dialog),
    "reminder": Screen(SEATED, reminders.dialog),
    "rename": Screen(SEATED, renaming.dialog),
    "belonging": Screen(SEATED, belongings.dialog),
    "new-item": Screen(SEATED, belongings.new_item_dialog),
    "money": Screen(SEATED, belongings.money_dialog),
    "add": Screen(GM, adding.dialog),
    "call": Screen(GM, tools.call_dialog),
    "dice": Screen(GM, tools.dice_dialog),
    "settings": Screen(GM, tools.settings_dialog),
    "shortcuts": Screen(GM, tools.shortcuts_dialog),
    "encounter": Screen(GM, encounters.edit_dialog),
    "creature": Screen(GM, bestiary.creature_dialog),
    "books": Screen(GM, bestiary.books_dialog),
    "save-encounter": Screen(GM, encounters.save_dialog),
    "portrait": Screen(SEATED, pictures.portrait_dialog),
    "article": Screen(GM, writing.article_dialog),
    "journal": Screen(GM, writing.journal_dialog),
}

FORMS = {
    "verb": Form(SEATED, verb_forms.submit),
    "dice": Form(SEATED, tools.roll_dice),
    "amend": Form(SEATED, corrections.amend),
    "take-back": Form(GM, corrections.take_back),
    "confirm-correction": Form(GM, corrections.confirm),
    "overrule": Form(SEATED, overruling.overrule),
    "sheet-pick": Form(SEATED, lists.pick),
    "sheet-offer": Form(SEATED, lists.take_offer),
    "sheet-hold": Form(SEATED, lists.hold),
    "sheet-drop": Form(SEATED, lists.drop),
    "sheet-done": Form(SEATED, builder.done),
    "reminder": Form(SEATED, reminders.save),
    "rename": Form(SEATED, renaming.rename),
    "new-item": Form(SEATED, belongings.add_item),
    "money": Form(SEATED, belongings.move_money),
    "add": Form(GM, adding.add),
    "call": Form(GM, tools.call_for_roll),
    "night": Form(GM, tools.begin_night),
    "command": Form(GM, tools.run_command),
    "seat": Form(GM, players.change_seat),
    "new-code": Form(GM, players.new_code),
    "save-encounter": Form(GM, encounters.save),
    "bring-in": Form(GM, encounters.bring_to_table),
    "start-scene": Form(GM, encounters.start),
    "encounter-notes": Form(GM, encounters.change_notes),
    "discard-encounter": Form(GM, encounters.discard),
    "bring-creature": Form(GM, bestiary.bring_to_table),
    "discard-creature": Form(GM, bestiary.discard),
    "discard-book": Form(GM, bestiary.discard_book),
    "import": Form(GM, imports.confirm),
    "apply-tuning": Form(GM, danger.apply_tuning),
    "cancel-simulation": Form(GM, danger.cancel),
    "update": Form(GM, updates.confirm),
    "article": Form(GM, writing.write_article),
    "journal": Form(GM, writing.write_journal),
    "note": Form(GM, writing.write_note),
}

ROUTES = (
    *home.ROUTES,
    *joining.ROUTES,
    *files.ROUTES,
    *imports.ROUTES,
    *danger.ROUTES,
    *pictures.ROUTES,
    *recap.ROUTES,
    *rules.ROUTES,
    *tools.ROUTES,
)
"""What has an address of its own, such as a file. Each checks for itself who is asking."""

_T = TypeVar("_T", Screen, Form)


def allowed(listed: Mapping[str, _T], name: str, guest: Guest) -> _T:
    if name not in listed:
        raise Refusal("unknown_name", NOTHING_HERE)
    if guest.viewer.role not in listed[name].roles:
        raise Refusal("forbidden", NOT_YOURS)
    return listed[name]
