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


class Refusal(Exception):
    """A request that changed nothing: a code for programs, and what to do instead."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def as_dict(self) -> dict[str, Any]:
        """As programs are sent it."""
        return {"ok": False, "error": {"code": self.code, "message": self.message}}

    def __str__(self) -> str:
        return self.message
