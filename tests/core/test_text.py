import pytest

from tablehand.core.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Zoë", "×2", "½", "€5", "“Red”"])
def test_a_short_file_keeps_its_one_unusual_letter(word, encoding):
    assert decode(f"name\r\n{word}\r\n".encode(encoding)) == f"name\n{word}\n"


def test_a_minus_sign_in_utf_8_is_not_taken_for_windows_1252():
    assert decode('name = "−2"\n'.encode()) == 'name = "−2"\n'


def test_a_picture_has_no_text():
    assert decode(b"\x89PNG\r\n\x1a\n\x81\x8d\x90") == ""


def test_a_stat_block_with_one_minus_sign_is_read_as_utf_8():
    block = (
        "Rat\nAttributes: Agility d8, Smarts d4 (A), Spirit d6, Strength d6−1, Vigor d6\n"
        "Skills: Fighting d6, Notice d6\nPace: 6; Parry: 5; Toughness: 3\n"
    )
    assert decode(block.encode()) == block
