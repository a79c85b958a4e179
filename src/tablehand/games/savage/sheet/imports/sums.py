"""The numbers that a file states, set against the table's own sums so that nothing counts twice."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import total
from tablehand.games.savage.model.derived.traits import (
    PACE,
    pace_of,
    parry_of,
    running_of,
    toughness_of,
)


class Figures(Struct):
    """None where the file gives no number."""

    parry: int | None = None
    toughness: int | None = None
    """With armor, Size and Edges in it."""
    armor: int | None = None
    size: int | None = None
    pace: int | None = None
    running: str | None = None
    before_edges: bool = False
    """Whether Pace and summed armor leave out what Edges add."""
    size_before_edges: bool = False
    hide: int = 0
    worn: int = 0
    """Armor that abilities and gear list, for a file that gives no total."""
    parry_bonus: int | None = None
    """What the file adds to Parry for all that is in hand, if it states no Parry."""
    toughness_bonus: int = 0


def with_body(play: Play, made: Character, figures: Figures) -> Character:
    """The character with the Size and armor of its own that make up the file's totals."""
    if figures.size is not None:
        of_edges = 0 if figures.size_before_edges else total(play, made, "size")
        made = replace(made, size=figures.size - of_edges)
    of_edges = total(play, made, "armor")
    armor = figures.armor
    if armor is not None and figures.before_edges and figures.toughness is None:
        armor += of_edges
    if armor is None:
        armor = max(figures.hide, of_edges) + figures.worn
        if figures.toughness is not None:
            # With no bracket to say so, armor is part of a stated Toughness only if there is room.
            armor = min(armor, figures.toughness - toughness_of(play, made) + of_edges)
    return replace(made, armor=max(0, armor - of_edges))


def fixed_numbers(
    play: Play, made: Character, figures: Figures, warn: Callable[[str], None]
) -> dict[str, str]:
    """The numbers that the table's sums would not give. The others stay automatic."""
    parry = figures.parry
    if parry is None and figures.parry_bonus is not None:
        parry = parry_of(play, replace(made, weapons={}, items={})) + figures.parry_bonus
    toughness = figures.toughness
    if toughness is None:
        toughness = toughness_of(play, made) + figures.toughness_bonus
    fixed = {}
    for key, stated, own in (
        ("parry", parry, parry_of(play, made)),
        ("toughness", toughness, toughness_of(play, made)),
    ):
        if stated is not None and stated != own:
            fixed[key] = str(max(0, stated))
            warn(f"{key.title()} is fixed at {fixed[key]}, where the table's own sum is {own}.")
    if figures.running not in (None, str(running_of(play, made))):
        fixed["running"] = str(figures.running)
    usual = (None, pace_of(play, replace(made, wounds=0)), PACE if figures.before_edges else None)
    return fixed | ({} if figures.pace in usual else {"pace": str(figures.pace)})
