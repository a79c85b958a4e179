"""Special abilities, under the names by which the table has rules for them."""

import re

from tablehand.core.names import find, listed
from tablehand.games.savage.model.defined.entries import name_key, split_bracket
from tablehand.games.savage.sheet.imports import vocabulary
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.vocabulary import spellings

_OF_A_TYPE = ("Immunity", "Weakness", "Environmental Resistance", "Environmental Weakness")
_TYPE_IN_NAME = re.compile(
    r"(?i)(immune|immunity|weakness|vulnerability) to (.+)|(.+) (immunity|weakness)"
)
_EXCEPTION = re.compile(r"(?i)\.(?: |$)|\b(?:except|but|unless|though|however|half)\b")
_FOUR = re.compile(r"[-+−–]4\b")
_EACH_ROUND = re.compile(r"(?i)\b(?:each|every) round\b")
_RUNNING_DIE = re.compile(
    r"(?i)\b(d(?:4|6|8|10|12))(?: \w+){0,2}? run|running die (?:\w+ ){1,2}(d\d+)"
)


def apply(one: Newcomer, name: str, words: str) -> bool:
    """Put an ability to work, and say whether the table has a rule for it."""
    if running := _RUNNING_DIE.search(words):
        one.figures.running = (running[1] or running[2]).lower()
    title, subject = split_bracket(name)
    if size_word := find(title, spellings().sizes):
        one.size_word = size_word
        return True
    if typed := _TYPE_IN_NAME.fullmatch(name):
        known = vocabulary.entry_for(one.play, name)
        title, subject = (title, subject) if known else (typed[1] or typed[4], typed[2] or typed[3])
    entry = vocabulary.entry_for(one.play, title)
    if entry and entry.name in _OF_A_TYPE:
        return _of_types(one, entry.name, subject, words)
    if entry and entry.name == "Regeneration" and not subject and _EACH_ROUND.search(words):
        name = "Regeneration (Fast)"
    elif not subject and (number := re.match(r"\(?([-+]\d)\)?(?:[.;,]|$)", words)):
        name = f"{name} ({number[1]})"
    entry = vocabulary.entry_for(one.play, name)
    if entry is None or entry.lacks_subject():
        return bool(running)
    if not entry.subject and name_key(entry.name) in map(name_key, spellings().need_a_number):
        return False
    one.ability(entry)
    return True


def _of_types(one: Newcomer, kind: str, subject: str, words: str) -> bool:
    """One entry for each kind of harm in the bracket, or else in the first plain sentence."""
    said = set(re.findall("[a-z]+", (subject or _EXCEPTION.split(words)[0]).lower()))
    types = [name for name, spelt in spellings().types.items() if said.intersection(spelt)]
    types = types or [subject] * bool(subject)
    kinds = [kind]
    if kind == "Weakness" and _FOUR.search(words):
        kinds.append("Environmental Weakness")
    elif kind == "Environmental Resistance" and re.search(r"\d", words) and not _FOUR.search(words):
        return False
    written = [
        f"Immune to {harm}"
        if kind == "Immunity" and harm in ("Poison", "Disease")
        else f"{kind} ({harm})"
        for kind in kinds
        for harm in types
    ]
    entries = [entry for entry in map(one.play.content.entry, written) if entry]
    for entry in entries:
        one.ability(entry)
    if entries and not subject:
        one.guess(f"{kind} is read as {listed(types)} alone. The rest of its text is a note.")
    return bool(entries)
