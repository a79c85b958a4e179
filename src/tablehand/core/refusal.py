"""The one way to say no."""

from typing import Any, Literal

Code = Literal[
    "syntax",
    "unknown_verb",
    "unknown_name",
    "bad_value",
    "bad_dice",
    "no_question",
    "bad_option",
    "stale",
    "question_open",
    "cannot_afford",
    "against_rules",
    "nothing_to_undo",
    "too_large",
    "forbidden",
    "storage",
]


_HOW_TO_FORCE = "To allow it, add force=yes."


class Refusal(Exception):
    """A request that changed nothing: a code for programs, and what to do instead."""

    def __init__(
        self, code: Code, message: str, *, forcible: bool = False, nearest: str | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.reason = message
        """The message without the advice on forcing it, for a page that offers a button."""
        self.message = f"{message} {_HOW_TO_FORCE}" if forcible else message
        self.forcible = forcible
        """Whether the speaker may overrule it."""
        self.nearest = nearest
        """The known name that is most like an unknown one."""

    def at(self, place: str) -> "Refusal":
        """The same refusal, saying where the fault lies."""
        reason = f"{place}: {self.reason}"
        return Refusal(self.code, reason, forcible=self.forcible, nearest=self.nearest)

    def as_dict(self) -> dict[str, Any]:
        """As programs are sent it."""
        return {"ok": False, "error": {"code": self.code, "message": self.message}}

    def __str__(self) -> str:
        return self.message


def how_to_install(extra: str) -> str:
    """From the clone, since the name tablehand is not ours on any index."""
    return (
        f'In your clone of tablehand, run pip install ".[{extra}]", '
        f'or uv tool install ".[{extra}]" if you use uv.'
    )
