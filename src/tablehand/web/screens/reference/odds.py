"""The Odds screen: dice or a character's roll, two side by side, and the game's classic table."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import About, Field
from tablehand.core.language.line import Line
from tablehand.core.language.values import Number
from tablehand.core.layouts.controls import Grid
from tablehand.core.model.verbs import option_fields
from tablehand.core.refusal import Refusal
from tablehand.notation.advice import Comparison
from tablehand.notation.charts import Bar
from tablehand.table.buttons.roll_cards import ShownControl, roll_card
from tablehand.table.language.commands import verb_named
from tablehand.table.language.odds import is_mean, odds_of
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Page
from tablehand.web.screens.reference.dice_odds import Counted, counted

_PHONE_COLUMNS = 6
_EXAMPLES = ("2d6", "d20", "4d6kh3", "2d6!", "4dF")
_NUMBERS = ("mod", "tn")
"""The options of a roll that the screen offers, if its verb takes them."""
_DICE_TARGET = Field("at_least", Number(), About(label="Target number"))
_HEATS = 4


class Column(Struct, frozen=True):
    bar: Bar
    top: float
    """From 0 for the tallest on the page, to 1 for none."""


class Side(Struct):
    """One of the two things compared. Its selections are the page's `ui` keys under its `id`."""

    id: str
    dice: str = ""
    who: str = ""
    targets: list[str] = []
    target: str = ""
    rolls: dict[str, list[str]] = {}
    """The labels on offer, by heading."""
    roll: str = ""
    choices: list[ShownControl] = []
    numbers: list[tuple[Field, str]] = []
    """A modifier or a target number, each as it was typed."""
    counted: Counted | None = None
    chances: list[tuple[str, float]] = []
    means: list[tuple[str, float]] = []
    overruled: str = ""
    """The rule that forbids this roll. The GM is given its odds all the same."""
    problem: str = ""

    @property
    def title(self) -> str:
        return "First roll" if self.id == "a" else "Second roll"

    @property
    def bars(self) -> Sequence[Bar]:
        return self.counted.chart.bars if self.counted else ()

    @property
    def likeliest(self) -> Bar:
        return max(self.bars, key=lambda bar: bar.chance)

    def columns(self, tallest: float) -> list[Column]:
        return [Column(bar, round(1 - bar.chance / tallest, 4)) for bar in self.bars]


def _rollers(page: Page) -> list[str]:
    return [one.name for one in page.view.seen() if page.viewer.is_gm or not one.npc]


def _filled_in(page: Page, side: Side) -> Side:
    who = page.ui.get(f"{side.id}.who", "")
    try:
        if who in _rollers(page):
            side.who = who
            _add_odds(page, side, _with_numbers(page, side, _chosen_line(page, side)))
        else:
            side.dice = page.ui.get(f"{side.id}.dice", "").strip()
            typed = _offer_number(page, side, _DICE_TARGET)
            target = _DICE_TARGET.kind.read(typed, "The target number") if typed else None
            side.counted = counted(side.dice, target) if side.dice else None
    except Comparison:
        side.problem = "Leave the comparison out of the dice, and type a target number."
    except Refusal as refusal:
        side.problem = refusal.message
    return side


def _offer_number(page: Page, side: Side, field: Field) -> str:
    typed = page.ui.get(f"{side.id}.{field.key}", "").strip()
    side.numbers.append((field, typed))
    return typed


def _with_numbers(page: Page, side: Side, roll: Line) -> Line:
    fields = (one for one in option_fields(verb_named(page.game, roll.verb)) if one.key in _NUMBERS)
    typed = {field.key: _offer_number(page, side, field) for field in fields}
    return roll.having({key: text for key, text in typed.items() if text})


def _targets(page: Page, character: Any) -> list[str]:
    """Those whose numbers this viewer knows, opponents first."""
    others = (one for one in page.view.seen() if one is not character)
    known = (one for one in others if page.view.knows_numbers(one.name))
    return [
        one.name for one in sorted(known, key=lambda one: not page.game.opposed(character, one))
    ]


def _chosen_line(page: Page, side: Side) -> Line:
    """Fills in what `side` offers and has chosen. A stale choice falls back on the first."""

    def pick(key: str, offered: list[str], usual: str = "") -> str:
        asked = page.ui.get(f"{side.id}.{key}", "")
        return asked if asked in offered else usual or next(iter(offered), "")

    game = page.game
    play = page.play
    character = page.play.characters[side.who]
    targets = _targets(page, character)
    target = pick("target", targets)
    controls = game.controls(play, character, play.characters.get(target))
    lines: dict[str, Line] = {}
    attacks: set[str] = set()
    sections = [(section.title, section.buttons) for section in game.rolls(play, character)]
    for title, buttons in (*sections, ("Attacks", controls.attacks)):
        for button in buttons:
            label = button.label
            if buttons is controls.attacks:
                label = f"Attack: {label}"
                attacks.add(label)
            if verb_named(game, button.line.verb).rolls and not (button.ask or label in lines):
                lines[label] = button.line
                side.rolls.setdefault(title, []).append(label)
    side.roll = pick("roll", list(lines))
    if not side.roll:
        raise Refusal("bad_value", f"{side.who} has nothing to roll now. Choose someone else.")
    if side.roll not in attacks:
        return lines[side.roll]
    side.targets = targets
    side.target = target
    attack = lines[side.roll]
    for control in _leading_choices(page, attack):
        if chosen := page.ui.get(f"{side.id}.with.{control.field.key}"):
            attack = attack.having({control.field.key: chosen})
    side.choices = _leading_choices(page, attack)
    return attack


def _leading_choices(page: Page, attack: Line) -> list[ShownControl]:
    """The few-valued choices that lead its roll card, such as the range."""
    return [one for one in roll_card(page.view, attack).leading if one.look == "segments"]


def _add_odds(page: Page, side: Side, line: Line) -> None:
    # It is a question about a roll, not the roll: no one need be free to make it, or own the hero.
    state = replace(page.present.state, pending=())
    viewer = replace(page.viewer, characters=frozenset([side.who]))
    try:
        chances = odds_of(page.game, state, line, viewer)
    except Refusal as refusal:
        if not refusal.forcible:
            raise
        side.overruled = refusal.reason
        chances = odds_of(page.game, state, line.having({"force": "yes"}), viewer)
    for name, value in chances.outcomes.items():
        figures = side.means if is_mean(name) else side.chances
        figures.append((name.replace("_", " ").capitalize(), float(value)))


_grids: WeakKeyDictionary[Room, tuple[object, list[Grid]]] = WeakKeyDictionary()


def _upright(grid: Grid) -> Grid:
    """Turned on its side, if that is what it takes to fit a phone."""
    if len(grid.columns) <= max(_PHONE_COLUMNS, len(grid.rows)):
        return grid
    labels, rows = zip(*grid.rows, strict=True)
    turned = zip(grid.columns, zip(*rows, strict=True), strict=True)
    return Grid(grid.title, "", labels, tuple(turned))


def _classic(page: Page) -> list[Grid]:
    under = page.play.rules, page.play.packs
    kept = _grids.get(page.room)
    if kept is None or kept[0] != under:
        kept = _grids[page.room] = under, [*map(_upright, page.game.odds_grids(page.play))]
    return kept[1]


def screen(page: Page) -> str:
    blank = [Side("a"), Side("b")] if page.ui.get("compare") else [Side("a")]
    sides = [_filled_in(page, side) for side in blank]
    bars = (bar for side in sides for bar in side.bars)
    context = {
        "sides": sides,
        "tallest": max((bar.chance for bar in bars), default=1),
        "rollers": _rollers(page),
        "examples": _EXAMPLES,
        "heat": lambda chance: round(chance * _HEATS),
        "grids": _classic(page),
    }
    return page.render("reference/odds.html", context)
