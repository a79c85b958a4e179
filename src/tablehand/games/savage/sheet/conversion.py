"""A sheet under another skill list, or other packs."""

from msgspec.structs import replace

from tablehand.core.names import find
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.traits import max_wounds_of, not_automated, skills_of


def core_names(play: Play) -> dict[str, tuple[str, ...]]:
    skills = skills_of(play)
    names: dict[str, tuple[str, ...]] = {}
    for old, new in skills.renamed.items():
        if old != new and new in skills.attributes:
            names[new] = (*names.get(new, ()), old)
    return names


def unknown(play: Play, character: Character) -> list[str]:
    unlisted = [trait for trait in character.traits if not skills_of(play).find(trait)]
    return unlisted + not_automated(play, character)


def conformed(play: Play, character: Character, former: Play) -> Character:
    """With its skills renamed and merged, and the core ones added or dropped."""
    skills = skills_of(play)
    earlier_names = core_names(former)

    def renamed(trait: str) -> str:
        names = map(skills.find, (trait, *earlier_names.get(trait, ())))
        return next(filter(None, names), None) or skills.called(trait)

    def merged(steps: dict[str, int]) -> dict[str, int]:
        new: dict[str, int] = {}
        for trait, step in steps.items():
            new[renamed(trait)] = max(step, new.get(renamed(trait), step))
        return new

    removed = {renamed(skill) for pack in play.packs for skill in pack.skills.remove}
    kept = {
        trait: step
        for trait, step in merged(character.traits).items()
        if step or trait in skills.attributes or not find(trait, removed)
    }
    converted = replace(
        character,
        traits=kept | {skill: 0 for skill in skills.core if skill not in kept},
        weapons={n: replace(w, skill=renamed(w.skill)) for n, w in character.weapons.items()},
        active=tuple(replace(power, trait=renamed(power.trait)) for power in character.active),
        **{key: merged(getattr(character, key)) for key in ("boosted", "lowered", "lasting")},
    )
    return replace(converted, wounds=min(converted.wounds, max_wounds_of(play, converted)))
