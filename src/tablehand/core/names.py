"""Matching what people type to the names the table knows."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import count

from tablehand.core.refusal import Code, Refusal

GM = "GM"
NAME_LIMIT = 80


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFC", name).replace("’", "'").casefold()


def find(typed: str, names: Iterable[str], key: Callable[[str], str] = fold) -> str | None:
    wanted = key(typed)
    return next((name for name in names if key(name) == wanted), None)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {fold(name): name for name in names}
    matches = get_close_matches(fold(typed), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def unknown(what: str, typed: str, names: Iterable[str], code: Code = "unknown_name") -> Refusal:
    known = list(names)
    if near := nearest(typed, known):
        advice = f'Did you mean "{near}"?'
    elif known:
        advice = f"Use {listed(known[:12], 'or')}{', among others' if known[12:] else ''}."
    else:
        advice = "There are none yet: add one first."
    return Refusal(code, f'There is no {what} "{typed}". {advice}', nearest=near)


def look_up(what: str, typed: str, names: Iterable[str], key: Callable[[str], str] = fold) -> str:
    """The known spelling of `typed`, or a refusal that suggests the nearest."""
    known = list(names)
    found = find(typed, known, key)
    if found is None:
        raise unknown(what, typed, known)
    return found


def new_name(typed: str) -> str:
    """A name for something new, which later lines and lists must be able to spell."""
    name = " ".join(typed.split())
    if not name:
        raise Refusal("syntax", "A name cannot be empty. Type one.")
    if len(name) > NAME_LIMIT:
        raise Refusal("too_large", f"A name has at most {NAME_LIMIT} letters. Shorten it.")
    if "=" in name:
        raise Refusal("bad_value", f'A name cannot hold "=". Leave it out of "{name}".')
    return name


def spare_names(name: str, room: int = NAME_LIMIT) -> Iterator[str]:
    """`name`, `name (2)`, `name (3)` and so on, each cut to fit in `room`."""
    for ending in (f" ({n})" if n > 1 else "" for n in count(1)):
        yield name[: room - len(ending)].rstrip() + ending


def unused_name(name: str, names: Iterable[str]) -> str:
    """The first of its spare names that is not among `names`."""
    taken = set(map(fold, names))
    return next(spare for spare in spare_names(name) if fold(spare) not in taken)


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
