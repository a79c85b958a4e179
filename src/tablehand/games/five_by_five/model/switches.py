"""The switches. Our copy of the book stops at page 16, so an owner can correct each of these."""

from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number


def _ours(section: str, label: str, help: str, *choices: tuple[str, str]) -> About:
    return About(help, label, section, ours=True, choices=choices)


_Penalty = Annotated[int, Number(0, 5)]


class Rules(Struct, frozen=True, kw_only=True):
    npc_karma: Annotated[
        bool, _ours("Tasks", "NPC Karma", "NPCs earn Karma on Doubles and Trouble, as heroes do.")
    ] = False
    interrupt: Annotated[
        Literal["fight", "round"],
        _ours(
            "Combat",
            "Interrupt",
            "How often heroes roll to act before the GM's characters.",
            ("fight", "Once a fight"),
            ("round", "Every round"),
        ),
    ] = "fight"
    defend_costs_action: Annotated[
        bool, _ours("Combat", "Defending costs an action", "To Defend, you give up your next turn.")
    ] = True
    hit_wounds: Annotated[
        int, Number(1, 4), _ours("Combat", "Wounds from a hit", "Wounds that a hit deals.")
    ] = 1
    critical_wounds: Annotated[
        int,
        Number(0, 4),
        _ours("Combat", "Wounds from a critical", "Further wounds; at 0 no critical is rolled."),
    ] = 1
    critical_step: Annotated[
        int,
        Number(0, 4),
        _ours("Combat", "Critical step", "Ranks on the critical per point of weapon over armor."),
    ] = 2
    critical_floor: Annotated[
        bool,
        _ours("Combat", "Critical floor", "Against better armor, roll the critical at Unskilled."),
    ] = False
    shaken_penalty: Annotated[
        _Penalty, _ours("Combat", "Shaken penalty", "Ranks lost while Shaken; at 0 no one Resists.")
    ] = 2
    shaken_ends: Annotated[
        Literal["turn", "fight"],
        _ours(
            "Combat",
            "Shaken ends",
            "When a character stops being Shaken.",
            ("turn", "With their turn"),
            ("fight", "With the fight"),
        ),
    ] = "turn"
    board_penalty: Annotated[
        _Penalty, _ours("Styles", "Sword and Board penalty", "Ranks lost on the Attack roll.")
    ] = 1
    dual_penalty: Annotated[
        _Penalty, _ours("Styles", "Dual Wielding penalty", "Ranks lost on each of the two attacks.")
    ] = 2
    area_penalty: Annotated[
        _Penalty, _ours("Styles", "Area Attack penalty", "Ranks lost for each further target.")
    ] = 1
    all_out_wounds: Annotated[
        _Penalty, _ours("Styles", "All out wounds", "Further wounds from an All out Attack.")
    ] = 1
    all_out_exposure: Annotated[
        _Penalty, _ours("Styles", "All out exposure", "Ranks gained against someone All out.")
    ] = 2
    multi_critical: Annotated[
        bool, _ours("Styles", "Criticals on several", "Dual and Area attacks roll criticals too.")
    ] = False
    spell_cost: Annotated[
        int, Number(0, 9), _ours("Between fights", "Spell cost", "Magic Points a spell costs.")
    ] = 1
    rest_wounds: Annotated[
        int, Number(0, 9), _ours("Between fights", "Rest", "Wounds that a rest heals.")
    ] = 1
    balance_after: Annotated[
        int,
        Number(1, 999),
        _ours("Between fights", "Trait Balance", "Rolls made before the report passes judgement."),
    ] = 10
