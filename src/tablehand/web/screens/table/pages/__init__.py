"""The table itself: the GM screen, the player's phone, and the shared display."""

from tablehand.web.screens.page import Page
from tablehand.web.screens.table.pages.gm import gm_screen
from tablehand.web.screens.table.pages.player import phone
from tablehand.web.screens.table.pages.shared_display import display as display


def table(page: Page) -> str:
    draw = {"gm": gm_screen, "player": phone, "display": display}[page.viewer.role]
    return draw(page)
