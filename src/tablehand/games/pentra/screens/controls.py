"""Pentra on the screen: the checks, the Advances, and the GM's own buttons."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.chance.dice import Die
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Grid, Prompt, Section
from tablehand.games.pentra.combat.ammunition import ammunition_due
from tablehand.games.pentra.combat.dying import the_dying
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import PARTY, Play, living_heroes, traits_in
from tablehand.games.pentra.model.dice import SIDES
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, TOP_SKILL, bonus_at, sides_at
from tablehand.games.pentra.rolls.rolling import CheckThrow, dice_for
from tablehand.games.pentra.scenes.rest import REST_HEALING
from tablehand.games.pentra.sheet import advancement
from tablehand.games.pentra.sheet.talents import shift_words

_AWARDS = {
    "The evening": advancement.EVENING,
    "And a minor arc": advancement.EVENING + advancement.MINOR_ARC,
    "And a major arc": advancement.EVENING + advancement.MAJOR_ARC,
}


def _check(play: Play, character: Character, trait: str) -> Button:
    sides, base = dice_for(play, character, trait)
    bonus = sum(modifier.amount for modifier in base)
    roll = line("roll", character.name, trait)
    return Button(trait, roll, f"d{sides}+{bonus}", die=sides, likely=sides // 2 + bonus)


def _checks(play: Play, character: Character, traits: Iterable[str]) -> tuple[Button, ...]:
    return tuple(_check(play, character, trait) for trait in traits)


def rolls(play: Play, character: Character) -> tuple[Section, ...]:
    traits = traits_in(play)
    ranked = [skill for skill in sorted(traits.skills) if character.rank(skill)]
    others = [skill for skill in sorted(traits.skills) if not character.rank(skill)]
    sections = (
        Section("Attributes", _checks(play, character, traits.attributes)),
        Section("Skills", _checks(play, character, ranked)),
        Section("Resistances", _checks(play, character, RESISTANCES)),
        Section("Untrained skills", _checks(play, character, others), folded=True),
    )
    return tuple(section for section in sections if section.buttons)


def advances(play: Play, character: Character) -> Iterator[Button]:
    setting = play.content
    for name in advancement.open_advances(play, character):
        if name in setting.talents:
            label = f"{name}: {shift_words(setting.talents[name], 1)}"
        elif name in setting.hindrances:
            label = f"Buy off {name}"
        else:
            label = f"{name} to {advancement.next_rank(play, character, name)}"
        cost = advancement.price(play, character, name)
        yield Button(label, line("advance", character.name, name), f"{cost} Karma")


def table_buttons(play: Play) -> Iterator[Button]:
    if play.table.round:
        return
    yield Button("Rest in camp", line("rest"), f"heals {REST_HEALING['camp']}")
    yield Button("Rest in a city", line("rest", at="city"), f"heals {REST_HEALING['city']}")
    if any(SIDES[hero.death] < SIDES[hero.max_death] for hero in living_heroes(play)):
        yield Button("Rest at a clinic", line("rest", at="clinic"), "mends the Death Die")
    yield Button("Award Karma", line("karma", PARTY), ask=True)


def due(play: Play) -> Iterator[Prompt]:
    table = play.table
    present = [hero for hero in living_heroes(play) if not hero.away and play.sees(hero.name)]
    if table.round or not present:
        return
    for name in the_dying(play):
        if helpers := tuple(_stabilizing(play, hero, name) for hero in present if hero.up):
            yield Prompt(f"{name} is dying until someone stabilizes them.", helpers)
    yield from ammunition_due(play)
    if table.played > table.awarded:
        names = ",".join(hero.name for hero in present)
        buttons = (
            Button(f"{why}: {n}", line("karma", names, str(n))) for why, n in _AWARDS.items()
        )
        yield Prompt("The evening's Karma has not been awarded.", tuple(buttons), can_wait=True)


def _stabilizing(play: Play, hero: Character, patient: str) -> Button:
    check = _check(play, hero, play.content.skill("Medicine"))
    return replace(check, label=f"{hero.name} tries", line=line("stabilize", hero.name, patient))


def odds_grids(play: Play) -> Iterator[Grid]:
    tn = play.rules.tn
    evasion = Character(name="").evasion
    yield _grid(f"A check against {tn}, by attribute and skill rank", tn, advantage=0)
    yield _grid(f"A check against {tn} with Advantage", tn, advantage=1)
    yield _grid(f"An attack against Evasion {evasion}", evasion, advantage=0)


def _grid(title: str, tn: int, *, advantage: int) -> Grid:
    def chance(rank: int, skill: int) -> float:
        dice = (Die(sides_at(rank)), *[Die(6)] * advantage)
        needed = tn - bonus_at(rank) - skill
        throw = CheckThrow(dice, advantage, needed)
        readings, whole = throw.readings()
        return sum(weight for faces, weight in readings if throw.total(faces) >= needed) / whole

    skills = range(TOP_SKILL + 1)
    rows = tuple(
        (name, tuple(chance(rank, skill) for skill in skills)) for rank, name in enumerate(RANKS)
    )
    return Grid(title, "Attribute", tuple(map(str, skills)), rows)
