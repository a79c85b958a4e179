"""A sheet as one file that needs no server, with what the character could gain next."""

from msgspec.structs import replace

from tablehand.core.layouts.paper import Block, Rows, Sheet, Writing
from tablehand.exchange.rendering import Document, as_html
from tablehand.table.viewing.views import View


def to_take_home(sheets: Document, view: View) -> bytes:
    """HTML, in which each sheet is followed by a page of what could be bought next."""
    pages = (page for sheet in sheets.sheets for page in (sheet, _advances(view, sheet.name)))
    return as_html(replace(sheets, sheets=tuple(pages)), self_contained=True).encode()


def _advances(view: View, name: str) -> Sheet:
    character = view.state.characters[name]
    offered = tuple((one.label, one.detail) for one in view.game.advances(view.play, character))
    choices = view.game.advance_choices(view.play, character)
    blocks: list[Block] = [Rows("Any one of these", offered)] if offered else []
    blocks += (Writing(passage.title, passage.lines) for passage in choices if passage.lines)
    nothing = Writing("", ("There is nothing to buy yet.",))
    subtitle = f"For {name}, after game night {view.state.table.night}. Take it at the table."
    return Sheet("The next advance", subtitle, ((tuple(blocks or [nothing]),),))
