"""All that a line can say of an attack."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Name, Number, Text, Whom
from tablehand.games.savage.combat.attacking.wielding import weapon_names
from tablehand.games.savage.combat.harming.damage import NoCap
from tablehand.games.savage.combat.situations import (
    Band,
    Called,
    Cover,
    Drop,
    GangUp,
    Light,
)
from tablehand.games.savage.rolls.acting import Actions, Mod, Rolled, Trait

AMMO_USED = (1, 5, 10, 20, 40, 50)
SPEEDS = {
    "60": (-1, "60 mph"),
    "120": (-2, "120 mph"),
    "240": (-4, "240 mph"),
    "mach1": (-6, "Mach 1"),
    "mach2": (-8, "Mach 2"),
    "light": (-10, "Near light"),
}

Evasion = Annotated[bool, About("Agility at −2 avoids an area attack.", "May be evaded")]

_Desperate = Annotated[
    Literal["2", "4"] | None,
    About(
        "That much on the roll, and off damage.",
        "Desperate Attack",
        toggle=True,
        choices=(("2", "+2, −2 damage"), ("4", "+4, −4 damage")),
    ),
]
_Improvised = Annotated[
    Literal["yes", "light", "medium", "heavy"] | None,
    About("−2. With a size, it is whatever came to hand.", "Improvised weapon"),
]
_Speed = Annotated[
    Literal["60", "120", "240", "mach1", "mach2", "light"] | None,
    About(
        "How fast the target moves past the attacker.",
        choices=tuple((key, f"{words} −{-amount}") for key, (amount, words) in SPEEDS.items()),
    ),
]
_Disarm = Annotated[
    Literal["item", "arm", "hand"] | None, About("A called shot to make them drop what they hold.")
]


class AttackOptions(Rolled, frozen=True):
    actor: Annotated[str, Name(group=True)]
    targets: Whom
    weapon: Annotated[str | None, Text(weapon_names), About("One on the sheet, or unarmed.")] = None
    mod: Mod = 0
    actions: Actions = 1
    wild: Annotated[
        bool, About("+2 to hit and damage, but Vulnerable.", "Wild Attack", toggle=True, quick=True)
    ] = False
    drop: Drop = False
    called: Called = None
    cover: Cover = None
    light: Light = None
    gangup: GangUp = None
    distance: Annotated[int | None, Number(0), About("Held against the weapon's range.")] = None
    band: Annotated[Band | None, About("In place of a distance.", "Range")] = None
    rof: Annotated[int, Number(1, len(AMMO_USED)), About("Dice fired.", "Rate of fire")] = 1
    area: Annotated[bool, About("One roll against 4 hits every target.", "Area attack")] = False
    frenzy: Annotated[bool, About("A further Fighting die, with the Edge.")] = False
    sweep: Annotated[bool, About("One roll at everyone in reach, with the Edge.")] = False
    engage: Annotated[bool, About("Mark attacker and target as next to each other.")] = False
    nocap: NoCap = False
    evade: Evasion = False
    offhand: Annotated[bool, About("−2, and no Parry from it.", "Off hand", toggle=True)] = False
    desperate: _Desperate = None
    nonlethal: Annotated[bool, About("It leaves them out cold, and not dying.")] = False
    disarm: _Disarm = None
    improvised: _Improvised = None
    unstable: Annotated[bool, About("−2 to shoot or throw.", "Unstable Platform")] = False
    speed: _Speed = None
    suppress: Annotated[
        bool, About("Distracts all in an area, and hits on a raise.", "Suppressive Fire")
    ] = False
    slugs: Annotated[bool, About("From a shotgun: no +2, and 2d10 at any range.")] = False
    stomp: Annotated[bool, About("Athletics against the Agility of all beneath.")] = False
    tentacles: Annotated[bool, About("A Fighting die for each tentacle.")] = False
    sever: Annotated[bool, About("A called shot at a tentacle.", "Sever a tentacle")] = False
    skill: Annotated[Trait | None, About("In place of the weapon's.")] = None
    tn: Annotated[int | None, About("In place of Parry or 4.", "Target number")] = None
    ap: Annotated[int, Number(0, 999), About("Added to the weapon's, for this blow.", "AP")] = 0
