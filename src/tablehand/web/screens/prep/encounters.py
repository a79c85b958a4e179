"""The Prep screen: saved NPCs and encounters, which every campaign of a game shares."""

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.table.packs.moving import Destination
from tablehand.table.prep import Prep, bring_in, encounter_of, npc_groups, warnings_about
from tablehand.web.screens.files import HAS_PDF
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.prep import bestiary, imports


def prep_of(page: Page) -> Prep:
    return Prep(page.room.store, page.game, page.room.record.id)


def screen(page: Page) -> str:
    characters = page.play.characters
    hidden = {
        group: revealing
        for group, members in npc_groups(page.play).items()
        if (revealing := [line("set", n, hidden=False) for n in members if characters[n].hidden])
    }
    encounters = prep_of(page).all()
    destination = Destination(page.play)
    context = {
        "encounters": encounters,
        "warnings": {one.name: warnings_about(one, destination) for one in encounters},
        "bestiary": bestiary.search(page),
        "reading": imports.progress(page),
        "hidden": hidden,
        "has_pdf": HAS_PDF,
        "reads_more": page.game.readers is not None,
    }
    return page.render("prep.html", context)


def save_dialog(page: Page) -> str:
    return page.render("dialogs/save-encounter.html", {"groups": npc_groups(page.play)})


def edit_dialog(page: Page) -> str:
    encounter = prep_of(page).named(page.ui.get("name", ""))
    return page.render("dialogs/encounter.html", {"encounter": encounter})


def save(page: Page, values: Values) -> Outcome:
    groups = npc_groups(page.play)
    chosen = [group for group in values.get("who", ()) if group in groups]
    members = [name for group in chosen for name in groups[group]]
    name = first(values, "name").strip() or "".join(chosen[:1])
    prep_of(page).add(encounter_of(page.play, name, members, first(values, "notes").strip()))
    return Outcome([line("remove", *members)] if first(values, "remove") else ())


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
