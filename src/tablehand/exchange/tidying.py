"""Making what a file gives fit a sheet: a name that can be typed, and notes that fit."""

import re

from msgspec.structs import replace

from tablehand.core.language.line import Line
from tablehand.core.language.values import TEXT_LIMIT
from tablehand.core.layouts.arrivals import NOT_FIELDS, Arrival
from tablehand.core.names import find
from tablehand.core.refusal import Refusal

_ESCAPE_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,60}[ -/]{0,4}[@-~]"
    r"|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\x1b\(?[0-~]"
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")


def without_escape_codes(text: str) -> str:
    """Text copied from a terminal may hold its colours."""
    return _ESCAPE_CODE.sub("", text) if "\x1b" in text or "\x9b" in text else text


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", without_escape_codes(text))


def spellable(name: str) -> str:
    return " ".join(printable(name).replace("=", "＝").split())


def tidied(one: Arrival) -> Arrival:
    """The arrival with a name that can be typed, and its loose notes moved into notes fields."""
    for key in NOT_FIELDS:
        if find(key, one.fields):
            message = f'{one.place or one.name}: "{key}" is not a field. Rename or remove it.'
            raise Refusal("bad_value", message)
    fields = dict(one.fields)
    warnings = list(one.warnings)
    if one.notes:
        warnings += _write_notes(fields, one.notes)
    if "=" in one.name:
        warnings.append('A name cannot hold "=", so it has the look-alike "＝".')
    return replace(
        one,
        name=spellable(one.name),
        group=one.group and spellable(one.group),
        fields={printable(key): printable(text) for key, text in fields.items()},
        outfit=tuple(map(_printable_line, one.outfit)),
        notes=(),
        warnings=tuple(map(printable, warnings)),
        guesses=tuple(replace(guess, text=printable(guess.text)) for guess in one.guesses),
        noted=tuple(map(printable, one.noted)),
    )


def _printable_line(line: Line) -> Line:
    options = {printable(key): printable(text) for key, text in line.options.items()}
    return Line(line.verb, tuple(map(printable, line.words)), options)


def _write_notes(fields: dict[str, str], notes: tuple[str, ...]) -> list[str]:
    """Fill the notes, and then the GM's. Gives the warnings."""
    warnings = []
    private = fields.get("gm_notes", "")
    whole = [note for note in (fields.get("notes"), *notes) if note]
    fitting = _shortened(whole, 2 * TEXT_LIMIT - len(private) - 1)
    if fitting != whole:
        warnings.append('The longest descriptions do not fit the notes, and end early with "…".')
    text = "\n".join(fitting)
    fields["notes"] = text[:TEXT_LIMIT]
    if rest := text[TEXT_LIMIT:].strip():
        fields["gm_notes"] = "\n".join(filter(None, [private, rest]))
        warnings.append("The notes are long, and go on in the GM's private notes.")
    return warnings


def _shortened(notes: list[str], room: int) -> list[str]:
    """The notes, with the longest cut to one length, so that no short one is lost."""
    for done, length in enumerate(sorted(map(len, notes))):
        share = room // (len(notes) - done) - 1
        if length > share:
            return [n if len(n) <= share else f"{n[: max(share - 1, 0)]}…" for n in notes]
        room -= length + 1
    return notes
