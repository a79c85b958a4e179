"""Who is looking or speaking."""

from typing import Literal

from msgspec import Struct

from tablehand.core.model.facts import Audience
from tablehand.core.model.state import Character, Settings
from tablehand.core.names import GM


class Viewer(Struct, frozen=True):
    role: Literal["gm", "player", "display"]
    seat: str = ""
    """The author that the log records for their commands."""
    characters: frozenset[str] = frozenset()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def clearance(self, settings: Settings) -> Audience:
        if self.is_gm:
            return Audience.GM
        return Audience.NUMBERS if settings.open_numbers else Audience.TABLE

    def runs(self, character: Character | None) -> bool:
        """Whether they may act, answer and edit for this character."""
        if self.is_gm or character is None:
            return self.is_gm
        return character.name in self.characters and not (character.npc or character.hidden)


THE_GM = Viewer("gm", GM)
DISPLAY = Viewer("display")
