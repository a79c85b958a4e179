"""The skill list, as the packs and the `skills` switch leave it."""

from collections.abc import Iterable

from msgspec import Struct

from tablehand.core.names import fold
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, Skills

HOUSE_SKILLS = Skills(
    rename={
        "Academics": "Investigate",
        "Science": "Knowledge",
        "Occult": "Knowledge",
        "Persuasion": "Social",
    }
)
ARCANE_SKILLS = ("Faith", "Focus", "Psionics", "Spellcasting", "Weird Science")


class SkillList(Struct, frozen=True):
    attributes: dict[str, str] = {}
    """Each skill's linked attribute."""
    core: tuple[str, ...] = ()
    renamed: dict[str, str] = {}
    """Every name that a skill has had, with the one that it has now."""
    spellings: dict[str, str] = {}

    def find(self, typed: str) -> str | None:
        """The attribute or listed skill that `typed` means, under any of its names."""
        return self.spellings.get(fold(typed))

    def called(self, name: str) -> str:
        """What this campaign calls a skill that a rule names."""
        return self.renamed.get(name, name)

    def linked(self, trait: str) -> str:
        return trait if trait in ATTRIBUTES else self.attributes.get(trait, "Smarts")


def skill_list(changes: Iterable[Skills]) -> SkillList:
    """A change to a skill that is not there, as under the other `skills` switch, does nothing."""
    attributes: dict[str, str] = {}
    core: list[str] = []
    renamed: dict[str, str] = {}

    def spellings() -> dict[str, str]:
        old = {fold(was): name for was, name in renamed.items() if name in attributes}
        return old | {fold(name): name for name in attributes}

    for change in changes:
        for typed, wanted in change.rename.items():
            if old := spellings().get(fold(typed)):
                new = next((name for name in attributes if fold(name) == fold(wanted)), wanted)
                attributes.setdefault(new, attributes.pop(old))
                core = [new if name == old else name for name in core]
                renamed = {was: new if now == old else now for was, now in renamed.items()}
                renamed[old] = new
        known = spellings()
        for typed in change.remove:
            attributes.pop(known.get(fold(typed), ""), None)
        for typed, attribute in change.add.items():
            attributes[known.get(fold(typed), typed)] = attribute
        known = spellings()
        core += [known[fold(typed)] for typed in change.core if fold(typed) in known]
    return SkillList(
        dict(sorted(attributes.items())),
        tuple(sorted(set(core) & set(attributes))),
        renamed,
        spellings() | {fold(name): name for name in ATTRIBUTES},
    )
