"""What a command answers."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from msgspec import json, to_builtins

from tablehand.core.game import AnyGame
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.history.results import Result
from tablehand.table.language.odds import wording
from tablehand.table.viewing.viewers import Viewer
from tablehand.table.viewing.views import View


class Reply:
    """A command's reply. Its attributes are the keys of the table language's replies."""

    def __init__(
        self,
        game: AnyGame,
        state: State,
        seq: int,
        viewer: Viewer,
        result: Result,
        refusal: Refusal | None = None,
    ) -> None:
        self.seq = seq
        self.error = result.error
        self.ok = result.error is None
        self._of = game, state, viewer
        self._result = result
        self._refusal = refusal

    @property
    def refusal(self) -> Refusal | None:
        """The `error` as an exception, for a caller who would rather raise it."""
        if self.error is None:
            return None
        return self._refusal or Refusal(self.error.code, self.error.message)

    @cached_property
    def _view(self) -> View:
        return View(*self._of)

    @property
    def text(self) -> str:
        if self.error:
            return self.error.message
        if self.odds is not None:
            return wording(self.odds)
        return "\n".join(map(str, self._view.facts(self._result.facts)))

    @property
    def roll(self) -> dict[str, Any] | None:
        at = self._result.roll
        seen = [] if at is None else self._view.facts([self._result.facts[at]])
        if not (seen and seen[0].working):
            return None
        roll: dict[str, Any] = json.decode(json.encode(seen[0].working.keys))
        return roll

    @cached_property
    def pending(self) -> list[dict[str, Any]]:
        return self._view.pending()

    @cached_property
    def characters(self) -> dict[str, dict[str, Any]]:
        return self._view.characters()

    @cached_property
    def table(self) -> dict[str, Any]:
        return self._view.table()

    @property
    def odds(self) -> dict[str, Fraction] | None:
        odds: dict[str, Fraction] | None = self._result.keys.get("odds")
        return odds

    @property
    def problems(self) -> list[dict[str, str]] | None:
        problems: list[dict[str, str]] | None = self._result.keys.get("problems")
        return problems

    @property
    def differences(self) -> list[dict[str, Any]] | None:
        differences: list[dict[str, Any]] | None = self._result.keys.get("differences")
        return differences

    def as_dict(self) -> dict[str, Any]:
        """The reply as `tablehand play --json` prints it."""
        reply: dict[str, Any] = {"ok": self.ok, "seq": self.seq}
        if self.error:
            reply["error"] = to_builtins(self.error)
        reply |= {"text": self.text, "roll": self.roll, **self._result.keys}
        if self.odds is not None:
            reply["odds"] = {name: str(chance) for name, chance in self.odds.items()}
        return reply | {"pending": self.pending, "characters": self.characters, "table": self.table}

    def __repr__(self) -> str:
        return f"Reply(ok={self.ok}, text={self.text!r})"
