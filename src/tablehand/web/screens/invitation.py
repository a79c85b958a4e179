"""Getting everyone connected: the join code, the laptop's addresses, and the seats."""

from functools import lru_cache

import segno
from markupsafe import Markup
from msgspec import Struct

from tablehand.web import seating
from tablehand.web.network import join_origins
from tablehand.web.visits import GM, Feature, Form, Outcome, Part, Values, Visit, first


class Invitation(Struct, frozen=True):
    origins: list[str]
    origin: str
    code: str
    link: str
    picture: Markup


@lru_cache(maxsize=64)
def _picture(link: str) -> Markup:
    code = segno.make(link, error="m")
    return Markup(code.svg_inline(border=3, light="#fff", omitsize=True, title="Join code"))


def invitation(visit: Visit) -> Invitation:
    origins = join_origins(visit.hub.host, visit.hub.port, visit.origin)
    chosen = visit.ui.get("address", "")
    origin = chosen if chosen in origins else next(iter(origins), visit.origin)
    code = visit.room.record.join_code
    link = f"{origin}/join/{code}"
    return Invitation(origins, origin, f"{code[:4]} {code[4:]}", link, _picture(link))


def _players(visit: Visit) -> str:
    return visit.render("players.html", {"invitation": invitation(visit)})


def _seat(visit: Visit, values: Values) -> Outcome:
    seat, answer = first(values, "seat"), first(values, "answer")
    if answer == "free":
        seating.free(visit.room, seat)
    else:
        seating.answer(visit.room, seat, approve=answer == "approve")
    return Outcome()


def _new_code(visit: Visit, values: Values) -> Outcome:
    visit.hub.store.change_join_code(visit.room.record.id)
    visit.room.read_seats()
    return Outcome()


FEATURE = Feature(
    screens={"players": Part(GM, _players, "Players")},
    forms={"seat": Form(GM, _seat), "new-code": Form(GM, _new_code)},
)
