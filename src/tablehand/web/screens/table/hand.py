"""What one character can do now: their moves, their traits, and the dialogs behind them."""

from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button
from tablehand.core.refusal import Refusal
from tablehand.table.buttons.drafts import Draft
from tablehand.table.buttons.hands import ShownSection, hand_of, moves_of_kind, short_names
from tablehand.table.buttons.moves import describe_button
from tablehand.table.buttons.previews import wait_in_words
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.history.log import Log
from tablehand.web.portraits import Portrait
from tablehand.web.screens.page import Page
from tablehand.web.screens.table.roster import rows_of
from tablehand.web.screens.verb_forms import line_given

_MOST_ROLLED = 6
_RECOUNT_EVERY = 50
"""Counted afresh only this often, so that a trait seldom moves from where a thumb expects it."""
_ACTS_COUNTED = 400
_TARGETS = 12
_BONUSES = (
    ("+2 to the next roll", {"roll": 2, "uses": 1}),
    ("−2 to the next roll", {"roll": -2, "uses": 1}),
    ("+2 for three rounds", {"roll": 2, "rounds": 3}),
    ("−2 for three rounds", {"roll": -2, "rounds": 3}),
)


class Target(Struct, frozen=True):
    name: str
    label: str
    """After the first of a group, only its number."""
    portrait: Portrait | None
    chosen: bool


def _targets(page: Page, likely: list[str], chosen: str | None) -> list[Target]:
    shown = [name for place, name in enumerate(likely) if place < _TARGETS or name == chosen]
    return [
        Target(name, label, page.portrait(name) if label == name else None, chosen=name == chosen)
        for name, label in short_names(page.view, shown).items()
    ]


@lru_cache(maxsize=16)
def _times_rolled(log: Log, seq: int) -> Counter[tuple[str, ...]]:
    """By character and trait, as of entry `seq`. Only rolls that the whole table saw count."""
    acts = islice(log.story(log.entry(seq).standing.last), _ACTS_COUNTED)
    lines = (move.line for _, act in acts for move in act.moves)
    return Counter(one.words for one in lines if one.verb == "roll" and not one.option("secret"))


def _traits(page: Page, character: Any) -> tuple[list[ShownSection], list[str]]:
    """Those on the page, and the titles of those that wait in a dialog."""
    sections = page.game.rolls(page.play, character)
    buttons = [button for one in sections if not one.folded for button in one.buttons]
    seq = page.present.last.seq
    times = _times_rolled(page.room.live.log, max(1, seq - seq % _RECOUNT_EVERY))
    ranked = sorted(buttons, key=lambda one: (-times[one.line.words], -one.likely))
    groups = {"Traits": buttons}
    if len(buttons) > _MOST_ROLLED + 3 and not page.viewer.is_gm:
        most = ranked[:_MOST_ROLLED]
        groups = {
            "Most rolled": [one for one in buttons if one in most],
            "Other traits": [one for one in buttons if one not in most],
        }
    shown = [
        ShownSection(title, [describe_button(page.view, one) for one in group])
        for title, group in groups.items()
    ]
    return shown, [section.title for section in sections if section.folded]


def _waiting(page: Page, name: str) -> str:
    """Why any roll of theirs would be refused, if an open question of their own holds them up."""
    for pending, question in page.play.questions():
        if question.actor == name and not question.yields(page.play):
            return wait_in_words(page.view, pending)
    return ""


def hand(page: Page, character: Any) -> Markup:
    name = character.name
    key = f"target.{name}"
    held = hand_of(page.view, character, page.ui.get(key))
    traits, folded = _traits(page, character)
    context = {
        "character": character,
        "row": rows_of(page.shared_view)[name],
        "hand": held,
        "target_key": key,
        "targets": _targets(page, held.aim.likely, held.aim.target),
        "traits": traits,
        "folded": folded,
        "waiting": _waiting(page, name),
    }
    return Markup(page.render("table/hand.html", context))


def moves_dialog(page: Page) -> str:
    character = page.own_character(page.ui.get("who", ""))
    kind = page.ui.get("kind", "")
    moves = moves_of_kind(page.view, character, kind, page.ui.get("target"))
    return page.render("dialogs/moves.html", {"title": kind, "moves": moves})


def traits_dialog(page: Page) -> str:
    character = page.own_character(page.ui.get("who", ""))
    for section in page.game.rolls(page.play, character):
        if section.title == page.ui.get("section"):
            traits = [describe_button(page.view, button) for button in section.buttons]
            return page.render("dialogs/traits.html", {"title": section.title, "traits": traits})
    raise Refusal("stale", "The sheet has changed. Look again.")


def card_dialog(page: Page) -> str:
    """With `key` and `value`, the card of the line so changed."""
    sent = line_given(page)
    if "key" in page.ui:
        sent = Draft(page.view, sent).revised(page.ui["key"], page.ui.get("value", ""))
    return page.render("dialogs/card.html", {"card": roll_card(page.view, sent)})


def conditions_dialog(page: Page) -> str:
    """A player may end only what helps them, so that a stray tap never cancels a cost."""
    character = page.own_character(page.ui.get("who", ""))
    name = character.name
    gm = page.viewer.is_gm
    badges = rows_of(page.shared_view)[name].status.badges
    ending = [
        Button(one.label, one.clear) for one in badges if one.clear and (gm or one.tone == "good")
    ]
    bonuses = [
        Button(label, line("effect", name, "Bonus" if does["roll"] > 0 else "Penalty", **does))
        for label, does in _BONUSES
    ]
    groups = {
        "End": ending,
        "Add a condition": list(page.game.conditions(page.play, character)) if gm else [],
        "Add an effect": [*bonuses, Button("Another", line("effect", name), ask=True)],
    }
    sections = [
        ShownSection(title, [describe_button(page.view, one) for one in buttons])
        for title, buttons in groups.items()
        if buttons
    ]
    return page.render("dialogs/conditions.html", {"title": name, "sections": sections})
