"""The keys that `choose` takes, and the toggles that it shares with the verbs that roll."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Number, Prose, Text
from tablehand.core.model.facts import Audience
from tablehand.games.savage.model.character import Character, Play


def open_aspects(play: Play, character: object = None) -> list[str]:
    """The Aspects in play, oldest first, without those on anyone the speaker cannot see."""
    return [
        text
        for text, aspect in play.table.aspects.items()
        if play.clearance is Audience.GM or not (aspect.on and play.characters[aspect.on].hidden)
    ]


def _toggles(usually: Literal["off", "on"], play: Play, character: Character | None) -> list[str]:
    if character is None or not play.knows_numbers(character.name):
        return []
    entries = play.content.entries(character.edges, character.hindrances, character.ancestry)
    return [
        entry.label
        for entry in entries
        if any(clause.toggle == usually for clause in entry.edge.clauses(major=entry.major))
    ]


Using = Annotated[
    tuple[str, ...],
    Items(partial(_toggles, "off")),
    About("Edges and the like that count this time."),
]
Ignore = Annotated[
    tuple[str, ...],
    Items(partial(_toggles, "on")),
    About("Edges and the like that do not count this time."),
]


def _skills(play: Play, character: object) -> list[str]:
    return list(play.content.skills[play.rules.skills].attributes)


class Choice(Struct, frozen=True):
    mod: Annotated[int, About("Added to this roll.", "Modifier")] = 0
    total: Annotated[
        int | None,
        Number(0),
        About("The whole damage, in place of rolling it.", "Damage total", real=True),
    ] = None
    say: Annotated[str, Prose(), About("What happens in the story.", "What happens?")] = ""
    aspect: Annotated[str | None, Text(open_aspects), About("Which Aspect to use.")] = None
    note: Annotated[str, Prose(), About("What it costs them in the story.", "Consequence")] = ""
    cost: Annotated[Literal["benny"] | None, About("Take a Benny as the price.")] = None
    trait: Annotated[str | None, Text(_skills), About("The skill that they use.", "Skill")] = None
    pp: Annotated[int, Number(0), About("Each adds 1, with the Edge.", "Power Points")] = 0
    using: Using = ()
    ignore: Ignore = ()
