"""Whose sheet a page shows."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.web.screens.page import Page


class Subject(Struct, frozen=True):
    """One character, or a group, which shows its first member's sheet."""

    name: str
    members: list[Any]

    @property
    def lead(self) -> Any:
        return self.members[0]

    @property
    def alone(self) -> bool:
        return bool(self.name == self.lead.name)


def subject_of(page: Page, name: str) -> Subject:
    group = [one.name for one in page.view.seen() if one.group == name]
    return Subject(name, [page.own_character(member) for member in group or [name]])


def with_subject(draw: Callable[[Page, Subject], str]) -> Callable[[Page], str]:
    """A screen about whoever its address names. With no one, it asks."""

    @wraps(draw)
    def screen(page: Page) -> str:
        try:
            subject = subject_of(page, page.ui.get("who", ""))
        except Refusal:
            own = [one.name for one in page.view.seen() if page.viewer.runs(one)]
            return page.render("sheet/choose.html", {"own": own})
        return draw(page, subject)

    return screen
