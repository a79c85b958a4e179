"""Five by Five on the screen: the rolls, the Advances, and the GM's own buttons."""

from collections.abc import Iterator

from msgspec import Struct

from tablehand.core.chance.dice import Throw
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Grid, Panel, Prompt, Section, Track
from tablehand.core.layouts.setups import Dials, SceneKind, Setup
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, Character, Play, heroes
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
from tablehand.games.five_by_five.rolls.acting import task_traits
from tablehand.games.five_by_five.rolls.challenges import open_challenges
from tablehand.games.five_by_five.rolls.rolling import ALL_OTHER_TASKS, OTHER
from tablehand.games.five_by_five.screens.wording import rank_in_words
from tablehand.games.five_by_five.sheet.advancement import price

_EVENINGS_XP = 2
_KARMA_COLUMNS = range(6)


def rolls(character: Character) -> tuple[Section, ...]:
    def button(label: str, word: str, trait: str | None) -> Button:
        return Button(label, line("roll", character.name, word), rank_in_words(character, trait))

    tasks = [button(trait, trait, trait) for trait in task_traits(character)]
    tasks.append(button(ALL_OTHER_TASKS, OTHER, None))
    combat = tuple(button(use.capitalize(), use, character.best(use)) for use in COMBAT_ROLLS)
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
        put_away = Button("Put away", line("challenge", name, remove=True))
        yield Panel(name, "Challenge", tracks=tracks, gm_buttons=(put_away,))


def _challenge(play: Play, dials: Dials) -> Setup:
    name = dials.text("title", "Called", f"Challenge {len(play.table.challenges) + 1}")
    need = dials.number("need", "Successes that win it", 3, least=1, most=20)
    limit = dials.number("limit", "Failures that lose it", 3, least=1, most=20)
    return Setup(line("challenge", name, need=need, limit=limit), name)


SCENE_KINDS = (SceneKind("Challenge", "Successes before failures", "timer", _challenge),)


def table_buttons(play: Play) -> Iterator[Button]:
    if not play.table.round:
        yield Button("Rest", line("rest"), "heals, and refills magic")
        yield Button("Award XP", line("award", str(_EVENINGS_XP)), ask=True)


def due(play: Play) -> Iterator[Prompt]:
    present = [hero for hero in heroes(play) if not hero.away]
    if present and not play.table.round and play.table.played > play.table.awarded:
        award = line("award", str(_EVENINGS_XP), *(hero.name for hero in present))
        buttons = Button(f"Award {_EVENINGS_XP} XP", award), Button("More…", award, ask=True)
        yield Prompt("No XP has been awarded tonight.", buttons, can_wait=True)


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
