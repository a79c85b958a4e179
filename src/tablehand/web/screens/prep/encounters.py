"""The Prep screen: saved NPCs and encounters, which every campaign of a game shares."""

from msgspec import DecodeError, json
from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.refusal import Refusal
from tablehand.store.prep import shelf_of
from tablehand.table.packs.moving import Destination
from tablehand.table.prep.encounters import (
    Encounter,
    bring_in,
    encounter_of,
    npc_groups,
    warnings_about,
)
from tablehand.web.guards.errors import OUT_OF_DATE
from tablehand.web.screens.files import HAS_PDF
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.prep import bestiary, imports
from tablehand.web.screens.prepared import forewarning, opening_lines, prep_of


def _is_shared(page: Page) -> bool:
    """A campaign with a GM link of its own keeps its prep to itself."""
    campaign = page.room.record.id
    return shelf_of(page.room.store, page.game.name, campaign) != campaign


def screen(page: Page) -> str:
    characters = page.play.characters
    unrevealed = {
        group: revealing
        for group, members in npc_groups(page.play).items()
        if (revealing := [line("set", n, hidden=False) for n in members if characters[n].hidden])
    }
    encounters = prep_of(page).all()
    destination = Destination(page.play)
    context = {
        "encounters": encounters,
        "shared": _is_shared(page),
        "warnings": {one.name: warnings_about(one, destination) for one in encounters},
        "openings": {one.name: _opening_in_words(page, one) for one in encounters},
        "forewarnings": {one.name: forewarning(page, one) for one in encounters if one.opening},
        "bestiary": bestiary.search(page),
        "reading": imports.progress(page),
        "unrevealed": unrevealed,
        "has_pdf": HAS_PDF,
        "reads_more": page.game.readers is not None,
    }
    return page.render("prep/page.html", context)


def _opening_in_words(page: Page, encounter: Encounter) -> str:
    """What its last line starts. Those before it only set the stage."""
    verbs = {verb.verb: verb.title for verb in page.game.verbs}
    return verbs.get(encounter.opening[-1].verb, "") if encounter.opening else ""


def save_dialog(page: Page) -> str:
    """With `opening`, it saves a scene that has been set up."""
    context = {
        "groups": npc_groups(page.play),
        "name": page.ui.get("name", ""),
        "opening": page.ui.get("opening", ""),
    }
    return page.render("prep/dialogs/save-encounter.html", context)


def edit_dialog(page: Page) -> str:
    encounter = prep_of(page).named(page.ui.get("name", ""))
    context = {"encounter": encounter, "shared": _is_shared(page) and not encounter.place}
    return page.render("prep/dialogs/encounter.html", context)


def save(page: Page, values: Values) -> Outcome:
    groups = npc_groups(page.play)
    chosen = [group for group in values.get("who", ()) if group in groups]
    members = [name for group in chosen for name in groups[group]]
    name = first(values, "name").strip() or "".join(chosen[:1])
    notes = first(values, "notes").strip()
    prep_of(page).add(encounter_of(page.play, name, members, notes, _opening(values)))
    return Outcome([line("remove", *members)] if members and first(values, "remove") else ())


def _opening(values: Values) -> list[Line]:
    try:
        return json.decode(first(values, "opening") or "[]", type=list[Line])
    except DecodeError:
        raise Refusal("syntax", OUT_OF_DATE) from None


def start(page: Page, values: Values) -> Outcome:
    lines = opening_lines(page, prep_of(page).named(first(values, "name")))
    return Outcome(lines, page.url("table") if first(values, "go") else None)


def bring_to_table(page: Page, values: Values) -> Outcome:
    encounter = prep_of(page).named(first(values, "name"))
    lines = bring_in(encounter, page.play, hidden=bool(first(values, "hidden")))
    return Outcome(lines, page.url("table"))


def change_notes(page: Page, values: Values) -> Outcome:
    prep = prep_of(page)
    prep.keep(replace(prep.named(first(values, "name")), notes=first(values, "notes").strip()))
    return Outcome()


def discard(page: Page, values: Values) -> Outcome:
    prep_of(page).discard(first(values, "name"))
    return Outcome()
