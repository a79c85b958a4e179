"""The traits that a character rolls with a tap, and which of them are their best."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Section
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived.traits import (
    called,
    known,
    not_automated,
    skills_of,
    step_of,
)
from tablehand.games.savage.model.dice import die_text, sides_of
from tablehand.games.savage.rolls.support import why_not_follow

_EVERYDAY = ("Notice", "Athletics", "Spirit", "Vigor")
_OFTEN_ROLLED = 2
_WEAPON_SKILLS = ("Fighting", "Shooting", "Spellcasting", "Faith")
"""These are rolled by a move, and seldom by themselves."""


def step_in(play: Play, character: Character, trait: str) -> int:
    """For comparing dice. Unskilled is the lowest."""
    step = step_of(play, character, trait)
    return -1 if step is None else step


def best_first(play: Play, character: Character, traits: Iterable[str]) -> list[str]:
    """Under this campaign's names, and so once each where it merges two."""
    names = dict.fromkeys(called(play, trait) for trait in traits)
    return sorted(names, key=lambda trait: -step_in(play, character, trait))


def rolls(play: Play, character: Character) -> tuple[Section, ...]:
    trained = sorted(set(known(play, character)) - set(ATTRIBUTES))
    unskilled = [skill for skill in skills_of(play).attributes if skill not in trained]
    sections = [
        Section(title, tuple(_trait(play, character, trait) for trait in traits), folded=folded)
        for title, traits, folded in (
            ("Attributes", ATTRIBUTES, False),
            ("Skills", trained, False),
            ("Unskilled", unskilled, True),
        )
    ]
    if notes := [
        plain_name(edge) for edge in not_automated(play, character) if edge in character.edges
    ]:
        by_hand = line("roll", character.name)
        buttons = tuple(
            Button(edge, by_hand, "add its modifier by hand", ask=True) for edge in notes
        )
        sections.append(Section("Edges that are not automated", buttons, folded=True))
    return tuple(section for section in sections if section.buttons)


def _trait(play: Play, character: Character, trait: str) -> Button:
    name = character.name
    step = step_of(play, character, trait)
    detail = "d4−2" if step is None else die_text(step)
    sides = sides_of(step or 0)
    usual = _OFTEN_ROLLED * (trait in _EVERYDAY)
    likely = 0 if step is None or trait in _WEAPON_SKILLS else step + 1 + usual
    own = Button(trait, line("roll", name, trait), detail, sides, likely=likely)
    leader = play.table.failed
    if not (leader and play.rules.following_support and character.hero) or play.table.round:
        return own
    lead = play.characters[leader].last_roll
    if not (lead and lead.trait == trait and play.sees(leader)) or why_not_follow(
        play, name, leader
    ):
        return own
    separate = Button("Separate attempt", own.line, detail, sides)
    following = line("roll", name, trait, after=leader)
    return replace(own, line=following, detail=f"Support for {leader}", alternative=separate)
