"""`check` vouches only for what it has checked."""

import pytest

SPENT = "add Wren Agility=d12 Smarts=d6 Shooting=d12 Stealth=d12 Athletics=d10 edges=Alertness"
WIZARD = 'set Wren "edges=Arcane Background (Gifted)"'


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([], "Wren's sheet follows the rules."),
        (["set Wren edges="], "They can still take 1 free Edge."),
        (["set Wren hindrances=Curious:major"], "They can still spend 2 Hindrance points."),
        (["item Wren Plate armor=4"], "Money and the cost of gear are not checked."),
        (["set Wren money=9000"], "Money and the cost of gear are not checked."),
        (["set Wren edges=Moonlit"], "Not checked, since the table does not know Moonlit."),
        ([WIZARD], "They have 0 powers, and their Edges give 1."),
        ([WIZARD, "power Wren Blast"], "Blast needs the rank of Seasoned."),
        (
            [WIZARD, 'power Wren "Boost Trait"', 'power Wren "Lower Trait"'],
            "Wren's sheet follows the rules.",
        ),
        (
            ["rule automation=1", "set Wren edges=Elan"],
            "Requirements, degrees and powers are checked only under full automation.",
        ),
    ],
)
def test_what_check_says_of_a_sheet_whose_points_add_up(sit, lines, said):
    assert sit("savage").play(SPENT, *lines).do("check Wren").text == said
