"""The Advances that are open to a character."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.builder import Own, Panel
from tablehand.core.layouts.controls import Button, Passage
from tablehand.core.names import counted
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import is_major, plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.dice import die_text
from tablehand.games.savage.screens.sheets import offers
from tablehand.games.savage.sheet import advancement
from tablehand.games.savage.sheet.creation import ADVANCE_POINTS, highest_step, step_cost


def advances(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    held = character.traits
    cost = "an Advance"
    for attribute in () if advancement.raised_attribute(character) else ATTRIBUTES:
        if held[attribute] < highest_step(play, character, attribute):
            label = f"{attribute} to {die_text(held[attribute] + 1)}"
            yield Button(label, line("advance", name, attribute=attribute), cost)
    for skill, step in held.items():
        dear = step_cost(play, character, skill, step + 1) == ADVANCE_POINTS
        room = step < highest_step(play, character, skill)
        if dear and room and skill not in ATTRIBUTES:
            label = f"{skill} to {die_text(step + 1)}"
            yield Button(label, line("advance", name, skills=skill), cost)
    for written in character.hindrances:
        hindrance = plain_name(written)
        label = f"Make {hindrance} Minor" if is_major(written) else f"Drop {hindrance}"
        yield Button(label, line("advance", name, drop=hindrance), cost)


def _cheap_skills(play: Play, character: Character) -> dict[str, str]:
    """Those of which one Advance raises two, each with its next die."""
    held = character.traits
    steps = {skill: held.get(skill, -1) + 1 for skill in traits.skills_of(play).attributes}
    return {
        skill: die_text(step)
        for skill, step in steps.items()
        if step <= highest_step(play, character, skill)
        and step_cost(play, character, skill, step) < ADVANCE_POINTS
    }


def advance_choices(play: Play, character: Character) -> Iterator[Passage]:
    skills = [f"{skill} to {die}" for skill, die in _cheap_skills(play, character).items()]
    yield Passage("Or any two of these", (", ".join(skills),) if skills else ())
    edges = (edge for edge in offers.advance_edges(play, character).offers if not edge.caution)
    yield Passage("Or an Edge", tuple(f"{edge.label}: {edge.detail}" for edge in edges))


def advance_panel(play: Play, character: Character) -> Panel:
    rank = RANKS[traits.rank_at(character.advances)]
    return Panel(
        f"{rank}, {counted(character.advances, 'Advance')}",
        (
            offers.advance_edges(play, character),
            Own("advance.html", _cheap_skills(play, character)),
        ),
        "When the GM grants an Advance, take any one thing on this page.",
    )
