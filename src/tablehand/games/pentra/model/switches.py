"""The switches."""

from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number


class Rules(Struct, frozen=True, kw_only=True):
    tn: Annotated[
        int,
        Number(1, 30),
        About("What every check must reach, but for attacks and casts.", "Target number", "Checks"),
    ] = 12
    edge_cap: Annotated[
        int, Number(0, 12), About("No one gains Edge beyond this.", "Most Edge", "Checks")
    ] = 6
    armor_wear: Annotated[
        Literal["all", "pcs", "none"],
        About(
            "Whose armor makes a usage check when it is hit.",
            "Armor wears",
            "Conflict",
            choices=(("all", "Everyone's"), ("pcs", "Only heroes'"), ("none", "No one's")),
        ),
    ] = "all"
    broken_armor: Annotated[
        Literal["none", "half"],
        About(
            "What armor stops once its die is Empty. The author's texts give both.",
            "Empty armor stops",
            "Conflict",
            ours=True,
            choices=(("none", "Nothing"), ("half", "Half, rounded down")),
        ),
    ] = "none"
    reroll_initiative: Annotated[
        bool,
        About(
            "Everyone rolls Initiative every round. When off, each first roll lasts the fight.",
            "Initiative every round",
            "Conflict",
        ),
    ] = True
    power: Annotated[
        bool,
        About("Everyone has a Power attribute and a Drain Die, and can cast.", "Power", "Setting"),
    ] = False
