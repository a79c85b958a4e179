"""The roll card: one line, and each way of changing it. It keeps nothing but the line.

A control comes from a field of the line's verb, so the card cannot offer what the verb does not
take. Each value is tried on a copy of the state, and one that would be refused or would make no
difference is left out.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line, as_text
from tablehand.core.language.values import Items, Name, Number, Switch, Text
from tablehand.core.layouts.controls import Control, Value
from tablehand.core.model.facts import Tally
from tablehand.core.names import signed
from tablehand.table.buttons.drafts import Draft
from tablehand.table.buttons.hands import short_names
from tablehand.table.buttons.moves import chances_in_words
from tablehand.table.buttons.previews import Preview, Sum, cost_in_words, odds_in_words, preview
from tablehand.table.language.help import purpose
from tablehand.table.viewing.views import View

_SEGMENTS = 5
_CHIPS = 8

Look = Literal["switch", "segments", "chips", "number", "text"]


class Choice(Struct, frozen=True, kw_only=True):
    value: str
    label: str
    detail: str
    """What it adds to the roll, or costs."""
    chosen: bool
    sets: str
    """What a tap gives the control's field: this value, or if it is chosen what is left."""


class ShownControl(Struct, frozen=True, kw_only=True):
    field: Field
    label: str
    look: Look
    text: str
    """The field's value in the line."""
    choices: Sequence[Choice] = ()
    others: Sequence[Choice] = ()
    """The less likely, for a list that drops down."""


class RollCard(Struct, frozen=True, kw_only=True):
    line: Line
    title: str
    icon: str
    detail: str
    leading: list[ShownControl]
    """What the roll is: its targets, its trait, and whatever else the game puts first."""
    circumstances: list[ShownControl]
    further: list[ShownControl]
    """Every other option of the verb."""
    sum: Sum
    payments: list[tuple[str, str]]
    """Each resource that it costs, with what is held before and after."""
    action: str
    odds: str
    problem: str

    @property
    def unfolded(self) -> bool:
        """Whether the further options show from the start, as there is little else to show."""
        return not self.leading and len(self.circumstances) <= 1

    @property
    def controls(self) -> list[ShownControl]:
        return [*self.leading, *self.circumstances, *self.further]


def roll_card(view: View, sent: Line) -> RollCard:
    draft = Draft(view, sent)
    tried = preview(view, sent)
    card = tried.card
    builder = _Builder(draft, tried)
    toggles = view.game.toggles(view.play, tried.verb) if tried.verb else ()
    declared = {one.key: one for one in (*card.controls, *toggles) if one.key in draft.fields}
    leading: list[ShownControl | None] = []
    circumstances: list[ShownControl | None] = []
    further = []
    for key, control in declared.items():
        place = circumstances if draft.fields[key].about.toggle else leading
        place.append(builder.declared(control))
    # The modifier is for whatever the other controls do not cover, so it comes after them.
    for key, field in sorted(draft.fields.items(), key=lambda item: item[0] == "mod"):
        if key in declared or key in card.omits:
            continue
        if field.required or field in draft.words:
            leading.append(builder.plain(field))
        elif field.about.toggle or key == "mod":
            circumstances.append(builder.toggle(field))
        else:
            further.append(builder.plain(field))
    missing = [f for f in draft.fields.values() if f.required and not draft.text(f)]
    problem = f"Choose: {missing[0].label}." if missing else tried.problem
    title, detail, action = _captions(draft, tried)
    return RollCard(
        line=sent,
        title=title,
        icon=card.icon,
        detail=detail,
        leading=_offering(leading),
        circumstances=_offering(circumstances),
        further=_offering(further),
        sum=tried.sum,
        action=action,
        payments=[_payment(draft, cost) for cost in tried.sum.costs],
        odds=chances_in_words(odds_in_words(view, sent)),
        problem=problem,
    )


def _payment(draft: Draft, cost: Tally) -> tuple[str, str]:
    view = draft.view
    payer = view.play.characters.get(cost.name)
    meters = view.game.status(view.play, payer).meters if payer else ()
    held = next((meter.value for meter in meters if meter.label == cost.resource), None)
    change = f"{held} → {held + cost.amount}" if isinstance(held, int) else signed(cost.amount)
    whose = "" if payer is draft.character else f"{cost.name}'s "
    return whose + cost.resource, change


def _captions(draft: Draft, tried: Preview) -> tuple[str, str, str]:
    """The card's title, its small print, and its button's label."""
    if question := draft.question:
        label = question.label(draft.view.play, draft.line.words[1])
        return label, question.wording(draft.view.play), label
    card = tried.card
    action = card.action or draft.verb.title
    if cost := cost_in_words(draft.view, tried.sum.costs):
        action = f"{action} for {cost}"
    if card.title:
        return card.title, card.detail, action
    return draft.verb.title, purpose(draft.verb), action


def _offering(controls: Sequence[ShownControl | None]) -> list[ShownControl]:
    return [
        control
        for control in controls
        if control and (control.choices or control.others or control.look in ("number", "text"))
    ]


class _Builder:
    def __init__(self, draft: Draft, tried: Preview) -> None:
        self._draft = draft
        self._view = draft.view
        self._tried = {str(draft.line): tried}
        self._refused = bool(tried.problem)
        """With the line itself refused, there is nothing to hold a change against."""

    def declared(self, control: Control) -> ShownControl | None:
        field = self._draft.fields[control.key]
        if not (control.values or control.rarer):
            return self.plain(field, label=control.label, many=control.many)
        choices = [
            self._choice(field, value, many=control.many, detail=self._difference(field, value))
            for value in control.values
        ]
        listed = {value.value for value in control.values}
        rest = [value for value in self._values(field) if value.value not in listed]
        others = [self._choice(field, value, many=control.many) for value in rest]
        if control.closed or not isinstance(field.kind, Name | Text):
            others = []
        others += [self._choice(field, value, many=control.many) for value in control.rarer]
        return self._shown(field, control.label, choices, others)

    def plain(self, field: Field, *, label: str = "", many: bool | None = None) -> ShownControl:
        many = _holds_many(field) if many is None else many
        choices = [self._choice(field, value, many=many) for value in self._values(field)]
        if len(choices) > _CHIPS or (isinstance(field.kind, Name) and not field.required):
            return self._shown(field, label, [], choices)
        return self._shown(field, label, choices, [])

    def toggle(self, field: Field) -> ShownControl | None:
        values = [one for one in self._values(field) if one.value != as_text(field.default)]
        if isinstance(field.kind, Number) and not values:
            step = Value(str((field.default or 0) + 1))
            return self.plain(field) if self._matters(field, step) else None
        many = _holds_many(field)
        choices = [
            self._choice(field, value, many=many, detail=self._difference(field, value))
            for value in values
            if self._matters(field, value)
        ]
        if not choices:
            return None
        if len(choices) > _CHIPS or isinstance(field.kind, Name):
            return self._shown(field, "", [], choices)
        return self._shown(field, "", choices, [])

    def _values(self, field: Field) -> list[Value]:
        """Those that can be listed."""
        kind = field.kind
        if isinstance(kind, Switch):
            return [Value("yes", field.label)]
        words = dict(field.about.choices)
        if isinstance(kind, Number):
            few = kind.most - kind.least < _SEGMENTS
            numbers = map(str, range(kind.least, kind.most + 1)) if few else ()
            return [Value(one, words.get(one, "")) for one in numbers]
        return [Value(one, words.get(one, "")) for one in self._draft.suggestions(field)]

    def _matters(self, field: Field, value: Value) -> bool:
        """One that names a person or a thing matters even if it leaves the sum as it is."""
        if self._refused or value.value in self._draft.values(field):
            return True
        with_it = self._try(field, value.value)
        names = isinstance(field.kind, Name | Text)
        return not with_it.problem and (names or with_it.sum != self._try(field, "").sum)

    def _difference(self, field: Field, value: Value) -> str:
        """Against the line without the field. A roll with no target is no fair measure."""
        aims = field in self._draft.words or (
            isinstance(field.kind, Name) and not field.about.toggle
        )
        if value.detail or aims or dict(field.about.choices).get(value.value):
            return value.detail
        with_it = self._try(field, value.value)
        without = self._try(field, "")
        if with_it.problem or without.problem:
            return ""
        bonus = with_it.sum.bonus - without.sum.bonus
        costs = [cost for cost in with_it.sum.costs if cost not in without.sum.costs]
        parts = (signed(bonus) if bonus else "", cost_in_words(self._view, costs))
        return ", ".join(filter(None, parts))

    def _try(self, field: Field, text: str) -> Preview:
        changed = self._draft.revised(field.key, text)
        if str(changed) not in self._tried:
            self._tried[str(changed)] = preview(self._view, changed)
        return self._tried[str(changed)]

    def _choice(self, field: Field, value: Value, *, many: bool, detail: str = "") -> Choice:
        given = self._draft.values(field)
        chosen = value.value in given
        if not chosen:
            after = [*given, value.value] if many or value.adds else [value.value]
        else:
            after = [other for other in given if other != value.value]
        return Choice(
            value=value.value,
            label=value.label or value.value[:1].upper() + value.value[1:],
            detail=detail,
            chosen=chosen,
            sets=",".join(after or (given if field.required else ())),
        )

    def _shown(
        self, field: Field, label: str, choices: list[Choice], others: list[Choice]
    ) -> ShownControl:
        choices = choices + [one for one in others if one.chosen]
        if isinstance(field.kind, Name):
            short = short_names(self._view, (one.value for one in choices))
            choices = [replace(one, label=short[one.value]) for one in choices]
        return ShownControl(
            field=field,
            label=label or field.label,
            look=_look(field, choices, others),
            text=self._draft.text(field),
            choices=choices,
            others=[one for one in others if not one.chosen],
        )


def _holds_many(field: Field) -> bool:
    return isinstance(field.kind, Items) or (isinstance(field.kind, Name) and field.kind.many)


def _look(field: Field, choices: list[Choice], others: list[Choice]) -> Look:
    kind = field.kind
    if isinstance(kind, Name | Items):
        return "chips"
    if isinstance(kind, Text) and type(kind) is not Text:
        # Its suggestions are only examples, as those of a damage roll are.
        return "text"
    if isinstance(kind, Text):
        return "chips" if kind.suggest or choices else "text"
    if not (choices or others):
        return "number" if isinstance(kind, Number) else "text"
    if len(choices) == 1 and not others:
        return "switch"
    return "segments" if len(choices) <= _SEGMENTS and not others else "chips"
