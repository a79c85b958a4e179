"""Making and editing a character: free-form traits, the Trouble and templates."""

from collections.abc import Mapping
from typing import Annotated, cast, get_args

from msgspec.structs import replace

from tablehand.core.language.fields import About, Field, read_fields, settable
from tablehand.core.language.line import as_text
from tablehand.core.language.values import OneOf, Text
from tablehand.core.model.state import reset
from tablehand.core.names import find, fold, listed, nearest, new_name
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.model.character import (
    COMBAT_ROLLS,
    USES,
    Character,
    Play,
    Template,
    Trait,
    Use,
)
from tablehand.games.five_by_five.model.dice import RANKS, rank_named

FIELDS = (
    Field("trouble", Text(), About("What always goes wrong.", section="Traits"), None),
    *settable(Character),
)
AnyUse = Annotated[Use | None, About("What it is rolled for.", choices=tuple(USES.items()))]

_NPC_MAX_WOUNDS = 2
_WORKED_OUT = ("traits", "down", "max_mp", "template")
"""Keys that look like fields but cannot be set, and so are not taken for traits either."""
_FROM_PLAY = ("wounds", "karma", "help", "shaken", "defended", "action_spent", "treated", "uses")
"""What a copy of a character starts without."""
_AS_TRAIT = "trait:"
_RESERVED = (*_WORKED_OUT, "count", "force", "like", "name", *(field.key for field in FIELDS))


def own_traits(play: Play, character: Character | None) -> list[str]:
    return list(character.traits) if character else []


def trait_key(name: str) -> str:
    """The key that sets a trait: `Thief`, but `trait:Money`, since `money` means something else."""
    ambiguous = find(name, _RESERVED) or fold(name).startswith(_AS_TRAIT)
    return _AS_TRAIT + name if ambiguous else name


def _trait_of(key: str, traits: Mapping[str, Trait]) -> str:
    if fold(key) in _WORKED_OUT:
        raise Refusal("bad_value", f"{key} cannot be set. Set traits and wounds instead.")
    typed = key[len(_AS_TRAIT) :].strip() if fold(key).startswith(_AS_TRAIT) else key
    return find(typed, traits) or new_name(typed)


def create(play: Play, name: str, texts: Mapping[str, str]) -> Character:
    own = {key: text for key, text in texts.items() if fold(key) != "template"}
    if key := find("template", texts):
        template = OneOf(tuple(play.content)).read(texts[key], "template")
        return edit(from_template(name, play.content[template]), own)
    given, _ = read_fields(FIELDS, own)
    return edit(from_template(name, {}) if given.get("npc") else Character(name=name), own)


def copy(original: Character, texts: Mapping[str, str]) -> Character:
    return edit(replace(reset(original, *_FROM_PLAY), mp=original.max_mp), texts)


def from_template(name: str, template: Template) -> Character:
    blank = Character(name=name, npc=True, max_wounds=_NPC_MAX_WOUNDS)
    return edit(blank, {key: as_text(value) for key, value in template.items()})


def edit(character: Character, texts: Mapping[str, str]) -> Character:
    values, rest = read_fields(FIELDS, texts)
    wounds = values.pop("wounds", None)
    mp = values.pop("mp", None)
    if "trouble" in values and fold(values["trouble"]) == "none":
        values["trouble"] = None
    traits = dict(character.traits)
    trouble = values.pop("trouble", character.trouble)
    for key, text in rest.items():
        name = _trait_of(key, traits)
        if fold(text) in ("tr", "trouble"):
            trouble = name
        elif fold(text) == "none":
            if not traits.pop(name, None) and fold(name) == fold(trouble or ""):
                trouble = None
        else:
            traits[name] = _read_trait(name, text, traits.get(name))
    if trouble and find(trouble, traits):
        raise Refusal("bad_value", f"{trouble} cannot be a trait and the Trouble. Rename one.")
    edited = with_traits(replace(character, trouble=trouble, **values), traits)
    for key, value, most in (("wounds", wounds, edited.max_wounds), ("mp", mp, edited.max_mp)):
        if value is not None and value > most:
            raise Refusal("bad_value", f"{key} cannot be {value}. Use 0 to {most}.")
    return replace(
        edited,
        wounds=min(edited.wounds, edited.max_wounds) if wounds is None else wounds,
        mp=edited.mp if mp is None else mp,
    )


def with_traits(character: Character, traits: dict[str, Trait]) -> Character:
    """The sheet with new traits. Magic Points follow their maximum; lost traits lose their uses."""
    changed = replace(character, traits=traits)
    uses = {n: count for n, count in character.uses.items() if n in (*traits, character.trouble)}
    return replace(changed, mp=max(0, character.mp + changed.max_mp - character.max_mp), uses=uses)


def natural_use(name: str) -> Use:
    return cast(Use, find(name, COMBAT_ROLLS) or "task")


def _read_trait(name: str, text: str, old: Trait | None) -> Trait:
    rank_text, bound, use_text = text.partition(":")
    rank = rank_named(rank_text)
    if rank is None:
        # Any key can be a trait, so a misspelt field is first noticed here.
        near = None if old else nearest(name, (field.key for field in FIELDS), cutoff=0.8)
        advice = f'Did you mean "{near}"?' if near else f"Use {listed(RANKS, 'or')}."
        raise Refusal("bad_value", f'{name} cannot be "{text}". {advice}')
    if bound:
        return Trait(rank, cast(Use, OneOf(get_args(Use)).read(use_text, f"The use of {name}")))
    return Trait(rank, old.use if old else natural_use(name))
