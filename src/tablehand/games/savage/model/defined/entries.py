"""How an Edge, a Hindrance or an ability is written on a sheet: `Phobia (Spiders):major`."""

import re
from functools import lru_cache

from tablehand.core.names import fold

_BRACKET = re.compile(r"([^()]+?) *\((.*)\)")
_TRAILING_NUMBER = re.compile(r"(.+?):? +([-+−–]?[0-9]{1,2})")
_NUMBER = re.compile(r"(?<![0-9])[-+]?[0-9]{1,2}(?![0-9])")


def plain_name(written: str) -> str:
    """A Hindrance without its `:major` or `:minor`."""
    name, _, degree = written.rpartition(":")
    return name.strip() if name and fold(degree.strip()) in ("major", "minor") else written


def is_major(written: str) -> bool:
    return fold(written).replace(" ", "").endswith(":major")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The form in which two spellings are equal: no case, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(name))) or fold(name)


def edge_key(written: str) -> str:
    return name_key(plain_name(written))


def split_bracket(written: str) -> tuple[str, str]:
    """The name, and its subject or remark. A number needs no bracket: `Armor +2`."""
    name = plain_name(written)
    match = _BRACKET.fullmatch(name) or _TRAILING_NUMBER.fullmatch(name)
    return (match[1], match[2].strip()) if match else (name, "")


def number_in(subject: str) -> int | None:
    match = _NUMBER.search(re.sub("[−–]", "-", subject))
    return int(match[0]) if match else None
