"""Correcting an entry of the feed. Whatever else would change is shown first."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.cards import DECK, card_name
from tablehand.core.chance.sources import Chance, Wanted
from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line
from tablehand.core.language.values import Name
from tablehand.core.model.facts import Fact
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose
from tablehand.table.buttons.drafts import Draft
from tablehand.table.buttons.roll_cards import RollCard, roll_card
from tablehand.table.history.changes import apply, inverse
from tablehand.table.history.corrections import Correction, Rewritten, amendable, within_reach
from tablehand.table.history.log import Act, Move
from tablehand.table.language.commands import verb_named
from tablehand.table.language.permissions import permitted
from tablehand.table.language.verbs import Amend, Undo
from tablehand.table.viewing.views import View
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.verb_forms import Input, inputs_for, line_from, texts_of


class Drawn(Struct, frozen=True):
    """One die or card of a move, to be keyed in again."""

    label: str
    value: str


def _act(page: Page, entry: str) -> Act:
    for _, act in within_reach(page.room.live.log, page.present.last):
        if str(act.id) == entry and (page.viewer.is_gm or act.author == page.viewer.seat):
            return act
    raise Refusal("stale", "That entry can no longer be corrected. Ask the GM to set things right.")


def _options(page: Page, move: Move | None) -> list[Input]:
    """All but who acted; of an answer, only its modifier."""
    if move is None:
        return []
    if verb_named(page.game, move.line.verb) is Choose:
        mod = [field for field in fields_of(page.game.choice) if field.key == "mod"]
        return inputs_for(page, move.line, options=mod)[2:]
    rows = [row for row in inputs_for(page, move.line) if row.name != "w.0"]
    return sorted(rows, key=lambda row: row.field.key != "mod")


def _is_likely(row: Input) -> bool:
    """What is usually forgotten or mistaken: the modifier, a circumstance, or the target."""
    field = row.field
    aimed = isinstance(field.kind, Name) and bool(row.value)
    return field.key == "mod" or field.about.toggle or aimed


def _drawn(move: Move | None) -> dict[str, list[Drawn]]:
    """Its `dice` and `cards`, if they were keyed in."""
    draws = move.draws if move else ()
    if not any(draw.real for draw in draws):
        return {"dice": [], "cards": []}
    return {
        "dice": [
            Drawn(str(die), str(face))
            for draw in draws
            for die, face in zip(draw.dice, draw.faces, strict=True)
        ],
        "cards": [Drawn(draw.holder or "Card", draw.card) for draw in draws if draw.card],
    }


def _view_before(page: Page, act: Act) -> View:
    story = (one for _, one in within_reach(page.room.live.log, page.present.last))
    since = list(takewhile(lambda one: one.id >= act.id, story))
    undone = inverse(change for one in reversed(since) for change in one.changes)
    return View(page.game, apply(page.game, page.present.state, undone), page.viewer)


def _card(page: Page, act: Act, move: Move | None) -> RollCard | None:
    """The move's roll card on the table as it then stood, with the changes made on it so far."""
    if move is None or not _has_card(page, move):
        return None
    view = _view_before(page, act)
    if "line" not in page.ui:
        card = roll_card(view, move.line.without("dice", "cards"))
        # It may have needed an earlier line of the same step.
        return None if card.problem else card
    draft = Draft(view, line_from(page.ui["line"]))
    key = page.ui.get("key")
    return roll_card(view, draft.revised(key, page.ui.get("value", "")) if key else draft.line)


def _has_card(page: Page, move: Move) -> bool:
    """An answer has one only while its question is open."""
    verb = verb_named(page.game, move.line.verb)
    return verb.rolls and verb is not Choose


def correction_dialog(page: Page) -> str:
    act = _act(page, page.ui.get("entry", ""))
    move = amendable(act)
    card = _card(page, act, move)
    rows = [] if card else _options(page, move)
    context = {
        "act": act,
        "facts": page.view.facts(act.facts),
        "card": card,
        "inputs": [row for row in rows if _is_likely(row)],
        "rarer": [row for row in rows if not _is_likely(row)],
        "drawn": _drawn(move),
        "deck": {card: card_name(card) for card in reversed(DECK)},
    }
    return page.render("dialogs/correct.html", context)


def _amendment(page: Page, act: Act, values: Values) -> dict[str, str]:
    """Only what differs from the line as it was played."""
    move = amendable(act)
    texts = texts_of(values)
    if move and (on_card := first(values, "line")):
        revised = inputs_for(page, replace(line_from(on_card), verb=move.line.verb))
        texts |= {row.name: row.value for row in revised}
    changed = {
        row.field.key: texts.get(row.name, "")
        for row in _options(page, move)
        if texts.get(row.name, "") != row.value
    }
    for key, drawn in _drawn(move).items():
        if texts.get(key, "") not in ("", ",".join(one.value for one in drawn)):
            changed[key] = texts[key]
    if not changed:
        raise Refusal("bad_value", "Nothing is different. Change something, or close this.")
    options = {key: text for key, text in changed.items() if text}
    if dropped := [key for key in changed if key not in options]:
        options["without"] = ",".join(dropped)
    return options


def amend(page: Page, values: Values) -> Outcome:
    act = _act(page, first(values, "entry"))
    options = _amendment(page, act, values) | {"entry": str(act.id)}
    return _checked(page, Line("amend", options=options))


def take_back(page: Page, values: Values) -> Outcome:
    return _checked(page, Line("undo", options={"entry": first(values, "entry")}))


def confirm(page: Page, values: Values) -> Outcome:
    """The preview, sent back. It is shown again if the answers or the table have moved on."""
    texts = texts_of(values)
    options = {name.removeprefix("o."): texts[name] for name in texts if name.startswith("o.")}
    answers = ",".join(_answers(values))
    correction = Line("undo" if first(values, "verb") == "undo" else "amend", options=options)
    correction = correction.without("answers").having({"answers": answers} if answers else {})
    moved_on = first(values, "seq") != str(page.present.last.seq)
    if moved_on or answers != first(values, "shown"):
        return _checked(page, correction)
    return Outcome([correction.having({"confirm": "yes"})])


def _answers(values: Values) -> list[str]:
    """Up to the first that has changed, since the questions after it may now be others."""
    answers = []
    for place, shown in enumerate(filter(None, first(values, "shown").split(","))):
        option = first(values, f"answer.{place}")
        faces = "/".join(filter(None, values.get(f"faces.{place}", ())))
        same_option = option == shown.partition(":")[0]
        answers.append(f"{option}:{faces}" if faces and same_option else option)
        if answers[-1] != shown:
            break
    return answers


def _checked(page: Page, correction: Line) -> Outcome:
    """The correction itself if it touches nothing else, and otherwise its preview."""
    present = page.present
    verb = permitted(Play(page.game, present.state, Chance()), correction, page.viewer).verb
    assert isinstance(verb, Amend | Undo)
    history = Correction(page.game, page.room.live.log, present.last, present.state)
    try:
        story = history.rewrite(verb, page.viewer, correction)
    except Wanted:
        return Outcome([correction])  # Running it brings up the pad for the dice now needed.
    if not (story.differences or story.settled):
        return Outcome([correction])
    shown = [*verb.answers, *(one.chosen for one in story.settled[len(verb.answers) :])]
    context = {
        "correction": correction,
        "story": story,
        # With questions, each shows what comes of it.
        "becomes": [] if story.settled else _as_amended(page, story),
        "shown": ",".join(shown),
        "questions": [
            (settled, _typed_faces(answer))
            for settled, answer in zip(story.settled, shown, strict=True)
        ],
    }
    return Outcome(dialog=page.render("dialogs/correction-preview.html", context))


def _as_amended(page: Page, story: Rewritten) -> list[Fact]:
    """Nothing, if it is taken back."""
    return page.view.facts(
        fact for act in story.acts if act.id == story.old.id for fact in act.facts
    )


def _typed_faces(answer: str) -> dict[int, str]:
    return dict(enumerate(answer.partition(":")[2].split("/")))
