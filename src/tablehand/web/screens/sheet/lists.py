"""Adding to and dropping from a sheet's lists, for one character or each of a group."""

from typing import Any

from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Items, Switch
from tablehand.core.layouts.builder import Holdings, Offers
from tablehand.core.model.verbs import option_fields
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import verb_named
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.sheet.chapters import Layout
from tablehand.web.screens.sheet.menus import menu_of
from tablehand.web.screens.sheet.subjects import subject_of
from tablehand.web.screens.verb_forms import inputs_for, read_form


def dialog(page: Page) -> str:
    subject = subject_of(page, page.ui.get("who", ""))
    piece = Layout(page, subject.lead).list_of(page.ui.get("key", ""))
    context: dict[str, Any] = {"who": subject.name, "piece": piece}
    if not isinstance(piece, Holdings):
        template = (
            "sheet/dialogs/offers.html" if isinstance(piece, Offers) else "sheet/dialogs/pick.html"
        )
        return page.render(template, context | {"menu": menu_of(piece.offers)})
    held = next((one for one in piece.held if one.label == page.ui.get("held")), None)
    rows = inputs_for(page, (held and held.edit) or piece.add)
    # The first input is the owner's name, and dropping has a button of its own.
    name, *options = (row for row in rows[1:] if row.field.key != piece.drop)
    ticked = [row.field.key for row in options if row.value == "yes"]
    context |= {"held": held, "name": name, "rows": options, "ticked": ticked}
    return page.render("sheet/dialogs/holding.html", context | {"menu": menu_of(piece.ready)})


def _edited(page: Page, character: Any, values: Values) -> Line:
    key = first(values, "key")
    dropped = fold(first(values, "drop"))
    items = list(Items().read(page.game.sheet(page.play, character).get(key, ""), key))
    if gone := next((item for item in items if fold(item) == dropped), None):
        items.remove(gone)
    bracket = first(values, "bracket").strip()
    ending = f" ({bracket})" if bracket else first(values, "ending")
    items += (item + ending for item in Items().read(first(values, "add"), key))
    return line("set", character.name, **{key: items or "none"})


def pick(page: Page, values: Values) -> Outcome:
    """The list is read now, not when the page was drawn, so two edits never undo each other."""
    members = subject_of(page, first(values, "who")).members
    return Outcome([_edited(page, member, values) for member in members])


def take_offer(page: Page, values: Values) -> Outcome:
    """Each member's line is made now, from their own sheet."""
    lines = []
    for member in subject_of(page, first(values, "who")).members:
        piece = Layout(page, member).list_of(first(values, "key"))
        if isinstance(piece, Offers) and first(values, "take") in piece.lines:
            lines.append(piece.lines[first(values, "take")])
    if not lines:
        raise Refusal("stale", "That is no longer on offer. Close this and look again.")
    return Outcome(lines)


def hold(page: Page, values: Values) -> Outcome:
    members = subject_of(page, first(values, "who")).members
    given = read_form(page, values)
    if not given.words[1:]:
        raise Refusal("syntax", "It needs a name. Type one.")
    # A box that is unticked sends nothing, which would leave it as it was.
    switches = (f for f in option_fields(verb_named(page.game, given.verb)) if f.kind == Switch())
    unticked = {f.key: "no" for f in switches if f.key in values.get("ticked", ())}
    options = unticked | given.options
    return Outcome(
        [replace(given, words=(one.name, *given.words[1:]), options=options) for one in members]
    )


def drop(page: Page, values: Values) -> Outcome:
    lines = []
    name = first(values, "drop")
    for member in subject_of(page, first(values, "who")).members:
        piece = Layout(page, member).list_of(first(values, "key"))
        if isinstance(piece, Holdings) and any(one.label == name for one in piece.held):
            lines.append(line(piece.add.verb, member.name, name, **{piece.drop: True}))
    return Outcome(lines)
