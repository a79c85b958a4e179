"""The Prep screen: saved NPCs and encounters, which every campaign of a game shares."""

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.exchange.extras import readers_of
from tablehand.table.prep import Prep, bring_in, encounter_of
from tablehand.web.screens.files import HAS_PDF
from tablehand.web.visits import GM, Feature, Form, Outcome, Part, Values, Visit, first


def prep_of(visit: Visit) -> Prep:
    return Prep(visit.room.store, visit.game)


def _npcs(visit: Visit) -> dict[str, list[str]]:
    """Each group on the table with its members. A lone NPC is a group of one."""
    groups: dict[str, list[str]] = {}
    for one in visit.play.characters.values():
        if one.npc:
            groups.setdefault(one.group or one.name, []).append(one.name)
    return groups


def _prep(visit: Visit) -> str:
    characters = visit.play.characters
    hidden = {
        group: revealing
        for group, members in _npcs(visit).items()
        if (revealing := [line("set", n, hidden=False) for n in members if characters[n].hidden])
    }
    context = {
        "encounters": prep_of(visit).all(),
        "hidden": hidden,
        "has_pdf": HAS_PDF,
        "reads_more": readers_of(visit.game) is not None,
    }
    return visit.render("prep.html", context)


def _saving(visit: Visit) -> str:
    return visit.render("dialogs/save-encounter.html", {"groups": _npcs(visit)})


def _editing(visit: Visit) -> str:
    encounter = prep_of(visit).named(visit.ui.get("name", ""))
    return visit.render("dialogs/encounter.html", {"encounter": encounter})


def _save(visit: Visit, values: Values) -> Outcome:
    groups = _npcs(visit)
    chosen = [group for group in values.get("who", ()) if group in groups]
    members = [name for group in chosen for name in groups[group]]
    name = first(values, "name").strip() or "".join(chosen[:1])
    prep_of(visit).add(encounter_of(visit.play, name, members, first(values, "notes").strip()))
    return Outcome([line("remove", *members)] if first(values, "remove") else ())


def _bring_in(visit: Visit, values: Values) -> Outcome:
    encounter = prep_of(visit).named(first(values, "name"))
    lines = bring_in(encounter, visit.play, hidden=bool(first(values, "hidden")))
    return Outcome(lines, visit.url("table"))


def _note(visit: Visit, values: Values) -> Outcome:
    prep = prep_of(visit)
    prep.keep(replace(prep.named(first(values, "name")), notes=first(values, "notes").strip()))
    return Outcome()


def _discard(visit: Visit, values: Values) -> Outcome:
    prep_of(visit).discard(first(values, "name"))
    return Outcome()


FEATURE = Feature(
    screens={"prep": Part(GM, _prep, "Prep")},
    dialogs={"save-encounter": Part(GM, _saving), "encounter": Part(GM, _editing)},
    forms={
        "save-encounter": Form(GM, _save),
        "bring-in": Form(GM, _bring_in),
        "encounter-notes": Form(GM, _note),
        "discard-encounter": Form(GM, _discard),
    },
)
