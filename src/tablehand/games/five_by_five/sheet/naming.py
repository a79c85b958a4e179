"""Writing a trait on the sheet, and rewording one (Trait Balance)."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import OneOf, Text, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, fold, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.model.character import USES, Character, Play, Trait
from tablehand.games.five_by_five.model.dice import NOVICE, RANKS
from tablehand.games.five_by_five.sheet.editing import (
    AnyUse,
    edit,
    natural_use,
    own_traits,
    trait_key,
    with_traits,
)


class NameTrait(Verb[Play], frozen=True):
    """Write a new trait, or change one, which keeps all that is not given."""

    verb = "trait"
    title = "Name a trait"
    words = ("names",)
    by = "actor"

    names: Whom
    name: Annotated[str | None, Text(), About("What to call it; none removes it.")] = None
    was: Annotated[str | None, Text(own_traits), About("The trait to change.")] = None
    rank: Annotated[str | None, OneOf(RANKS), About("Novice, for a new one.")] = None
    use: AnyUse = None

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return False

    def resolve(self, play: Play) -> None:
        for who in dict.fromkeys(self.names):
            old = play.characters[who]
            was = _held(old, self.was) if self.was else None
            name = self.name or was
            if name is None:
                raise Refusal("syntax", "Give name= for a new trait, or was= to change one.")
            if was and fold(name) == "none":
                play.store(edit(old, {trait_key(was): "none"}))
                play.tell_numbers(f"{who} no longer has {was}.", who)
            else:
                self._write(play, old, name, was)

    def _write(self, play: Play, character: Character, name: str, was: str | None) -> None:
        who = character.name
        taken = [*character.traits, character.trouble or "", "none"]
        if find(name, (other for other in taken if other != was)):
            raise Refusal("bad_value", f'"{name}" is on the sheet already. Use another name.')
        old = character.traits[was] if was else Trait(NOVICE, natural_use(name))
        new = Trait(RANKS.index(self.rank) if self.rank else old.rank, self.use or old.use)
        aside = f", for {USES[self.use].lower()}" if self.use else ""
        if was and was != name:
            character = _reworded(character, was, name)
            aside += f", in place of {was}"
        play.store(with_traits(character, character.traits | {name: new}))
        play.tell_numbers(f"{who} is {RANKS[new.rank]} at {name}{aside}.", who)


def _held(character: Character, typed: str) -> str:
    """A page may still know the trait last reworded by its old name."""
    remembered = character.remembered
    if typed == remembered.get("old wording") and not find(typed, character.traits):
        typed = remembered["new wording"]
    return look_up("trait", typed, character.traits)


def _reworded(character: Character, was: str, name: str) -> Character:
    return replace(
        character,
        traits={name if n == was else n: trait for n, trait in character.traits.items()},
        uses={name if n == was else n: count for n, count in character.uses.items()},
        remembered=character.remembered | {"old wording": was, "new wording": name},
    )
