"""Another program's JSON, in which any value may be missing, null or a number as text."""

import re
import unicodedata
from typing import Any

from tablehand.core.names import fold
from tablehand.core.refusal import Refusal


class Node:
    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        if isinstance(self.value, str):
            return self.value.strip().lower() not in ("", "false", "no", "0")
        return bool(self.value)

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and all(key in self.value for key in keys)

    def each(self) -> list["Node"]:
        values = self.value if isinstance(self.value, list) else []
        return [Node(value, f"{self.path}.{at}") for at, value in enumerate(values)]

    def named(self) -> dict[str, "Node"]:
        values = self.value if isinstance(self.value, dict) else {}
        return {key: Node(value, f"{self.path}.{key}") for key, value in values.items()}

    def text(self) -> str:
        if isinstance(self.value, float) and self.value.is_integer() and abs(self.value) < 1e6:
            return str(int(self.value))
        return str(self.value).strip() if isinstance(self.value, str | int | float) else ""

    def word(self) -> str:
        """The value in a normal form, to compare with a fixed set of words."""
        return fold(unicodedata.normalize("NFKC", self.text())).rstrip(".")

    def whole(self) -> int | None:
        found = re.fullmatch(r"([-+]?\d{1,6})(?:\.0*)?", self.text().replace("−", "-"))
        return int(found[1]) if found else None

    def number(self) -> int:
        """The value as a number, or 0 if it has none."""
        number = self.whole()
        if number is None and self and self.text() not in ("-", "–", "—"):
            raise Refusal(
                "bad_value",
                f'In the JSON, {self.path} is "{self.text()[:40]}", not a whole number. '
                "Correct it, and export again.",
            )
        return number or 0
