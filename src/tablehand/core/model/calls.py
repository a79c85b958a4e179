"""A roll that the GM has asked of several characters, with the results so far."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.values import Who


class CallResult(Struct, frozen=True, kw_only=True):
    total: int | None
    success: bool
    text: str
    """The outcome in words. It holds no number of an NPC's."""
    final: bool
    """False while the roller may still pay to change it."""
    secret: bool


class Call(Struct, frozen=True, kw_only=True):
    number: int
    """Its place among all the campaign's calls."""
    trait: str
    mod: int
    secret: bool
    results: dict[Who, CallResult | None]
    """Everyone asked, with None for those who have yet to roll."""

    @property
    def answered(self) -> bool:
        """Everyone has rolled, though a result may yet be changed."""
        return all(self.results.values())

    @property
    def finished(self) -> bool:
        return all(result and result.final for result in self.results.values())

    def without(self, name: str) -> Self:
        results = {other: result for other, result in self.results.items() if other != name}
        return replace(self, results=results)
