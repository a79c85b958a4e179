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
from tablehand.games.pentra.model.gear import RULE_KITS, as_weapon, usual_skill, weapon_words
from tablehand.games.pentra.model.pack import ArmorItem, KitItem, WeaponItem
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, TOP_SKILL, bonus_at, sides_at
from tablehand.games.pentra.screens.wording import item_detail, origin_detail, shift_detail
from tablehand.games.pentra.sheet.advancement import talent_barred
from tablehand.games.pentra.sheet.creation import ATTRIBUTE_CAP, SKILL_CAP
from tablehand.games.pentra.sheet.fields import outfit
from tablehand.games.pentra.sheet.gear import AUTO
from tablehand.games.pentra.sheet.talents import available

DICE = "Dice"
SKILLS = "Skills"
TALENTS = "Talents"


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


def _caution(cap: int, rank: int, character: Character) -> str:
    new_hero = not (character.npc or character.karma_spent)
    return "past a new hero's limit" if new_hero and rank > cap else ""


def _dice(character: Character, trait: str) -> Steps:
    options = tuple(
        Option(
            value=name,
            label=name,
            detail=f"+{bonus_at(n)}",
            die=sides_at(n),
            caution=_caution(ATTRIBUTE_CAP, n, character),
        )
        for n, name in enumerate(RANKS)
    )
    return Steps(trait, trait, options, RANKS[character.rank(trait)])


def _origin(play: Play, character: Character) -> Steps:
    origins = (
        Option(name, name, origin_detail(origin)) for name, origin in play.content.origins.items()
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
        Option(str(n), str(n), caution=_caution(SKILL_CAP, n, character))
        for n in range(TOP_SKILL + 1)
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
        hindrances[name] = Option(name, name, shift_detail(shift, -1))
    for name in available(setting.talents, play.rules):
        shift = setting.talents[name]
        barred = talent_barred(play, character, name) or ""
        talents[name] = Option(name, name, shift_detail(shift, 1), caution=barred)
    yield Panel(
        "Hindrances",
        (_picks("hindrances", "a hindrance", character.hindrances, hindrances),),
        "Optional. Each pays for one talent.",
    )
    yield Panel("Talents", (_picks("talents", "a talent", character.talents, talents),))


def _weapons(play: Play, character: Character) -> Panel:
    edits = {one.words[1]: one for one in outfit(character) if one.verb == "weapon"}

    def holding(name: str, weapon: Weapon) -> Holding:
        # So that another range, chosen on the form, brings its own usual skill.
        usual = weapon.skill == usual_skill(weapon.range, play.content)
        edit = edits[name].having({"skill": AUTO} if usual else {})
        return Holding(name, f"{weapon.skill}: {weapon_words(weapon)}", edit)

    held = tuple(holding(name, weapon) for name, weapon in character.weapons.items())
    ready = tuple(
        Option(name, name, weapon_words(as_weapon(item, play.content)))
        for name, item in play.content.items_of(WeaponItem).items()
        if name not in character.weapons
    )
    return Panel("Weapons", (Holdings("a weapon", held, line("weapon", character.name), ready),))


def _kits(play: Play, character: Character) -> Panel:
    held = tuple(
        Holding(name, spoken(die), line("kit", character.name, name, die=die), SIDES[die])
        for name, die in character.kits.items()
    )
    known = RULE_KITS | {name: kit.text for name, kit in play.content.items_of(KitItem).items()}
    ready = tuple(Option(n, n, text) for n, text in known.items() if n not in character.kits)
    kits = Holdings("a kit", held, line("kit", character.name), ready)
    return Panel("Kits", (kits,), "Each is a die that steps down as it is used.")


def _armor(play: Play, character: Character) -> Iterator[Panel]:
    suits = {name: item_detail(suit) for name, suit in play.content.items_of(ArmorItem).items()}
    if suits:
        held = tuple(Holding(n, words) for n, words in suits.items() if n in character.gear)
        ready = tuple(Option(n, n, words) for n, words in suits.items() if n not in character.gear)
        armor = Holdings("armor", held, line("armor", character.name), ready, free=False)
        yield Panel("Armor", (armor,), "Of several, the best is worn.")
    places: dict[str, Option] = {place: Option(place, f"Covers the {place}") for place in LOCATIONS}
    covers = _picks("covers", "a place it covers", character.covers, places)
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
    gear = _weapons(play, character), _kits(play, character), *_armor(play, character)
    yield Chapter(GEAR, gear)
    yield Chapter(ADVANCE, (Panel("Karma", (Plain(("karma", "karma_earned")),)),))
