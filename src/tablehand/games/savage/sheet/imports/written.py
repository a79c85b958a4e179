"""Gear, abilities and powers as people write them: a name, and some words that hold the numbers."""

import re

from msgspec.structs import replace

from tablehand.core.names import NAME_LIMIT, fold
from tablehand.games.savage.sheet.imports import abilities
from tablehand.games.savage.sheet.imports.arms import FIGHTING, SHOOTING, THROWING, Weapon
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.phrases import (
    SHOTGUN,
    damage_in,
    die_in,
    number_by,
    outside_brackets,
    range_in,
)

_SKILLS = {"fighting": FIGHTING, "shooting": SHOOTING, "throwing": THROWING, "athletics": THROWING}
_NUMBERED = re.compile(r"(?i)(size|(?:natural |heavy )?armou?r):? ?\(?([-+]?) ?(\d{1,2})\b")
_ARMOR = re.compile(
    r"(?i)(?:armou?r:? ?)?\+ ?(\d{1,2})(?: armou?r| toughness)?"
    r"(?= ?(?:[,;.(]|$| (?:to )?(?:the )?torso))"
    r"|armou?r:? ?(\d{1,2})\b"
)
_SHIELD = re.compile(r"(?i)shield|buckler")
_NOT_ON_THE_TORSO = re.compile(
    r"(?i)\b(?:shield|buckler|helm|helmet|hat|cap|coif|greaves|bracers|gauntlets|leggings)\b"
)
_DEALS = re.compile(
    r"(?i)\b(?:does|doing|deals?|dealing|causes|causing|for) (?=Str ?\+ ?\d?d\d+(?:\+\d)? damage)"
)
_MOST_WORDS_IN_A_FIGURE = 4


def gear(one: Newcomer, name: str, words: str = "") -> None:
    title, details = _bracketed(name) if not words else (name, words)
    whole = len(name) <= 2 * NAME_LIMIT
    parry = number_by("parry", details)
    if _SHIELD.search(title) and parry > 0 and not _weapon(title, details):
        one.kit.shield(title, parry=parry, cover=number_by("cover", details), in_hand=True)
        one.note(details, title[:NAME_LIMIT])
        return
    one.kit.carry(name if whole else title[:NAME_LIMIT])
    one.note(words if whole else f"{name} {words}", title[:NAME_LIMIT])
    numbered = _NUMBERED.match(name)
    worn = _ARMOR.match(details)
    if weapon := _weapon(title, details):
        if not (weapon.range or weapon.skill or weapon.damage.startswith("Str")):
            doubt = f"{title} has no range or Str. It is taken for a Shooting weapon."
            weapon = replace(weapon, skill=SHOOTING, doubt=doubt)
        one.kit.weapon(weapon)
    elif numbered and fold(numbered[1]) != "size":
        one.figures.worn = max(one.figures.worn, int(numbered[3]))
    elif worn and not _NOT_ON_THE_TORSO.search(title):
        one.figures.worn = max(one.figures.worn, int(worn[1] or worn[2]))
    elif die_in(details) or range_in(details):
        one.kept_as_note(title[:NAME_LIMIT])


def ability(one: Newcomer, name: str, words: str = "") -> None:
    name = re.sub("[−–]", "-", name)
    title, details = _bracketed(name) if not words else (name, words)
    numbered = _NUMBERED.match(f"{name} {words}")
    hide = _NUMBERED.match(words)
    if numbered and fold(numbered[1]) == "size":
        one.figures.size = int(numbered[2] + numbered[3])
    elif armor := numbered or (hide and fold(hide[1]) != "size" and hide):
        one.figures.hide = max(one.figures.hide, int(armor[2] + armor[3]))
    elif weapon := _weapon(title, details):
        one.kit.weapon(weapon)
    elif abilities.apply(one, name, words):
        pass
    elif (deals := _DEALS.search(words)) and (damage := damage_in(words[deals.end() :])):
        doubt = f"{name} is taken for a weapon, as its description has {damage} damage."
        one.kit.weapon(Weapon(name=name, damage=damage, doubt=doubt))
    elif name:
        one.kept_as_note(name[:NAME_LIMIT])
    one.note(": ".join(filter(None, (name, words))))


def power(one: Newcomer, name: str, words: str = "") -> None:
    if points := re.fullmatch(r"(?i)\(?(\d{1,3}) ?(?:PP|Power Points)\)?", name):
        one.stated("power points", points[1])
        return
    title, details = _bracketed(name) if not words else (name, words)
    cost = re.search(r"(?i)\b(\d{1,2}) ?(?:PP|Power Points?)", details)
    damage = next(filter(None, map(damage_in, _figures(details))), "")
    one.kit.power(title, int(cost[1]) if cost else None, damage, ap=number_by("ap", details))
    one.note(details, title)


def _bracketed(item: str) -> tuple[str, str]:
    """A name and its figures. A name may have a bracket of its own: `Colt (.44) (2d6+1)`."""
    brackets = list(re.finditer("\0+", outside_brackets(item)))
    with_dice = [found for found in brackets if die_in(item[found.start() : found.end()])]
    if found := next(iter(with_dice or brackets[-1:]), None):
        return item[: found.start()].strip(), item[found.start() + 1 : found.end() - 1]
    loose = re.search(r"(?i) (?=Str ?\+ ?\d?d\d)", item)
    return (item[: loose.start()], item[loose.end() :]) if loose else (item, "")


def _figures(details: str) -> list[str]:
    """The clauses that the words open with, up to the first that is prose."""
    figures = []
    for clause in re.split(r"[,;]|\.(?: |$)", details):
        figures.append(clause.strip(" ("))
        if len(clause.split()) > _MOST_WORDS_IN_A_FIGURE:
            break
    return figures


def _weapon(name: str, details: str) -> Weapon | None:
    figures = _figures(details)
    after_range = (re.sub(r"(?i)^(?:range:? )?\d+/\d+/\d+\W* ", "", clause) for clause in figures)
    damage = next(filter(None, map(damage_in, after_range)), None)
    if not (damage and name):
        return None
    text = ", ".join(figures)
    skill = next((_SKILLS[fold(clause)] for clause in figures if fold(clause) in _SKILLS), "")
    least = re.search(r"(?i)\bmin(?:imum|\.)? ?str(?:ength)?\W{0,2}(d\d+)", text)
    return Weapon(
        name=name,
        damage=damage,
        skill=skill or (SHOOTING if SHOTGUN.search(details) else ""),
        range=range_in(text),
        also_melee=not skill and bool(re.search(r"(?i)\b(?:reach|parry)\b", text)),
        ap=number_by("ap", text),
        rof=number_by("rof", text),
        shots=number_by("shots", text),
        parry=number_by("parry", text),
        reach=number_by("reach", text),
        shotgun=bool(SHOTGUN.search(details)),
        remarks=text,
        min_str=die_in(least[1]) if least else None,
    )
