"""A command as words, before any game has read it."""

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.names import fold


class Line(Struct, frozen=True, array_like=True):
    verb: str
    words: tuple[str, ...] = ()
    options: dict[str, str] = {}

    def option(self, key: str) -> str | None:
        for own, text in self.options.items():
            if fold(own) == key:
                return text
        return None

    def without(self, *keys: str) -> "Line":
        return replace(self, options={k: v for k, v in self.options.items() if fold(k) not in keys})

    def having(self, options: dict[str, str]) -> "Line":
        """This line with these options replacing its own."""
        return replace(self, options=self.without(*map(fold, options)).options | options)

    def __str__(self) -> str:
        options = (f"{_quoted(key)}={_quoted(text)}" for key, text in self.options.items())
        return " ".join([self.verb, *map(_quoted, self.words), *options])


def line(verb: str, /, *words: str, **options: object) -> Line:
    """Build a line from typed values, leaving out those that are None."""
    return Line(verb, words, {k: as_text(v) for k, v in options.items() if v is not None})


def as_text(value: object) -> str:
    """A value as a line would spell it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value))
    return "none" if value is None else str(value)


def _quoted(text: str) -> str:
    if any(mark in text for mark in '"“”'):
        return f"'{text}'"
    plain = text and text[0] not in "'‘’" and not any(map(str.isspace, text))
    return text if plain else f'"{text}"'
