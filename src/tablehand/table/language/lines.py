"""Splitting a typed line into its verb, words and options."""

import re

from tablehand.core.language.line import Line
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal

LINE_LIMIT = 4000

_DOUBLE = '"“”„'
_SINGLE = "'‘’"
_QUOTES = frozenset(_DOUBLE + _SINGLE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NOT_UTF8 = re.compile("[\x00\ud800-\udfff]")  # Every line of UTF-16 has a NUL.
_DICE_OPTION = re.compile("(dice|secret|force)=", re.IGNORECASE)
_NOTE_OPTION = re.compile("(hidden|force)=", re.IGNORECASE)


def is_blank(text: str) -> bool:
    """Whether a line is skipped without a reply. A whole file of CR-ended lines is no comment."""
    text = text.lstrip("\ufeff").strip(" \t\r\n")
    return text[:1] in ("", "#") and "\r" not in text


def read_line(text: str) -> Line:
    text = text.lstrip("\ufeff").rstrip("\r\n")
    if "\n" in text:
        raise Refusal("syntax", "That is more than one line. Send one command at a time.")
    if "\r" in text and not _NOT_UTF8.search(text):
        raise Refusal("syntax", "Those lines end in CR alone. Save them with LF or CRLF endings.")
    if len(text) > LINE_LIMIT:
        raise Refusal("too_large", f"A line has at most {LINE_LIMIT:,} letters. Split it in two.")
    tokens = split(text)
    if not tokens:
        raise Refusal("syntax", "The line is empty. Type a command, such as: show.")
    verb, *rest = tokens
    notation = "dice" in map(fold, tokens[: 2 if fold(verb) == "odds" else 1])
    words: list[str] = []
    options: list[tuple[str, str]] = []
    for token in rest:
        key, equals, value = token.partition("=")
        # Dice notation has an equals sign of its own, as in 4d6ro=1, and a note's text may.
        in_notation = notation and not _DICE_OPTION.match(token)
        in_note = fold(verb) == "note" and not words and not _NOTE_OPTION.match(token)
        if equals and not (in_notation or in_note):
            options.append((key.strip(), value))
        else:
            words.append(token)
    _check_keys([key for key, _ in options])
    return Line(verb, tuple(words), dict(options))


def check_line(line: Line) -> Line:
    """Hold a line that a page or an import built to what `read_line` asks of a typed one."""
    _check_keys(list(line.options))
    text = " ".join([line.verb, *line.words, *line.options, *line.options.values()])
    _check_printable(text)
    return line


def _check_printable(text: str) -> None:
    if _NOT_UTF8.search(text):
        raise Refusal("syntax", "The line is not valid UTF-8. Save or send it as UTF-8.")
    if _CONTROL.search(text):
        raise Refusal("syntax", "The line holds a control character. Type it again without it.")


def _check_keys(keys: list[str]) -> None:
    seen = set()
    for key in keys:
        if not key:
            raise Refusal("syntax", "An option needs a name before its =, with no space between.")
        if fold(key) in seen:
            raise Refusal("syntax", f'"{key}" is given twice. Give it once.')
        seen.add(fold(key))


def split(text: str) -> list[str]:
    """Split into words as a shell would, but keep backslashes and apostrophes within words."""
    _check_printable(text)
    if _QUOTES.isdisjoint(text):
        return text.split()
    tokens: list[str] = []
    token: str | None = None
    closers = ""
    for at, letter in enumerate(text):
        if closers:
            ends_word = not text[at + 1 : at + 2].strip(" \t=,")
            if letter in closers and (closers == _DOUBLE or ends_word):
                closers = ""
            else:
                token = f"{token}{letter}"
        elif letter.isspace():
            tokens += [] if token is None else [token]
            token = None
        elif letter in _DOUBLE or (letter in _SINGLE and (not token or token[-1] in "=,")):
            closers = _DOUBLE if letter in _DOUBLE else _SINGLE
            token = token or ""
        else:
            token = (token or "") + letter
    if closers:
        raise Refusal("syntax", "A quote is never closed. Add the closing quote.")
    return tokens if token is None else [*tokens, token]
