"""Pentra on the screen: what a character, and the GM, can do with one tap."""

from collections.abc import Iterable, Iterator

from tablehand.core.chance.dice import Die
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Choices, Controls, Grid, Prompt, Section
from tablehand.games.pentra.combat.ammunition import ammunition_due
from tablehand.games.pentra.combat.attacks import range_key
from tablehand.games.pentra.combat.dying import the_dying
from tablehand.games.pentra.combat.turns import RollAhead, initiative_die
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, living_heroes, traits_in
from tablehand.games.pentra.model.dice import SIDES
from tablehand.games.pentra.model.gear import BAND_WORDS, weapon_names, weapon_words, wielded
from tablehand.games.pentra.model.traits import (
    POWER,
    RANKS,
    RESISTANCES,
    TOP_SKILL,
    bonus_at,
    sides_at,
)
from tablehand.games.pentra.packs.descriptions import power_words
from tablehand.games.pentra.powers.casting import Cast, castable
from tablehand.games.pentra.rolls.rolling import CheckThrow, dice_for
from tablehand.games.pentra.scenes.healing import (
    REST_HEALING,
    Heal,
    Repair,
    needs_healing,
    needs_repair,
)
from tablehand.games.pentra.sheet import advancement
from tablehand.games.pentra.sheet.talents import effect


def _checks(play: Play, character: Character, traits: Iterable[str]) -> tuple[Button, ...]:
    return tuple(_check(play, character, trait=t, label=t, verb="roll", word=t) for t in traits)


def _check(
    play: Play, character: Character, trait: str, label: str, verb: str, word: str
) -> Button:
    sides, base = dice_for(play, character, trait)
    detail = f"d{sides}+{sum(modifier.amount for modifier in base)}"
    return Button(label, line(verb, character.name, word), detail, sides)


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


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    return Controls(
        tuple(_attacks(play, character, target)) if target else (),
        (*_care(play, character), *_casts(play, character, target), *_dice(play, character)),
        (_bands(play, character, target),) if target else (),
    )


def _weapons(play: Play, character: Character) -> list[str]:
    """Their weapons, with the one last used first."""
    last = character.remembered.get("weapon")
    return sorted(weapon_names(play, character), key=lambda name: name != last)


def _attacks(play: Play, character: Character, target: Character) -> Iterator[Button]:
    for name in _weapons(play, character):
        _, weapon = wielded(play, character, name)
        attack = line("attack", character.name, target.name, weapon=name)
        sides, _ = dice_for(play, character, weapon.skill)
        yield Button(name[:1].upper() + name[1:], attack, weapon_words(weapon), sides)


def _bands(play: Play, character: Character, target: Character) -> Choices:
    _, weapon = wielded(play, character, _weapons(play, character)[0])
    chosen = character.remembered.get(range_key(target.name), weapon.range)
    return Choices("Range", "range", BAND_WORDS, chosen)


def _care(play: Play, character: Character) -> Iterator[Button]:
    if not character.up or character.npc:
        return
    medicine = play.content.skill("Medicine")
    crafting = play.content.skill("Crafting")
    heroes = [hero for hero in living_heroes(play) if play.sees(hero.name) and not hero.away]
    for name in the_dying(play):
        yield _check(
            play, character, trait=medicine, label=f"Stabilize {name}", verb="stabilize", word=name
        )
    for hero in filter(needs_healing, heroes) if Heal.suits(play, character) else ():
        yield _check(
            play, character, trait=medicine, label=f"Heal {hero.name}", verb="heal", word=hero.name
        )
    for hero in filter(needs_repair, heroes) if Repair.suits(play, character) else ():
        if hero.armor and hero.armor_die != "empty":
            label = f"Repair {hero.name}'s armor"
            yield _check(
                play, character, trait=crafting, label=label, verb="repair", word=hero.name
            )


def _casts(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    for name, power in castable(play).items() if Cast.suits(play, character) else ():
        if not character.rank(power.skill):
            continue
        aimed = target.name if target and power.hostile else None
        yield Button(
            name if name in play.content.powers else f"Cast with {name}",
            line("cast", character.name, name, target=aimed),
            power_words(power),
            sides_at(character.rank(POWER)),
            ask=not aimed
            and bool(power.hostile or power.healing or name not in play.content.powers),
        )


def _dice(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    if character.dead:
        return
    for kit, die in character.kits.items():
        refill = line("kit", name, kit)
        if die == "empty":
            yield Button(f"Refill {kit}", refill, "Empty", ask=True)
        else:
            other = Button("Refill", refill, ask=True)
            yield Button(f"Use {kit}", line("use", name, kit), die, SIDES[die], alternative=other)
    if character.npc:
        return
    if RollAhead.suits(play, character):
        die = initiative_die(play, name)
        when = "round" if play.table.round else "fight"
        ahead = line("initiative", name)
        yield Button("Roll initiative now", ahead, f"for the next {when}", SIDES[die])
    if not play.table.round:
        sides = SIDES[character.resource]
        yield Button("Buy", line("buy", name), f"Resource {character.resource}", sides, ask=True)
        yield Button("Sell", line("sell", name), ask=True)


def advances(play: Play, character: Character) -> Iterator[Button]:
    setting = play.content
    for name in advancement.open_advances(play, character):
        if name in setting.talents:
            label = f"{name}: {effect(setting.talents[name], 1)}"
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
    yield Button("Award Karma", line("karma", advancement.PARTY), ask=True)


def due(play: Play) -> Iterator[Prompt]:
    table = play.table
    present = [hero for hero in living_heroes(play) if not hero.away and play.sees(hero.name)]
    if table.round or not present:
        return
    medicine = play.content.skill("Medicine")
    for name in the_dying(play):
        helpers = tuple(
            _check(
                play,
                character=hero,
                trait=medicine,
                label=f"{hero.name} tries",
                verb="stabilize",
                word=name,
            )
            for hero in present
            if hero.up
        )
        if helpers:
            yield Prompt(f"{name} is dying until someone stabilizes them.", helpers)
    yield from ammunition_due(play)
    if table.played > table.awarded:
        names = ",".join(hero.name for hero in present)
        evening = advancement.EVENING
        awards = {
            "The evening": evening,
            "And a minor arc": evening + advancement.MINOR_ARC,
            "And a major arc": evening + advancement.MAJOR_ARC,
        }
        buttons = (Button(f"{why}: {n}", line("karma", names, str(n))) for why, n in awards.items())
        yield Prompt("The evening's Karma has not been awarded.", tuple(buttons))


def odds_grids(play: Play) -> Iterator[Grid]:
    tn = play.rules.tn
    evasion = Character(name="").evasion
    yield _grid(f"A check against {tn}, by attribute and skill rank", tn, advantage=0)
    yield _grid(f"A check against {tn} with Advantage", tn, advantage=1)
    yield _grid(f"An attack against Evasion {evasion}", evasion, advantage=0)


def _grid(title: str, tn: int, *, advantage: int) -> Grid:
    def chance(rank: int, skill: int) -> float:
        dice = (Die(sides_at(rank)), *[Die(6)] * advantage)
        throw = CheckThrow(dice, advantage, tn - bonus_at(rank) - skill)
        readings, whole = throw.readings()
        return sum(weight for faces, weight in readings if throw.sum(faces) >= throw.needed) / whole

    skills = range(TOP_SKILL + 1)
    rows = tuple(
        (name, tuple(chance(rank, skill) for skill in skills)) for rank, name in enumerate(RANKS)
    )
    return Grid(title, "Attribute", tuple(map(str, skills)), rows)
