"""Laying packs over the core, in order, and refusing whatever in them does not fit."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from tablehand.core.language.fields import settable
from tablehand.core.language.line import as_text
from tablehand.core.names import find, fold
from tablehand.core.refusal import Refusal
from tablehand.core.rules.packs import listable_name, within
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Setting
from tablehand.games.pentra.model.gear import as_weapon, kit_name, with_item
from tablehand.games.pentra.model.pack import Item, Pack, Template, WeaponItem
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.model.traits import POWER, RESISTANCES, RULE_SKILLS, loosely, named
from tablehand.games.pentra.sheet.editing import from_scratch
from tablehand.games.pentra.sheet.resources import read_price

_Value = TypeVar("_Value")
_Item = TypeVar("_Item", bound=Item)

_WITH_POWER = Rules(power=True)
_KEYS_OF_ADD = (
    *("count", "force", "from", "origin", "hindrances", "talents", "covers"),
    *(field.key for field in settable(Character)),
)
_GM_FIELDS = [field.key for field in settable(Character) if field.about.gm]


def stack(packs: Iterable[Pack]) -> Setting:
    setting = Setting()
    for pack in packs:
        _lay_traits(setting, pack)
        _lay_character_options(setting, pack)
        _lay_gear(setting, pack)
        _lay_templates(setting, pack)
    return setting


def _name(typed: str, taken: Iterable[str] = ()) -> str:
    """A name that lines and lists can spell, and that means nothing else."""
    name = listable_name(typed)
    if fold(name) == "none":
        raise Refusal("bad_value", f'"{name}" cannot stand in a list. Choose another name.')
    if other := find(name, taken, loosely):
        raise Refusal("bad_value", f'The name "{other}" is in use. Choose another.')
    return name


def _put(known: dict[str, _Value], typed: str, value: _Value, taken: Iterable[str] = ()) -> None:
    """An entry takes the place of an earlier one of its name."""
    known[find(typed, known, loosely) or _name(typed, taken)] = value


def _trait_names(setting: Setting) -> list[str]:
    return [*setting.attributes, POWER, *RESISTANCES, *setting.skills]


def _lay_traits(setting: Setting, pack: Pack) -> None:
    def free(typed: str) -> str:
        taken = [*_trait_names(setting), *setting.talents, *setting.hindrances, *setting.powers]
        return _name(typed, [*taken, *setting.renamed, *_KEYS_OF_ADD])

    with within("attributes"):
        for typed in pack.attributes:
            if fold(typed) == fold(POWER):
                raise Refusal("bad_value", "Power is a switch. Put power = true under [switches].")
            if not find(typed, setting.attributes):
                setting.attributes.append(free(typed))
    with within("skills.remove"):
        for typed in pack.skills.remove:
            _remove_skill(setting, named("skill", typed, setting.skills))
    with within("skills.rename"):
        for typed, new in pack.skills.rename.items():
            _rename_skill(setting, named("skill", typed, setting.skills), free(new))
    with within("skills.add"):
        for typed, attribute in pack.skills.add.items():
            skill = find(typed, setting.skills, loosely) or free(typed)
            setting.skills[skill] = named("attribute", attribute, [*setting.attributes, POWER])
    setting.traits_changed()


def _remove_skill(setting: Setting, skill: str) -> None:
    if skill in map(setting.skill, RULE_SKILLS):
        raise Refusal("bad_value", f"The rules call for {skill}. Rename it instead.")
    del setting.skills[skill]
    setting.powers = {n: power for n, power in setting.powers.items() if power.skill != skill}


def _rename_skill(setting: Setting, old: str, new: str) -> None:
    setting.skills[new] = setting.skills.pop(old)
    earlier = {first: new if last == old else last for first, last in setting.renamed.items()}
    setting.renamed = earlier | {old: new}
    for name, power in setting.powers.items():
        setting.powers[name] = replace(power, skill=setting.skill(power.skill))


def _lay_character_options(setting: Setting, pack: Pack) -> None:
    traits = _trait_names(setting)
    for name, origin in pack.origins.items():
        with within(f"origins.{name}"):
            attribute = named("attribute", origin.attribute, [*setting.attributes, POWER])
            _put(setting.origins, name, replace(origin, attribute=attribute))
    for name, hindrance in pack.hindrances.items():
        with within(f"hindrances.{name}"):
            _put(setting.hindrances, name, hindrance, [*traits, *setting.talents])
    for name, talent in pack.talents.items():
        with within(f"talents.{name}"):
            _put(setting.talents, name, talent, [*traits, *setting.hindrances])
    for name, talent in setting.talents.items():
        with within(f"talents.{name}"):
            others = [other for other in setting.talents if other != name]
            first = talent.requires and named("other talent", talent.requires, others)
            setting.talents[name] = replace(talent, requires=first or None)


def _checked(setting: Setting, item: _Item) -> _Item:
    read_price(item.price)
    if isinstance(item, WeaponItem) and item.skill:
        return replace(item, skill=named("skill", item.skill, setting.skills))
    return item


def _lay_gear(setting: Setting, pack: Pack) -> None:
    tables: dict[str, Mapping[str, Item]] = {
        "weapons": pack.weapons,
        "armor": pack.armor,
        "kits": pack.kits,
        "gear": pack.gear,
    }
    own: list[str] = []
    for table, items in tables.items():
        for name, item in items.items():
            with within(f"{table}.{name}"):
                own.append(_name(kit_name(name) if table == "kits" else name, own))
                _put(setting.items, name, _checked(setting, item))
    skills = [POWER, *setting.traits(_WITH_POWER).under(POWER)]
    for name, power in pack.powers.items():
        with within(f"powers.{name}"):
            skill = named("Power skill", power.skill, skills)
            _put(setting.powers, name, replace(power, skill=skill), _trait_names(setting))


def _lay_templates(setting: Setting, pack: Pack) -> None:
    for name, template in pack.archetypes.items():
        with within(f"archetypes.{name}"):
            if key := next((key for key in template.sheet if find(key, _GM_FIELDS)), None):
                raise Refusal("bad_value", f"Players can copy an archetype. Leave out {key}.")
            _put(setting.archetypes, name, _built(setting, name, template, {}), setting.threats)
    for name, template in pack.threats.items():
        with within(f"threats.{name}"):
            given = {"npc": "yes", "gm_notes": template.text.strip() or "none"}
            _put(setting.threats, name, _built(setting, name, template, given), setting.archetypes)


def _built(setting: Setting, name: str, template: Template, given: dict[str, str]) -> Character:
    texts = given | {key: as_text(value) for key, value in template.sheet.items()}
    character = from_scratch(name, texts, setting, _WITH_POWER)
    for typed, item in template.weapons.items():
        weapon = as_weapon(_checked(setting, item), setting)
        character = replace(character, weapons=character.weapons | {_name(typed): weapon})
    for typed in template.items:
        character = with_item(character, named("item", typed, setting.items), setting)
    return character
