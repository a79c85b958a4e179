"""Writing a trait on the sheet, and rewording one (Trait Balance)."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import OneOf, Text, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, fold, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.model.character import Character, Play, Trait
from tablehand.games.five_by_five.model.dice import NOVICE, RANKS
from tablehand.games.five_by_five.sheet.editing import edit, natural_use, sheet, with_traits


def _traits(play: Play, character: Character | None) -> list[str]:
    return list(character.traits) if character else []


class NameTrait(Verb[Play], frozen=True):
    """Write a new trait, or with was= reword one, which keeps its rank, use and count of rolls."""

    verb = "trait"
    title = "Name a trait"
    words = ("names",)
    by = "actor"

    names: Whom
    name: Annotated[str, Text(), About("What to call it; none takes it off the sheet.")]
    was: Annotated[str | None, Text(_traits), About("The trait to reword.")] = None
    rank: Annotated[str, OneOf(RANKS), About("The rank of a new trait.")] = RANKS[NOVICE]

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return False

    def resolve(self, play: Play) -> None:
        for name in dict.fromkeys(self.names):
            old = play.characters[name]
            was = look_up("trait", self.was, old.traits) if self.was else None
            if was and fold(self.name) == "none":
                play.characters[name] = edit(old, {was: "none"})
                play.tell_numbers(f"{name} no longer has {was}.", name)
                continue
            self._check_free(old, was)
            new = play.characters[name] = self._reworded(old, was) if was else self._written(old)
            rank = RANKS[new.rank(self.name)]
            before = f", in place of {was}" if was else ""
            play.tell_numbers(f"{name} is {rank} at {self.name}{before}.", name)

    def _check_free(self, character: Character, was: str | None) -> None:
        taken = [*sheet(character), character.trouble or "", "none"]
        if find(self.name, (key for key in taken if key != was)):
            raise Refusal("bad_value", f'"{self.name}" is on the sheet already. Use another name.')
        # Refuses the names of what a sheet works out for itself.
        edit(character, {self.name: self.rank})

    def _written(self, character: Character) -> Character:
        trait = Trait(RANKS.index(self.rank), natural_use(self.name))
        return with_traits(character, character.traits | {self.name: trait})

    def _reworded(self, character: Character, was: str) -> Character:
        return replace(
            character,
            traits={self.name if n == was else n: trait for n, trait in character.traits.items()},
            uses={self.name if n == was else n: count for n, count in character.uses.items()},
        )
