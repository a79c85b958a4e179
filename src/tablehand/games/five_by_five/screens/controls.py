"""Five by Five on the screen."""

from collections.abc import Iterator

from msgspec import Struct

from tablehand.core.chance.dice import Throw
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import (
    Badge,
    Button,
    Grid,
    Meter,
    Panel,
    Passage,
    Prompt,
    Section,
    Status,
    Track,
)
from tablehand.core.layouts.setups import Dials, SceneKind, Setup
from tablehand.core.model.facts import Audience
from tablehand.core.names import signed
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, STYLES, Character, Play
from tablehand.games.five_by_five.model.dice import (
    LEGENDARY,
    NOVICE,
    RANKS,
    TARGET_NUMBERS,
    TWO_D5,
    UNSKILLED,
    as_read,
    rank_needed,
)
from tablehand.games.five_by_five.rolls.challenges import open_challenges
from tablehand.games.five_by_five.rolls.verbs import task_traits
from tablehand.games.five_by_five.scenes.rest import heroes
from tablehand.games.five_by_five.sheet.advancement import price

_EVENINGS_XP = 2
_KARMA_COLUMNS = range(6)
_FLAGS = {"shaken": "Shaken", "defended": "Defended", "action_spent": "Loses a turn"}

RECONSTRUCTION = Passage(
    "Whose rules these are",
    (
        "Traits, ranks, the 5x5 roll, Doubles, Karma, Cooperation, Trouble and character creation "
        "are Jeff Moore's, from the first 16 pages of version 3.",
        "Interrupt, Defend, the critical roll, wound levels and the price of a rank follow what he "
        "wrote elsewhere.",
        "All other combat, styles, gear, magic, challenges and recovery are our reconstruction. "
        "If you own the book, correct them with the switches.",
    ),
)


def status(play: Play, character: Character) -> Status:
    name = character.name
    meters = [
        Meter(
            label="Wounds",
            value=character.wounds,
            key="wounds",
            most=character.max_wounds,
            look="pips",
        )
    ]
    if character.karma or not character.npc:
        meters.append(Meter("Karma", character.karma, "karma", look="coins"))
    if character.max_mp:
        meters.append(
            Meter(
                label="Magic Points",
                value=character.mp,
                key="mp",
                most=character.max_mp,
                look="bar",
            )
        )
    badges = [Badge("Down")] if character.down else []
    if character.wounds and character.npc and not character.down:
        badges.append(Badge("Wounded"))
    badges += [
        Badge(label, "bad" if key == "shaken" else "plain", line("set", name, **{key: False}))
        for key, label in _FLAGS.items()
        if getattr(character, key)
    ]
    if character.style != "plain":
        badges.append(Badge(STYLES[character.style], "plain"))
    if character.help:
        label = f"Assisted {signed(character.help)}"
        clear = line("set", name, help=0)
        badges.append(Badge(label, "plain", clear, Audience.NUMBERS))
    best = max(character.traits, key=character.rank, default=None)
    return Status(
        tuple(meters),
        tuple(badges),
        epithet=f"{RANKS[character.rank(best)]} {best}" if best else "",
        abilities=(f"Trouble: {character.trouble}",) if character.trouble else (),
    )


def conditions(character: Character) -> Iterator[Button]:
    for key, label in _FLAGS.items():
        if not getattr(character, key):
            yield Button(label, line("set", character.name, **{key: True}))


def rank_in_words(character: Character, trait: str | None) -> str:
    if trait and trait == character.trouble:
        return "Trouble: earns Karma"
    rank = character.rank(trait)
    return f"{RANKS[rank]} {TARGET_NUMBERS[rank]}"


def rolls(character: Character) -> tuple[Section, ...]:
    name = character.name
    tasks = [
        Button(t, line("roll", name, t), rank_in_words(character, t))
        for t in task_traits(character)
    ]
    tasks.append(
        Button("All Other Tasks", line("roll", name, "other"), rank_in_words(character, None))
    )
    combat = tuple(
        Button(
            use.capitalize(), line("roll", name, use), rank_in_words(character, character.best(use))
        )
        for use in COMBAT_ROLLS
    )
    return Section("Traits", tuple(tasks)), Section("Combat rolls, as tasks", combat, folded=True)


class Rung(Struct, frozen=True):
    rank: str
    target_number: int
    traits: list[str]
    reached: list[str]
    """The traits that all the Karma held would lift to here, and no higher."""


def ladder(character: Character) -> list[Rung]:
    """From the highest rank within reach, down to Unskilled."""
    ranks = {name: trait.rank for name, trait in character.traits.items()}
    ranks["Anything else"] = UNSKILLED
    reach = {name: min(rank + character.karma, LEGENDARY) for name, rank in ranks.items()}
    return [
        Rung(
            RANKS[rank],
            TARGET_NUMBERS[rank],
            [name for name in ranks if ranks[name] == rank],
            [name for name in ranks if ranks[name] < reach[name] == rank],
        )
        for rank in range(max(reach.values()), UNSKILLED - 1, -1)
    ]


def advances(character: Character) -> Iterator[Button]:
    name = character.name
    for trait in character.traits:
        if character.rank(trait) < LEGENDARY:
            label = f"{trait} to {RANKS[character.rank(trait) + 1]}"
            yield Button(label, line("advance", name, trait), f"{price(character, trait)} XP")
    if character.xp >= TARGET_NUMBERS[NOVICE]:
        new = line("advance", name, new=True)
        yield Button("A new trait at Novice", new, f"{TARGET_NUMBERS[NOVICE]} XP", ask=True)


def panels(play: Play) -> Iterator[Panel]:
    for name in open_challenges(play, None):
        challenge = play.table.challenges[name]
        tracks = (
            Track(challenge.successes, challenge.need, "Successes", "good"),
            Track(challenge.failures, challenge.limit, "Failures", "bad"),
        )
        yield Panel(name, "Challenge", tracks=tracks)


def _challenge(play: Play, dials: Dials) -> Setup:
    name = dials.text("title", "Called", f"Challenge {len(play.table.challenges) + 1}")
    need = dials.number("need", "Successes that win it", 3, least=1, most=20)
    limit = dials.number("limit", "Failures that lose it", 3, least=1, most=20)
    return Setup(line("challenge", name, need=need, limit=limit), name)


SCENE_KINDS = (SceneKind("Challenge", "Successes before failures", "timer", _challenge),)


def table_buttons(play: Play) -> Iterator[Button]:
    if not play.table.round:
        yield Button("Rest", line("rest"), "heals, and refills magic")


def due(play: Play) -> Iterator[Prompt]:
    present = [hero for hero in heroes(play) if not hero.away]
    played = any(hero.uses for hero in present)
    if played and not play.table.round and play.table.awarded < play.table.night:
        award = line("award", str(_EVENINGS_XP), *(hero.name for hero in present))
        buttons = Button(f"Award {_EVENINGS_XP} XP", award), Button("More…", award, ask=True)
        yield Prompt("No XP has been awarded tonight.", buttons)


def odds_grid() -> Grid:
    readings, whole = Throw(TWO_D5).readings()
    needs = [(rank_needed(as_read(faces)), weight) for faces, weight in readings]

    def chance(rank: int) -> float:
        return sum(weight for need, weight in needs if need is not None and need <= rank) / whole

    rows = tuple(
        (name, tuple(chance(rank + karma) for karma in _KARMA_COLUMNS))
        for rank, name in enumerate(RANKS)
    )
    return Grid("Success by rank and Karma held", "Rank", tuple(map(str, _KARMA_COLUMNS)), rows)
