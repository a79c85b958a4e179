"""Stat blocks as they come off a page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.core.refusal import Refusal
from tests.exchange.support import ATTRIBUTES, SAMPLES, bring, planned, refusal

TEXTS = [
    (SAMPLES / name).read_text(encoding="utf-8")
    for name in ("pdf-wrapped.txt", "pdf-three-blocks.txt", "web-markdown.md", "deluxe-windows.txt")
]


@pytest.fixture
def rat(sit):
    """Import a block called Rat that goes on with this text. Gives its sheet and the warnings."""

    def read(rest, packs=()):
        characters, warnings = bring(sit("savage", packs=packs), f"Rat\n{ATTRIBUTES}{rest}")
        return characters["Rat"], warnings

    return read


@pytest.mark.parametrize(
    "title",
    [
        "W Rat",
        "* Rat",
        "★ Rat",
        "\uf057Rat",
        "[WC] Rat",
        "Rat (wc)",
        "(Wild Card) Rat",
        "## Rat [WC]",
    ],
)
def test_a_wild_card_mark_leaves_the_name(sit, title):
    characters, _ = bring(sit("savage"), f"Bat\n{ATTRIBUTES}Edges: Quick\n{title}\n{ATTRIBUTES}")
    assert [(name, one["wild"], one["npc"]) for name, one in characters.items()] == [
        ("Bat", False, True),
        ("Rat", True, True),
    ]


@pytest.mark.parametrize(
    "between",
    [
        "Edges: Quick\nMire Rat\n",
        "Gear: a tooth.\nMire Rat\nIt bites.\nThen it waits for the\nwound to turn.\n",
        "Special Abilities:\n* Bite: Str.\n* Hardy\nMire Rat\n",
        "Special Abilities:\n- Wings: It flies.\nIt can carry off a small\nchild.\nMire Rat\n",
        "\n# Vermin\n\n## Mire Rat\n\nA pest of the fens\n\n",
        "\n12\n\nMire Rat\nThey say: never feed one.\n",
    ],
)
def test_the_next_name_is_told_from_what_is_around_it(sit, between):
    plan = planned(sit("savage"), f"Bat\n{ATTRIBUTES}{between}{ATTRIBUTES}")
    assert plan.imported == ("Bat", "Mire Rat")


@pytest.mark.parametrize("glue", ["; ", ", ", ". ", " | ", "\n", "\n\n", "\t"])
def test_labels_come_in_any_order_and_case_and_share_lines(rat, glue):
    parts = ("TOUGHNESS: 9(2)", "edges: Quick, Luck", "parry: 7", "Skills: Fighting d8")
    one, _ = rat(glue.join(parts))
    assert (one["toughness"], one["armor"], one["parry"]) == (9, 2, 7)
    assert (one["edges"], one["traits"]["Fighting"]) == (["Quick", "Luck"], "d8")


def test_a_wrap_may_fall_at_any_space(sit):
    table = sit("savage")
    body = (
        f"{ATTRIBUTES.strip()}; Skills: Common Knowledge d8, Fighting d12+1; Pace: 6; Parry: 9; "
        "Toughness: 8 (2); Power Points: 10; Edges: Level Headed, Frenzy (Imp); "
        "Gear: bow (Range 12/24/48, Damage 2d6, AP 1). Special Abilities: • Size 1 • Bite: Str+d4."
    )
    whole = planned(table, f"Rat\n{body}")
    for at in (at for at, letter in enumerate(body) if letter == " "):
        wrapped = f"Rat\n{body[:at]}\n{body[at + 1 :]}"
        assert planned(table, wrapped).lines == whole.lines, wrapped


def test_a_stated_number_wins_with_a_warning(rat):
    one, warnings = rat("Parry: 7 or 8 (spear); Toughness: 11 (2)\nSpecial Abilities:\n• Armor +2")
    assert (one["parry"], one["toughness"], one["armor"]) == (7, 11, 2)
    assert "Toughness is fixed at 11, where the table's own sum is 7" in warnings
    assert "7 or 8 (spear)" in one["notes"]


def test_a_missing_number_is_worked_out(rat):
    one, _ = rat("Skills: Fighting d8\nEdges: Block\nGear: mail (+3)\nSpecial Abilities:\n• Size 2")
    assert (one["parry"], one["toughness"], one["armor"]) == (7, 10, 3)


def test_a_stated_size_already_counts_brawny(rat):
    one, _ = rat("Edges: Brawny\nSpecial Abilities:\n• Size 1")
    assert (one["size"], one["toughness"]) == (1, 6)


def test_a_modifier_is_a_note_unless_it_tops_a_d12(rat):
    one, warnings = rat("Skills: Notice d6−1, Riding d4+2, Fighting d12+2")
    assert [one["traits"][s] for s in ("Notice", "Riding", "Fighting")] == ["d6", "d4", "d12+2"]
    for text in ("Notice d6-1", "Riding d4+2"):
        assert text in one["notes"]
        assert text in warnings


def test_edges_and_hindrances_take_the_tables_names(rat):
    one, _ = rat(
        "Edges: Block (Imp.), Linguist (Elvish)\nHindrances: Vow (Major—tolls), Mean (Minor)"
    )
    assert one["edges"] == ["Improved Block", "Linguist (Elvish)"]
    assert one["hindrances"] == ["Vow:major", "Mean"]
    assert "Vow: tolls" in one["notes"]


def test_gear_and_abilities_become_weapons(rat):
    one, _ = rat(
        "Gear: pike (Str+d8, Reach 2, two hands), bow (Range 12/24/48, Damage 2d6, AP 1), rope\n"
        "Special Abilities:\n• Bite/Claws: Str+d6.\n• Stench: Strength fails all who are near."
    )
    weapons = one["weapons"]
    assert {name: (w["damage"], w["skill"]) for name, w in weapons.items()} == {
        "pike": ("Str+d8", "Fighting"),
        "bow": ("2d6", "Shooting"),
        "Bite/Claws": ("Str+d6", "Fighting"),
    }
    assert (weapons["bow"]["ap"], weapons["pike"]["hands"]) == (1, 2)
    assert one["gear"][-1] == "rope"


def test_what_has_no_field_is_a_note_and_a_warning(rat):
    one, warnings = rat(
        "Skills: Guts d6, Streetwise d8, juggling\nCharisma: -2; Sanity: 4\n"
        "Powers: gloom\nTreasure: A button.\nSpecial Abilities:\n• Wall Eater: Even glass."
    )
    for text in ("Guts", "Streetwise", "Charisma", "Sanity", "gloom", "Treasure", "Wall"):
        assert text in one["notes"]
        assert text in warnings
    assert all(text in one["notes"] for text in ("juggling", "A button.", "Even glass."))
    assert "Guts" not in one["traits"]


def test_skills_go_through_the_campaigns_packs(rat):
    one, _ = rat("Skills: Occult d6, Knowledge (Science) d10, Persuasion d8", packs=["house"])
    assert (one["traits"]["Knowledge"], one["traits"]["Social"]) == ("d10", "d8")
    assert "Occult" not in one["traits"]


def test_a_skill_named_like_a_field_stays_a_skill(rat):
    one, _ = rat("Skills: Force d8, Armor d6")
    assert (one["traits"]["Force (skill)"], one["traits"]["Armor (skill)"]) == ("d8", "d6")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (ATTRIBUTES, "Line 1: This block has no name."),
        (f"It bites.\n{ATTRIBUTES}", "Line 2: This block has no name."),
        (f"Rat\n{ATTRIBUTES}Skills: Fighting d7", "Line 1: Rat, Fighting: d7 is not a Trait die."),
        (f"Rat\n{ATTRIBUTES}Parry: 5\n\nBat\nParry: 6", "Line 1: Rat has Parry again at line 6."),
    ],
)
def test_a_fault_says_where_it_is(sit, text, start):
    code, message = refusal(sit("savage"), text)
    assert (code, message[: len(start)]) == ("bad_value", start)


SCRAPS = st.sampled_from(
    ["\n", "\n\n", ":", ",", "(", ")", "-\n", "=", "*", "d12+", "9" * 30, "Attributes:", "• ", '"']
) | st.text(max_size=4)
EDITS = st.lists(
    st.tuples(st.integers(0, 1100), st.integers(0, 30), SCRAPS), min_size=1, max_size=6
)


def test_mutated_text_is_imported_or_refused_with_a_documented_code(sit):
    table = sit("savage")

    @settings(max_examples=300)
    @given(st.sampled_from(TEXTS), EDITS)
    def check(text, edits):
        for at, cut, scrap in edits:
            at %= len(text) + 1
            text = text[:at] + scrap + text[at + cut :]
        try:
            plan = planned(table, text)
        except Refusal as refused:
            assert refused.code in ("syntax", "bad_value", "too_large")
        else:
            assert tuple(table.do(plan.lines).characters) == plan.imported
            table.do("undo")

    check()
