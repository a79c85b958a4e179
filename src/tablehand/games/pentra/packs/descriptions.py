"""In plain words: whose rules these are, and what a pack holds."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tablehand.core.language.line import as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.core.names import listed
from tablehand.games.pentra.model.character import in_words
from tablehand.games.pentra.model.content import Setting
from tablehand.games.pentra.model.gear import as_weapon, weapon_words, wound_words
from tablehand.games.pentra.model.pack import (
    ArmorItem,
    Entry,
    Item,
    KitItem,
    Origin,
    Pack,
    Power,
    Talent,
    Template,
    WeaponItem,
)
from tablehand.games.pentra.powers.casting import cast_target, drain_range
from tablehand.games.pentra.rolls.usage import range_words
from tablehand.games.pentra.sheet.resources import read_price
from tablehand.games.pentra.sheet.talents import shift_words

WHOSE_RULES = Passage(
    "Whose rules these are",
    (
        "Checks, usage dice, attributes, traits and Evasion are from Pentra's core rules. The "
        "numbers for Edge, wounds, dying, Initiative, Karma, resources, recovery and Power are "
        "from its author's fuller system, versions 0.4 and 0.5.",
        "Our own readings: an attack forced out of reach is at −4; latecomers to a fight act last "
        "that round; a talent or hindrance never empties a die or takes Health to or from 0; "
        "an opposed check must succeed and beat the other total; Ammo is checked after a fight; "
        "Languages is one skill, and Occult the seventh of Knowledge.",
    ),
)


def describe_pack(pack: Pack) -> list[Passage]:
    passages = [
        Passage("Tone", (" ".join(pack.pitch.split()),) if pack.pitch else ()),
        Passage("Attributes and skills", tuple(_trait_changes(pack))),
        _entries("Origins", pack.origins, origin_words),
        _entries("Hindrances", pack.hindrances, lambda hindrance: shift_words(hindrance, -1)),
        _entries("Talents", pack.talents, _talent),
        _entries("Archetypes", pack.archetypes, _template),
        _entries("Gear", {**pack.weapons, **pack.armor, **pack.kits, **pack.gear}, _item),
        _entries("Powers", pack.powers, _power),
        _entries("Threats", pack.threats, _template, Audience.GM),
    ]
    return [passage for passage in passages if passage.lines]


def _entries(
    title: str,
    entries: Mapping[str, Entry],
    words: Callable[[Any], str],
    audience: Audience = Audience.TABLE,
) -> Passage:
    lines = (" ".join(f"{name}: {words(e)}. {e.text}".split()) for name, e in entries.items())
    return Passage(title, tuple(lines), audience)


def _trait_changes(pack: Pack) -> Iterator[str]:
    yield from (f"{name} is a further attribute." for name in pack.attributes)
    yield from (f"{skill} is a skill of {own}." for skill, own in pack.skills.add.items())
    yield from (f"{old} is called {new}." for old, new in pack.skills.rename.items())
    if pack.skills.remove:
        yield f"There is no {listed(pack.skills.remove, 'or')}."


def origin_words(origin: Origin) -> str:
    size = "" if origin.size == "medium" else f", and {origin.size} size"
    return f"a free rank of {origin.attribute}{size}"


def _talent(talent: Talent) -> str:
    return shift_words(talent, 1) + (f", needs {talent.requires}" if talent.requires else "")


def _weapon(item: WeaponItem) -> str:
    words = weapon_words(as_weapon(item, Setting()))
    return f"{words}, with {item.skill}" if item.skill else words


def _item(item: Item) -> str:
    return "; ".join(filter(None, (item_words(item), f"price {read_price(item.price)}")))


def item_words(item: Item) -> str:
    if isinstance(item, WeaponItem):
        return _weapon(item)
    if isinstance(item, ArmorItem):
        bulk = f", bulk {item.bulk}" if item.bulk else ""
        return f"armor {item.armor} on the {listed(item.covers)}{bulk}"
    if isinstance(item, KitItem):
        return f"a kit at {item.die or 'the Durability Die'}"
    return ""


def _power(power: Power) -> str:
    drain = range_words(1, drain_range(power.points))
    parts = [f"{power.skill} against {cast_target(power.points)}", f"Drain on {drain}"]
    parts += [wound_words(power.wounds, power.step)] if power.wounding else []
    parts += [f"heals {power.healing}"] if power.healing else []
    parts += [in_words(power.condition).lower()] if power.condition else []
    return ", ".join(parts)


def _template(template: Template) -> str:
    sheet = [f"{key.replace('_', ' ')} {as_text(value)}" for key, value in template.sheet.items()]
    weapons = [f"{name} ({_weapon(item)})" for name, item in template.weapons.items()]
    parts = ", ".join(sheet), ", ".join([*weapons, *template.items])
    return "; ".join(filter(None, parts)) or "the usual sheet"
