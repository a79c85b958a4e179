"""What the screens show of the whole table, and what has fallen due."""

from collections.abc import Iterator
from typing import Any

from tablehand.core.chance.cards import DECK
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Grid, Meter, Passage, Prompt
from tablehand.core.model.facts import Audience
from tablehand.core.names import GM, counted, listed, signed
from tablehand.games.savage.combat.hits import Hit
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import open_aspects
from tablehand.games.savage.model.derived.traits import called, max_pp_of
from tablehand.games.savage.model.dice import (
    D12,
    TARGET_NUMBER,
    WILD_SIDES,
    die_text,
    trait_dice,
)
from tablehand.games.savage.model.scenes import DramaticTask
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.rolls.bennies import heroes
from tablehand.games.savage.rolls.readings import many_ones
from tablehand.games.savage.rolls.results import Attempt, Purpose, TraitThrow, scored
from tablehand.games.savage.scenes.fear import unfeared
from tablehand.games.savage.scenes.healing import Recover, why_not_heal
from tablehand.games.savage.scenes.hooks.showing import show_scenes
from tablehand.games.savage.scenes.rest import DAY, HOUR, NIGHT
from tablehand.games.savage.screens import edges, spells
from tablehand.games.savage.spending import why_no_points

_MODIFIERS = range(-6, 5)

READINGS = Passage(
    "Where we had to choose",
    (
        "Boost Trait and Lower Trait cost 3 Power Points.",
        "A device allows one failed roll to escape, after any rerolls. Cutting it needs no roll "
        "to hit.",
        "A reset takes spare Bennies away, unless the table keeps them.",
        "A hero's Joker gives a Benny to every hero who is here tonight, in the fight or not.",
        "A hero chooses between a 2 and a better card after seeing both.",
        "A shorted power that fails earns the Benny for a critical failure.",
        "A Benny spent against you arrives in time to Soak that same attack.",
        "Research stays a skill. What Expertise is worth is the GM's call.",
        "Gang Up is never below 0 or above +4.",
        "A following roll can turn the first roll into a success.",
        "The Wound Cap holds for each damage roll.",
        "A Test that makes an Aspect still Shakes with a raise.",
        "A Narrated Benny is narrated before the roll.",
        "A Benny extends Conviction in the turn when it runs out.",
        "Dumb Luck's new result cannot be rerolled.",
        "Only a Joker that the players see ends Provoked.",
    ),
)


def show_table(play: Play) -> dict[str, Any]:
    table = play.table
    shown = {"clock": table.clock, "aspects": {t: table.aspects[t] for t in open_aspects(play)}}
    shown |= show_scenes(play)
    if play.clearance >= Audience.NUMBERS:
        shown["gm_bennies"] = table.gm_bennies
    if play.clearance is Audience.GM:
        # The count of cards would tell of hidden NPCs and their Jokers.
        shown["deck"] = len(DECK) - len(table.seen)
    return shown


def table_meters(play: Play) -> Iterator[Meter]:
    table = play.table
    days, minutes = divmod(table.clock, DAY)
    yield Meter("GM's Bennies", table.gm_bennies, look="coins")
    yield Meter("Cards left", len(DECK) - len(table.seen), audience=Audience.GM)
    clock = f"{f'{days} d ' if days else ''}{minutes // HOUR} h {minutes % HOUR:02}"
    yield Meter("Time passed", clock, audience=Audience.TABLE)
    for text in open_aspects(play):
        aspect = table.aspects[text]
        label = f"{text} ({aspect.on})" if aspect.on else text
        yield Meter(label, counted(aspect.uses, "use"), audience=Audience.TABLE)


def table_buttons(play: Play) -> Iterator[Button]:
    rules = play.rules
    table = play.table
    if not table.round:
        resets = "resets Bennies" if rules.benny_reset == "rest" else "eight hours"
        untreated = listed([one.name for one in play.characters.values() if _healers(play, one)])
        warning = f"too late then to heal {untreated}" if untreated else ""
        yield Button("Rest an hour", line("rest", hours=1), warning or "restores Power Points")
        yield Button("Rest the night", line("rest", hours=NIGHT // HOUR), warning or resets)
        yield Button("Let time pass…", line("time"), ask=True)
        yield Button("Ambush…", line("surprise"), "before the fight starts", ask=True)
        fresh = "resets Bennies" if rules.benny_reset == "session" else ""
        yield Button("New game night", line("session"), fresh)
    if table.rounds_for == DramaticTask.key:
        yield Button("Make it a fight", line("start"), "the task goes on")
    yield Button("Draw a card", line("draw"))
    if table.seen:
        yield Button("Shuffle", line("shuffle"))
    if table.gm_bennies:
        yield Button("Spend from the pool", line("benny", GM, n=-1))
    if rules.story_benny:
        yield Button("Story Benny", line("story"), "one for every hero")
    if rules.benny_reset == "break" and table.break_night < table.night:
        yield Button("Take the break", line("session", "break"), "resets Bennies")
    if aspects.in_use(play):
        yield Button("Aspect…", line("aspect"), ask=True)


def due(play: Play) -> Iterator[Prompt]:
    for creature in unfeared(play) if play.clearance is Audience.GM else ():
        check = Button("Fear check", line("fear", by=creature.name))
        yield Prompt(f"{creature.group or creature.name} is a frightening sight.", (check,))
    for name, character in play.characters.items():
        known = play.knows_numbers(name)
        if known and not (character.dead or character.away):
            yield from _due_for(play, character)


def _healers(play: Play, patient: Character) -> list[str]:
    """The heroes with Healing who can still try it on this hero's Wounds."""
    if play.table.round or patient.dead or not (patient.hero and patient.wounds):
        return []
    return [
        hero.name
        for hero in heroes(play)
        if called(play, "Healing") in hero.traits
        and play.sees(hero.name)
        and not (hindered_by(hero) or why_not_heal(play, hero.name, patient))
    ]


def _due_for(play: Play, character: Character) -> Iterator[Prompt]:
    name = character.name
    round = play.table.round
    # An injury waits for the end of a fight only while its bearer is down.
    if character.injury_due and not (round and character.incapacitated):
        yield Prompt(
            f"{name} has an injury to roll.", (Button("Roll it", line("injury", name)),), name
        )
    if character.bleeding and name not in play.table.roster:
        rounds = Button("Count it in rounds", line("start", name) if round else line("start"))
        yield Prompt(f"{name} is Bleeding Out.", (rounds,))
    if healers := _healers(play, character):
        tries = tuple(Button(f"{one} heals", line("heal", one, name)) for one in healers)
        yield Prompt(f"{name} can be healed within the hour. A rest would be too long.", tries)
    if not round and Recover.offered(play, character):
        roll = Button("Roll Vigor", line("recover", name))
        yield Prompt(f"{name} is due a natural healing roll.", (roll,), name)
    yield from spells.due(play, character)
    yield from edges.due(play, character)
    if play.table.aspects:
        yield from _hindering(play, character)
    rested = character.rested >= HOUR and character.bennies and not round
    if rested and not why_no_points(play, character):
        text = (
            f"{name} has {character.pp} of {max_pp_of(play, character)} Power Points after resting."
        )
        yield Prompt(text, (Button("Regain 5", line("spend", name, "pp"), "a Benny"),), name)


def _hindering(play: Play, hero: Character) -> Iterator[Prompt]:
    """A foe's hit can be spoiled only until its damage is rolled."""
    for pending, question in play.questions():
        foe = question.actor
        if not (isinstance(question, Hit) and question.roll) or pending.secret:
            continue
        if play.sees(foe) and play.characters[foe].side != hero.side:
            buttons = tuple(
                Button(f"Use “{text}”", line("hinder", hero.name, foe, aspect=text), "−2")
                for text in aspects.usable(play, hero, question.roll)
            )
            if buttons:
                yield Prompt(f"{hero.name} can hinder {foe}'s attack.", buttons, hero.name)


def chance_of_success(step: int, bonus: int, *, wild: bool) -> float:
    dice = trait_dice(step, 1, WILD_SIDES if wild else 0)
    attempt = Attempt(
        actor="",
        purpose=Purpose(),
        trait="",
        dice=dice,
        wild=wild,
        tn=TARGET_NUMBER,
        bonus=bonus,
        modifiers=(),
    )
    readings, whole = TraitThrow(dice, wild=wild, attempt=attempt).readings()
    confirmed = 1 if wild else 1 / 6
    wins = (
        weight * (1 - confirmed * many_ones(faces, wild=wild))
        for faces, weight in readings
        if scored(attempt, faces, crit=False).success
    )
    return sum(wins) / whole


def odds_grids() -> Iterator[Grid]:
    for who, wild in ("A Wild Card", True), ("An Extra", False):
        rows = tuple(
            (die_text(step), tuple(chance_of_success(step, mod, wild=wild) for mod in _MODIFIERS))
            for step in range(D12 + 1)
        )
        columns = tuple(signed(mod) if mod else "0" for mod in _MODIFIERS)
        yield Grid(f"{who}'s success, by die and modifier", "Die", columns, rows)
