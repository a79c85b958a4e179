"""Giving a character or a group another name, which all that refers to them follows."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About, renamed
from tablehand.core.language.values import Name, Text
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import State, omitting
from tablehand.core.model.story import key_of
from tablehand.core.model.verbs import Verb
from tablehand.core.names import fold, new_name
from tablehand.core.play import AnyPlay
from tablehand.core.rules.sheets import check_free


class Rename(Verb, frozen=True):
    """Rename a character or a group. Their seat, their turn and their questions go with them."""

    verb = "rename"
    title = "Rename"
    words = ("who", "name")
    by = "actor"

    who: Annotated[str, Name(group=True)]
    name: Annotated[str, Text(), About(label="New name")]

    def resolve(self, play: AnyPlay) -> None:
        members = play.members(self.who)
        names = {self.who: self.name} | {
            member: new_name(self.name + member.removeprefix(self.who))
            for member in members
            if member.startswith(f"{self.who} ")
        }
        check_free(play, [new for old, new in names.items() if fold(old) != fold(new)])
        play.tell(f"{self.who} is now called {self.name}.", *(members or (self.who,)))
        characters = (renamed(one, names) for one in play.characters.values())
        play.store_all({one.name: one for one in characters})
        play.table = renamed(play.table, names)
        play.pending = renamed(play.pending, names)
        _follow_in_memories(play, names)
        _follow_in_story(play, self.who, self.name)


def _follow_in_memories(play: AnyPlay, names: Mapping[str, str]) -> None:
    keys: dict[str, str] = {}
    for old, new in names.items():
        keys |= zip(play.game.memory_keys(old), play.game.memory_keys(new), strict=True)
    for name, character in play.characters.items():
        remembered = {
            keys.get(key, key): names.get(text, text) if key == "target" else text
            for key, text in character.remembered.items()
        }
        play.change(name, remembered=remembered)


def _follow_in_story(play: AnyPlay, old: str, new: str) -> None:
    """Their entry among the people met, unless the new name has one of its own."""
    person = play.story.get(key_of("person", old))
    # An entry that the players can read would tell them a hidden character's new name.
    if person and (person.hidden or play.audience(new, *play.members(new)) is Audience.TABLE):
        others = omitting(person.key, play.story)
        person = replace(person, title=new)
        if person.key not in others:
            play.story = others | {person.key: person}


def renamed_between(before: State, after: State) -> dict[str, str]:
    """Each old name with the new, whether a command, an undo or a correction changed it."""
    if before.characters.keys() == after.characters.keys():
        return {}
    gone = {one.number: n for n, one in before.characters.items() if n not in after.characters}
    come = {one.number: n for n, one in after.characters.items() if n not in before.characters}
    return {gone[number]: come[number] for number in gone.keys() & come.keys()}
