"""Finding names, labels and weapons in stat blocks, however their source lays them out."""

import pytest

from tablehand.exchange.review import Review
from tests.exchange.support import ATTRIBUTES, bring, planned, refusal

DICE = ATTRIBUTES.removeprefix("Attributes: ").strip()


@pytest.mark.parametrize(
    ("top", "name", "wild"),
    [
        (
            "**❄Mire rat (winter coat)**\nIt bites, and then it\nwaits.\n\n",
            "Mire rat (winter coat)",
            True,
        ),
        ("❄ **Mire Rat**\n", "Mire Rat", True),
        ("**Mire rat of the\nlower fens**\n", "Mire rat of the lower fens", False),
        ("### Rat, Giant: The Elder ![](a_1.png)\n\n", "Rat, Giant: The Elder", False),
        ("### Mire Rat ![Wild Card](a.png)\n\n", "Mire Rat", True),
        ('<h3>Mire Rat <img alt="WC" src="a.png"></h3>\n', "Mire Rat", True),
        ("### Miller&#39;s Rat &amp; Kin\n", "Miller's Rat & Kin", False),
        ("Mire Rat - Wild Card\n", "Mire Rat", True),
        ("Mire (WC) Rat\n", "Mire Rat", True),
        ("Mire Rat—WC\n", "Mire Rat", True),
        ("\nMire Rat\nWild Card\n", "Mire Rat", True),
        ("## Mire Rat\n\n*Wild Card*\n\nIt bites.\n", "Mire Rat", True),
        ("\n★\nMire Rat\n", "Mire Rat", True),
        ("\nMire Rat (Extra)\n", "Mire Rat", False),
        ("\nName: Mire Rat\nRank: Novice\n", "Mire Rat", False),
        ("\nVERMIN\nMire Rat\nIt bites.\n", "Mire Rat", False),
        ("\nMire Rat\nNovice Male Rodent\n", "Mire Rat", False),
        ("## Vermin\n\nThey are everywhere.\n\nMire Rat\n", "Mire Rat", False),
        ("## Mire Rat\n\n*Small Beast*\n\n### Statistics\n\n", "Mire Rat", False),
        ("## Mire Rat\n\nIt bites.\n\nDrawn by Odo Tarn\n\n", "Mire Rat", False),
        ("## Mire Rat\nIt has strange\npowers: none knows which.\n", "Mire Rat", False),
        ("\n\x1b[1;31mMire Rat\x1b[0m\n", "Mire Rat", False),
    ],
)
@pytest.mark.parametrize(
    "before", ["", f"# Bat\n{ATTRIBUTES}Special Abilities\n\n- Wings: It flies.\n"]
)
def test_the_name_and_its_mark(sit, before, top, name, wild):
    characters, _ = bring(sit("savage"), before + top + ATTRIBUTES)
    assert list(characters) == ["Bat"] * bool(before) + [name]
    assert characters[name]["wild"] == wild


@pytest.mark.parametrize(
    "body",
    [
        f"Attributes\n{DICE}\nSkills\nFighting d8\nParry\n7\nToughness\n9 (2)\nEdges\nQuick",
        f"**Attributes** {DICE}\n**Skills** Fighting d8\n"
        "Parry 7, Toughness 9 (2)\n**Edges** : Quick",
        f"- Attributes: {DICE}\n- Skills: Fighting d8\n"
        "- Parry: 7; Toughness: 9 (2)\n- Edges: Quick",
        f"Attributes\t{DICE}\nSkills\tFighting d8\nParry\t7\tToughness\t9 (2)\nEdges\tQuick",
        "| Agi | Sma | Spi | Str | Vig |\n|--|--|--|--|--|\n| d6 | d6 | d6 | d6 | d6 |\n\n"
        "| Parry | Toughness |\n|---|---|\n| 7 | 9 (2) |\n\n"
        "Skills: Fighting d8\nEdges:\n- Quick: Fast.",
        f"<p><b>Attributes:</b> {DICE}<br><b>Skills:</b> Fighting d8<br>Parry: 7; Toughness: 9 (2)"
        "</p><p>Edges: Quick</p>",
        "Attributes: Agil d6,Smart D6 (A), Spirt d6 Strenght 1d6; Vigour: d6\nSkills: Fighting d8\n"
        "Parry: 7 (6 without a lid) ; Toughness: 9(2)\nHindrances &amp; Edges: Mean; Quick",
        f"{ATTRIBUTES}Skills: Fighting d8\nParry: 7; Toughness: 9 (2)\n"
        "Edges: Quick Super Powers: Glide",
        f"{ATTRIBUTES}Skills: Fighting d8\nParry: 7; Toughness: 9 (2)\nEdges: Quick\n"
        "Special Abilities:\n- **Skills**: Any that it has eaten.\n- **Toughness**: +2 when wet.",
    ],
)
def test_a_layout_changes_no_number(sit, body):
    one = bring(sit("savage"), f"Rat\n{body}")[0]["Rat"]
    assert (one["parry"], one["toughness"], one["armor"], one["edges"]) == (7, 9, 2, ["Quick"])
    assert [one["traits"][name] for name in ("Fighting", "Strength", "Vigor")] == ["d8", "d6", "d6"]


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Gear: shotgun (Range 12/24/48, Damage 1–3d6)", {"shotgun": "3d6 Shooting"}),
        ("Gear: war bow (12/24/48, Str+d6)", {"war bow": "Str+d6 Shooting"}),
        ("Gear: Navy (.36) (12/24/48, 2d6)", {"Navy (.36)": "2d6 Shooting"}),
        ("Gear: slates (Throwing; range 3/6/12; Str+d4; Stun)", {"slates": "Str+d4 Athletics"}),
        ("Gear: grenade (Range 5/10/20, Damage 3d6)", {"grenade": "3d6 Athletics"}),
        (
            "Gear: knife (Range 3/6/12, Damage Str+d4)",
            {"knife": "Str+d4 Fighting", "knife (thrown)": "Str+d4 Athletics"},
        ),
        (
            "Gear: rake (Str+d4) and hoe (Str+d6)",
            {"rake": "Str+d4 Fighting", "hoe": "Str+d6 Fighting"},
        ),
        (
            "Gear:\n\n- **Bolter** : Range 5/10/20, 2d6+1 damage, +1 AP.",
            {"Bolter": "2d6+1 Shooting"},
        ),
        ("Weapons: rake (Str+d4)\nGear: rope", {"rake": "Str+d4 Fighting"}),
        ("Special Abilities\n- Spit: Shooting; range 3/6/12; 2d4.", {"Spit": "2d4 Shooting"}),
        ("Special Abilities\n- Tail: Str+d10Damage. It hurts.", {"Tail": "Str+d10 Fighting"}),
        (
            "Special Abilities\nBite: Str+d4\nTail: Str-2",
            {"Bite": "Str+d4 Fighting", "Tail": "Str-2 Fighting"},
        ),
        ("Special Abilities: Bite (Str+d4), Hardy", {"Bite": "Str+d4 Fighting"}),
        ("Edges: Quick\n• Bite: Str damage.", {"Bite": "Str Fighting"}),
        ("Special Abilities\n- Fume: All who stand too near it, 2d6 damage.", {}),
    ],
)
def test_weapons(sit, text, weapons):
    found = bring(sit("savage"), f"Rat\n{ATTRIBUTES}{text}")[0]["Rat"]["weapons"]
    assert {name: f"{one['damage']} {one['skill']}" for name, one in found.items()} == weapons


@pytest.mark.parametrize(
    "text",
    ["- **Size** : -2", "- **Size –2, Small:** Hard to hit.", "- **Size -**** 2**", "Size (-2)"],
)
def test_size(sit, text):
    assert (
        bring(sit("savage"), f"Rat\n{ATTRIBUTES}Special Abilities:\n{text}")[0]["Rat"]["size"] == -2
    )


@pytest.mark.parametrize("remark", ["N/A (never misses, 2d6 damage)", "none (but d6 if cornered)"])
def test_a_die_in_a_remark_makes_no_skill(sit, remark):
    text = f"Rat\n{ATTRIBUTES}Skills: Fighting {remark}, Notice d8"
    one = bring(sit("savage"), text)[0]["Rat"]
    assert [name for name in one["traits"] if "Fighting" in name] == []
    assert (one["traits"]["Notice"], remark in one["notes"]) == ("d8", True)


def test_a_beast_is_given_no_skill_that_needs_speech(sit):
    text = f"Spider\n{ATTRIBUTES.replace('Smarts d6', 'Smarts d4 (A)')}Skills: Notice d6"
    characters, warnings = bring(sit("savage"), text)
    assert list(characters["Spider"]["traits"])[5:] == ["Athletics", "Notice", "Stealth"]
    assert "added at d4: Athletics and Stealth" in warnings


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        (f"## Vermin\n\n**Rat**\n{ATTRIBUTES}", 'It might be "Vermin"'),
        (f"W Rat\n{ATTRIBUTES}", "is taken for a Wild Card mark"),
        (f"# Rat ![](a.png)\n{ATTRIBUTES}", "may be a Wild Card mark"),
        (
            f"Rat\n{ATTRIBUTES}• Tail: It lashes out for Str+d4 damage.",
            "Tail is taken for a weapon",
        ),
    ],
)
def test_a_guess_is_owned_up_to(sit, text, guess):
    assert guess in " ".join(planned(sit("savage"), text).warnings)


def test_a_bad_block_is_named_with_its_line_and_the_rest_can_be_read(sit):
    table = sit("savage")
    text = f"Bat\n{ATTRIBUTES}\nRat\nAttributes: Agility d6\n\nCat\n{ATTRIBUTES}"
    message = "Line 4: Rat has no Smarts. Copy the whole block, from its name on."
    assert refusal(table, text) == ("bad_value", message)
    reading = Review(table.live.game, table.state, text.encode())
    assert [one.name for one in reading.arrivals] == ["Bat", "Cat"]
    assert [(bad.refusal.message, bad.source) for bad in reading.unread] == [
        (message, "Rat\nAttributes: Agility d6")
    ]


def test_long_descriptions_are_cut_and_short_ones_kept(sit):
    text = f"Rat\n{'It bites. ' * 5000}\n{ATTRIBUTES}Special Abilities:\n• Stench: Foul."
    characters, warnings = bring(sit("savage"), text)
    assert characters["Rat"]["gm_notes"].endswith("…\nStench: Foul.")
    assert "end early" in warnings
