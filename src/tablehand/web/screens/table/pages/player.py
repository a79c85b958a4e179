"""A player's phone."""

from tablehand.table.buttons.hands import short_names
from tablehand.web.screens.page import Page
from tablehand.web.screens.table import dock, feed
from tablehand.web.screens.table.pages.contexts import for_a_seat
from tablehand.web.screens.table.pages.passing import pass_button, to_come
from tablehand.web.screens.table.roster import roster


def phone(page: Page) -> str:
    own = {one.name: one for one in page.view.seen() if page.viewer.runs(one)}
    turn = page.view.turn() or ""
    character = own.get(page.ui.get("who", "")) or own.get(turn) or next(iter(own.values()), None)
    if character is None:
        return page.render("table/unseated.html", {})
    told = feed.latest(page)
    context = for_a_seat(page, character, told)
    first = next(iter(context["asked"]), None)
    signal = f"{page.play.table.round} {turn}" if turn in own else ""
    context |= {
        "roster": roster(page),
        "own": short_names(page.view, own),
        "next": pass_button(page, "next") if turn in own else None,
        "up_next": next(iter(to_come(page)), None),
        "first": first,
        "signal": first.question.id if first and first.question.urgent else signal,
        "latest": dock.latest_moment(told, character.name),
        "gains": dock.gains(page, told, character.name),
    }
    return page.render("table/phone.html", context)
