"""In plain words: whose rules these are, and what a pack holds."""

from tablehand.core.language.line import as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.games.five_by_five.model.character import Pack

WHOSE_RULES = Passage(
    "Whose rules these are",
    (
        "Traits, ranks, the 5x5 roll, Doubles, Karma, Cooperation, Trouble and character creation "
        "are Jeff Moore's, from the first 16 pages of version 3.",
        "Interrupt, Defend, the critical roll, wound levels and the price of a rank follow what he "
        "wrote elsewhere.",
        "All other combat, styles, gear, magic, challenges and recovery are our reconstruction. "
        "If you own the book, correct them with the switches.",
    ),
)


def describe_pack(pack: Pack) -> list[Passage]:
    lines = tuple(
        f"{name}: {', '.join(f'{key} {as_text(value)}' for key, value in fields.items())}"
        for name, fields in pack.npcs.items()
    )
    return [Passage("NPC templates", lines, Audience.GM)] if lines else []
