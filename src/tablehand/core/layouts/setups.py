"""The form on which the GM sets a scene up. It is made afresh from the choices so far."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.layouts.controls import Value
from tablehand.core.refusal import Refusal


class Dial(Struct, frozen=True):
    """One control of the form."""

    key: str
    label: str
    look: Literal["text", "number", "switch", "one", "many"]
    chosen: tuple[str, ...]
    values: Sequence[Value] = ()
    least: int = 0
    most: int = 0
    placeholder: str = ""

    def after_tap(self, value: str) -> str:
        """What a tap on `value` sets it to. The last one ticked stays ticked."""
        if self.look != "many":
            return value
        others = [one for one in self.chosen if one != value]
        return ",".join((others or self.chosen) if value in self.chosen else (*others, value))


class Dials:
    """Each method adds a control, and gives what is chosen on it, or else its default."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self.added: list[Dial] = []

    def text(self, key: str, label: str, default: str) -> str:
        text = self._chosen.get(key, "").strip()
        self.added.append(Dial(key, label, "text", (text,), placeholder=default))
        return text or default

    def number(self, key: str, label: str, default: int, *, least: int, most: int) -> int:
        try:
            number = int(self._chosen.get(key, default))
        except ValueError:
            number = default
        number = max(least, min(number, most))
        self.added.append(Dial(key, label, "number", (str(number),), least=least, most=most))
        return number

    def switch(self, key: str, label: str) -> bool:
        on = self._chosen.get(key) == "yes"
        self.added.append(Dial(key, label, "switch", ("yes",) if on else ()))
        return on

    def one(self, key: str, label: str, values: Sequence[Value]) -> str:
        """The first is the default."""
        offered = _offered(label, values)
        value = self._chosen[key] if self._chosen.get(key) in offered else offered[0]
        self.added.append(Dial(key, label, "one", (value,), values))
        return value

    def many(
        self, key: str, label: str, values: Sequence[Value], default: Sequence[str]
    ) -> tuple[str, ...]:
        offered = _offered(label, values)
        ticked = self._chosen.get(key, "").split(",")
        chosen = tuple(value for value in offered if value in ticked) or tuple(default or offered)
        self.added.append(Dial(key, label, "many", chosen, values))
        return chosen


def _offered(label: str, values: Sequence[Value]) -> list[str]:
    if not values:
        raise Refusal("bad_value", f"There is no one for “{label}”. Add a character first.")
    return [one.value for one in values]


class Setup(Struct, frozen=True):
    """What the form comes to."""

    line: Line
    name: str = ""
    """What to save it as in Prep, if not by its kind."""
    chance: Fraction | None = None
    remark: str = ""
    """What the chance is of, or why there is none."""


class SceneKind(Struct, frozen=True):
    """An entry in the GM's menu of scenes."""

    title: str
    detail: str
    icon: str
    set_up: Callable[[Any, Dials], Setup]
    """It is given the game's `Play`, as the GM sees it."""
