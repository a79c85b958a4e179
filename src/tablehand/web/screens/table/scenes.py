"""The GM's menu of scenes, the form that sets one up, and the next scene of an adventure."""

from msgspec import Struct, json

from tablehand.core.layouts.setups import Dials
from tablehand.core.names import look_up
from tablehand.table.buttons.moves import describe_button
from tablehand.table.buttons.previews import preview
from tablehand.table.buttons.setups import scene_kinds
from tablehand.table.language.odds import percent
from tablehand.table.prep.encounters import Encounter
from tablehand.web.screens.page import Page
from tablehand.web.screens.prepared import closing_calls, forewarning, prep_of


def menu_dialog(page: Page) -> str:
    """From Prep, it offers only what can be saved."""
    context = {
        "kinds": scene_kinds(page.game).values(),
        "preparing": page.ui.get("prep"),
        "prepared": {
            one.name: forewarning(page, one) for one in prep_of(page).all() if one.opening
        },
        "buttons": [describe_button(page.view, one) for one in page.game.table_buttons(page.play)],
    }
    return page.render("dialogs/scene.html", context)


def setup_dialog(page: Page) -> str:
    """Its address holds the choices so far. With `key` and `value`, one of them is changed."""
    kinds = scene_kinds(page.game)
    kind = kinds[look_up("scene", page.ui.get("scene", ""), kinds)]
    chosen = dict(page.ui)
    value = chosen.pop("value", "")
    if key := chosen.pop("key", None):
        chosen[key] = value
    dials = Dials(chosen)
    setup = kind.set_up(page.play, dials)
    opening = json.encode([setup.line]).decode()
    context = {
        "kind": kind,
        "dials": dials.added,
        "setup": setup,
        "lines": [*closing_calls(page), setup.line],
        "chance": None if setup.chance is None else percent(setup.chance),
        "problem": preview(page.view, setup.line).problem,
        "preparing": page.ui.get("prep"),
        "address": page.url("dialog/setup", **chosen),
        "saving": page.url("dialog/save-encounter", name=setup.name or kind.title, opening=opening),
    }
    return page.render("dialogs/setup.html", context)


class Progress(Struct, frozen=True):
    """Where the table is in the campaign's adventure."""

    present: Encounter | None
    following: Encounter | None
    """It is not offered while rounds are being counted."""
    scenes: int
    forewarning: str


def progress(page: Page) -> Progress | None:
    scenes = prep_of(page).adventure()
    if not scenes:
        return None
    names = [one.name for one in scenes]
    title = page.play.table.scene
    begun = names.index(title) + 1 if title in names else 0
    present = scenes[begun - 1] if begun else None
    following = next(iter(scenes[begun:]), None)
    if page.play.table.round or not following:
        return Progress(present, None, len(scenes), "")
    return Progress(present, following, len(scenes), forewarning(page, following))
