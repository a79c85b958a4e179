"""The sheet on a screen: dice to tap, skills folded under their attributes, and lists to pick."""

from collections.abc import Iterator

from tablehand.core.language.line import as_text, line
from tablehand.core.layouts.builder import (
    ADVANCE,
    GEAR,
    Chapter,
    Holding,
    Holdings,
    Offers,
    Option,
    Panel,
    Picks,
    Plain,
    Steps,
)
from tablehand.games.pentra.model.character import LOCATIONS, Character, Weapon
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.dice import SIDES, spoken
from tablehand.games.pentra.model.gear import as_weapon, usual_skill, weapon_words
from tablehand.games.pentra.model.pack import ArmorItem, Item, KitItem, Shift, WeaponItem
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, TOP_SKILL, bonus_at, sides_at
from tablehand.games.pentra.packs.descriptions import item_words
from tablehand.games.pentra.sheet.advancement import talent_barred
from tablehand.games.pentra.sheet.creation import ATTRIBUTE_CAP, SKILL_CAP
from tablehand.games.pentra.sheet.fields import outfit
from tablehand.games.pentra.sheet.gear import AUTO
from tablehand.games.pentra.sheet.talents import available, effect

DICE = "Dice"
SKILLS = "Skills"
TALENTS = "Talents"

_KITS = {"Trauma": "For healing with Medicine.", "Technical": "For repairs with Crafting."}


def _sentences(*parts: str) -> str:
    return " ".join(f"{part.strip().removesuffix('.')}." for part in parts if part)


def shift_words(shift: Shift, sign: int) -> str:
    return _sentences(effect(shift, sign), shift.text)


def item_detail(item: Item) -> str:
    words = item_words(item)
    return _sentences(words[:1].upper() + words[1:], item.text)


def _archetypes(play: Play, character: Character) -> Iterator[Panel]:
    texts = {name: one.text for pack in play.packs for name, one in pack.archetypes.items()}
    names = play.content.archetypes
    offers = Offers(
        key="archetype",
        button="Start from an archetype",
        offers=tuple(Option(name, name, texts.get(name, "")) for name in names),
        lines={name: line("archetype", character.name, name) for name in names},
    )
    if names:
        help = "A finished hero. It replaces the dice, skills, talents and arms on this sheet."
        yield Panel("Archetypes", (offers,), help)


def _past(cap: int, rank: int, character: Character) -> str:
    new_hero = not (character.npc or character.karma_spent)
    return "past a new hero's limit" if new_hero and rank > cap else ""


def _dice(character: Character, trait: str) -> Steps:
    options = tuple(
        Option(
            value=name,
            label=name,
            detail=f"+{bonus_at(n)}",
            die=sides_at(n),
            caution=_past(ATTRIBUTE_CAP, n, character),
        )
        for n, name in enumerate(RANKS)
    )
    return Steps(trait, trait, options, RANKS[character.rank(trait)])


def _origin(play: Play, character: Character) -> Steps:
    origins = (
        Option(name, name, _sentences(f"A free rank of {origin.attribute}", origin.text))
        for name, origin in play.content.origins.items()
    )
    return Steps(
        "origin",
        "Where they come from",
        (*origins, Option("none", "None")),
        as_text(character.origin),
    )


def _skills(play: Play, character: Character, attribute: str) -> Panel:
    skills = traits_in(play).under(attribute)
    options = tuple(
        Option(str(n), str(n), caution=_past(SKILL_CAP, n, character)) for n in range(TOP_SKILL + 1)
    )
    trained = [f"{skill} {character.rank(skill)}" for skill in skills if character.rank(skill)]
    return Panel(
        f"{attribute} · {RANKS[character.rank(attribute)]}",
        tuple(Steps(skill, skill, options, str(character.rank(skill))) for skill in skills),
        ", ".join(trained) or f"None yet of {', '.join(skills)}",
        folded=True,
    )


def _picks(key: str, noun: str, held: tuple[str, ...], known: dict[str, Option]) -> Picks:
    offers = tuple(option for name, option in known.items() if name not in held)
    return Picks(key, noun, tuple(known[name] for name in held if name in known), offers)


def _talents(play: Play, character: Character) -> Iterator[Panel]:
    setting = play.content
    hindrances = {}
    talents = {}
    for name in available(setting.hindrances, play.rules):
        shift = setting.hindrances[name]
        hindrances[name] = Option(name, name, shift_words(shift, -1))
    for name in available(setting.talents, play.rules):
        shift = setting.talents[name]
        barred = talent_barred(play, character, name) or ""
        talents[name] = Option(name, name, shift_words(shift, 1), caution=barred)
    yield Panel(
        "Hindrances",
        (_picks("hindrances", "a hindrance", character.hindrances, hindrances),),
        "Optional. Each pays for one talent.",
    )
    yield Panel("Talents", (_picks("talents", "a talent", character.talents, talents),))


def _gear(play: Play, character: Character) -> Iterator[Panel]:
    name = character.name
    items = play.content.items
    given = {(one.verb, one.words[1]): one for one in outfit(character)}

    def armed(held: str, weapon: Weapon) -> Holding:
        # So that another range, chosen on the form, brings its own usual skill.
        usual = weapon.skill == usual_skill(weapon.range, play.content)
        edit = given["weapon", held].having({"skill": AUTO} if usual else {})
        return Holding(held, f"{weapon.skill}: {weapon_words(weapon)}", edit)

    weapons = (armed(held, weapon) for held, weapon in character.weapons.items())
    ready = (
        Option(n, n, weapon_words(as_weapon(item, play.content)))
        for n, item in items.items()
        if isinstance(item, WeaponItem) and n not in character.weapons
    )
    yield Panel(
        "Weapons", (Holdings("a weapon", tuple(weapons), line("weapon", name), tuple(ready)),)
    )
    kits = (
        Holding(n, spoken(die), given["kit", n], SIDES[die]) for n, die in character.kits.items()
    )
    known = _KITS | {n: item.text for n, item in items.items() if isinstance(item, KitItem)}
    ready = (Option(n, n, text) for n, text in known.items() if n not in character.kits)
    yield Panel(
        "Kits",
        (Holdings("a kit", tuple(kits), line("kit", name), tuple(ready)),),
        "Each is a die that steps down as it is used.",
    )
    places: dict[str, Option] = {place: Option(place, f"Covers the {place}") for place in LOCATIONS}
    covers = _picks("covers", "a place it covers", character.covers, places)
    suits = {n: item_detail(item) for n, item in items.items() if isinstance(item, ArmorItem)}
    if suits:
        owned = tuple(Holding(n, words) for n, words in suits.items() if n in character.gear)
        ready = (Option(n, n, words) for n, words in suits.items() if n not in character.gear)
        armor = Holdings("armor", owned, line("armor", name), tuple(ready), free=False)
        yield Panel("Armor", (armor,), "Of several, the best is worn.")
    yield Panel("What is worn", (Plain(("armor", "bulk", "armor_die")), covers))


def chapters(play: Play, character: Character) -> Iterator[Chapter]:
    attributes = traits_in(play).attributes
    dice = Panel(
        "Attributes",
        tuple(_dice(character, attribute) for attribute in attributes),
        "Each step to the right is a rank: a smaller die, a larger bonus, a surer roll.",
    )
    resistances = Panel("Resistances", tuple(_dice(character, one) for one in RESISTANCES))
    origin = Panel("Origin", (_origin(play, character),))
    yield Chapter(DICE, (*_archetypes(play, character), origin, dice, resistances))
    skilled = [attribute for attribute in attributes if traits_in(play).under(attribute)]
    yield Chapter(SKILLS, tuple(_skills(play, character, attribute) for attribute in skilled))
    yield Chapter(TALENTS, tuple(_talents(play, character)))
    yield Chapter(GEAR, tuple(_gear(play, character)))
    yield Chapter(ADVANCE, (Panel("Karma", (Plain(("karma", "karma_earned")),)),))
