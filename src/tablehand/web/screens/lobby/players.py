"""Getting everyone connected: the join code, the laptop's addresses, and the seats."""

from functools import lru_cache

import segno
from markupsafe import Markup
from msgspec import Struct

from tablehand.store.seats import Seat
from tablehand.web.rooms import seating
from tablehand.web.screens.page import Outcome, Page, Values, first


class Invitation(Struct, frozen=True):
    origins: list[str]
    origin: str
    code: str
    link: str
    picture: Markup
    remote_link: str
    """For a player who is somewhere else. Empty without --public-url."""


@lru_cache(maxsize=64)
def _picture(link: str) -> Markup:
    code = segno.make(link, error="m")
    return Markup(code.svg_inline(border=3, light="#fff", omitsize=True, title="Join code"))


def invitation(page: Page) -> Invitation:
    origins = page.hub.address.origins(page.origin)
    chosen = page.ui.get("address", "")
    origin = chosen if chosen in origins else next(iter(origins), page.origin)
    code = page.room.record.join_code
    link = f"{origin}/join/{code}"
    public_url = page.hub.address.public_url
    return Invitation(
        origins=origins,
        origin=origin,
        code=f"{code[:4]} {code[4:]}",
        link=link,
        picture=_picture(link),
        remote_link=public_url and f"{public_url}/join/{code}",
    )


def screen(page: Page) -> str:
    characters = page.play.characters
    npcs = (one.group or name for name, one in characters.items() if one.npc and not one.hidden)
    context = {
        "invitation": invitation(page),
        "npcs": list(dict.fromkeys(npcs)),
        "runs": {seat.id: _run_by(page, seat) for seat in page.room.seats},
    }
    return page.render("lobby/players.html", context)


def _run_by(page: Page, seat: Seat) -> list[str]:
    """A group that is all theirs goes by its own name."""
    names = []
    for name in seat.characters:
        one = page.play.characters.get(name)
        group = one.group if one else None
        whole = group and set(page.play.members(group)) <= set(seat.characters)
        names.append(group if group and whole else name)
    return list(dict.fromkeys(names))


def change_seat(page: Page, values: Values) -> Outcome:
    seat = first(values, "seat")
    answer = first(values, "answer")
    if answer == "free":
        seating.free(page.room, seat)
    elif answer == "give":
        seating.give_ally(page.room, seat, first(values, "ally"))
    elif answer == "take":
        seating.take_back(page.room, seat, first(values, "ally"))
    else:
        seating.answer(page.room, seat, approve=answer == "approve")
    return Outcome()


def new_code(page: Page, values: Values) -> Outcome:
    page.hub.store.change_join_code(page.room.record.id)
    page.room.read_seats()
    return Outcome()
