"""A long list of choices, in the order in which a dialog shows it."""

from collections.abc import Iterable

from msgspec import Struct

from tablehand.core.layouts.builder import Option

_SHORT = 12


class Menu(Struct, frozen=True):
    within_reach: dict[str, list[Option]]
    """By heading."""
    later: list[Option]

    @property
    def long(self) -> bool:
        return sum(map(len, self.within_reach.values())) + len(self.later) > _SHORT


def menu_of(options: Iterable[Option]) -> Menu:
    menu = Menu({}, [])
    for option in options:
        listed = menu.later if option.caution else menu.within_reach.setdefault(option.group, [])
        listed.append(option)
    return menu
