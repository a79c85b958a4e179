"""The small phrases that sheets are written in: lists, numbers, weapons, HTML."""

import re
from html.parser import HTMLParser

SHOTGUN = re.compile(r"\b1 ?[-–] ?(?=3d6)")

_EMPTY = re.compile(r"[-–—]*|none|n/a", re.IGNORECASE)
_DIE = r"d(?:4|6|8|10|12)(?!\d)"
_TERM = rf"(?:@?str(?:ength)?\b|[1-9]?{_DIE}x?)"
_DAMAGE = rf"{_TERM}(?: ?\+ ?{_TERM}| ?[-+] ?\d{{1,2}}(?![\dd]| ?(?:AP|Parry)\b))*"
# Prose may open with a die or with "Strength" too: 1d6 rounds, Strength fails.
_AFTER_DAMAGE = r" ?(?:$|[.,;:(\[]|(?:[\w-]+ )?damage|(?:\+ ?\d )?(?:ap|reach|rof|range)\b)"
_BREAKS = ("p", "br", "li", "div", "tr", "h1", "h2", "h3", "h4", "h5", "h6")


def outside_brackets(text: str) -> str:
    """The text with everything in brackets masked, so that positions stay the same."""
    for _ in range(3):
        text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "\0" * len(found[0]), text)
    return text


def items_in(text: str) -> list[str]:
    items = []
    start = 0
    for cut in re.finditer(r"(?<!\d),|,(?!\d{3})|;|$", outside_brackets(text)):
        items.append(text[start : cut.start()].strip())
        start = cut.end()
    items[-1] = items[-1].rstrip(". ")
    return [item for item in items if not _EMPTY.fullmatch(item)]


def as_item(text: str) -> str:
    """Text that a list field will keep as one item."""
    plain = " ".join(text.split())
    kept = re.sub(r"\([^()]*\)", lambda found: "\0" * len(found[0]), plain)
    return "".join(";" if seen == "," else own for own, seen in zip(plain, kept, strict=True))


def damage_in(text: str) -> str | None:
    """The damage that `text` opens with, as the table writes it: `Str+d6`."""
    text = SHOTGUN.sub("", re.sub("[−–]", "-", text))
    found = re.match(
        rf"(?:(?:damage|dmg)\W{{0,2}})?({_DAMAGE})"
        r"(?!x? ?[-+*/x×] ?(?:[@d]|\d(?!\d? ?(?:AP|Parry)\b)))",
        text,
        re.IGNORECASE,
    )
    if not found:
        return None
    damage = re.sub("@?str(?:ength)?", "Str", re.sub("[ x]", "", found[1].lower()))
    sure = damage.startswith("Str+") or re.match(_AFTER_DAMAGE, text[found.end() :], re.IGNORECASE)
    return damage if sure else None


def range_in(text: str) -> str | None:
    found = re.search(r"(?<!\d)(\d{1,4}) ?/ ?(\d{1,4}) ?/ ?(\d{1,4})", text)
    rising = found and 0 < int(found[1]) < int(found[2]) < int(found[3])
    return "/".join(found.groups()) if found and rising else None


def die_of(sides: int, modifier: int, *, animal: bool) -> str:
    """A Trait die as a stat block writes it."""
    return f"d{sides}{f'{modifier:+}' if modifier else ''}{'(A)' if animal else ''}"


def die_in(text: str) -> str | None:
    found = re.search(rf"(?<![a-z]){_DIE}", text.lower())
    return found[0] if found else None


def number_by(word: str, text: str) -> int:
    """The number after a word, or else before it: `AP 1`, `+1 AP`."""
    found = re.search(rf"(?i)\b{word}:? ?([-+]?\d{{1,3}})(?![\dd/])", text) or re.search(
        rf"(?i)(?<![\w/+-])([-+]?\d{{1,3}})[\"”]? (?:to )?{word}\b", text
    )
    return int(found[1]) if found else 0


def rounds_in(duration: str) -> int:
    """How many rounds a power lasts, if its duration is given in rounds."""
    found = re.match(r"(?i)(\d{1,3})(?! ?(?:\d|min|hour|day|week))", duration)
    return int(found[1]) if found else 0


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in ("script", "style")
        self.parts.append("\n" if tag in _BREAKS else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self.parts.append("\n" if tag in _BREAKS else "")

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._unseen else data)


def plain_text(html: str) -> str:
    words = _Words()
    words.feed(html.replace("<![", "&lt;!["))  # Older parsers fail on a marked section.
    words.close()
    text = re.sub(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1", "".join(words.parts))  # Foundry's links.
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
