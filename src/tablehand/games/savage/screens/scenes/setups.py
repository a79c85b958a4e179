"""The GM's forms for starting each kind of scene."""

from collections.abc import Iterable
from fractions import Fraction
from typing import get_args

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Value, values
from tablehand.core.layouts.setups import Dials, SceneKind, Setup
from tablehand.core.names import find, listed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.riding import takes_turns
from tablehand.games.savage.model.derived.traits import called, skills_of
from tablehand.games.savage.model.scenes import (
    Chase,
    DramaticTask,
    MassBattle,
    QuickEncounter,
    SocialConflict,
)
from tablehand.games.savage.rolls.bennies import heroes
from tablehand.games.savage.scenes import hazards
from tablehand.games.savage.scenes.battles import MOST_TOKENS
from tablehand.games.savage.scenes.chases.starting import PARTY, USUAL_TRACK
from tablehand.games.savage.scenes.fear import unfeared
from tablehand.games.savage.scenes.task_odds import MOST_ROLLS, task_chance
from tablehand.games.savage.scenes.task_odds import MOST_TOKENS as MOST_TASK_TOKENS
from tablehand.games.savage.scenes.tasks import USUAL_TASKS
from tablehand.games.savage.screens.traits import step_in

_FOR_A_PARTY = "A party's"
_OTHER = "Other"
_SELDOM_FOR_A_TASK = ("Fighting", "Shooting", "Notice")
_NO_CREATURE = "none"
_ROLLS_COUNTED_AT_ONCE = 16
"""The chance of a longer task can take seconds, so it waits to be asked for."""


def _standing(play: Play) -> list[Character]:
    """Those in view come first."""
    able = (one for one in play.characters.values() if not (one.dead or one.vehicle))
    return sorted(able, key=lambda one: (one.incapacitated, one.away, one.hidden))


def _leaders(play: Play) -> list[Character]:
    """One for each character or group, the likeliest to speak or to command first."""
    firsts: dict[str, Character] = {}
    for one in _standing(play):
        firsts.setdefault(one.group or one.name, one)
    return sorted(firsts.values(), key=lambda one: (one.incapacitated, one.hidden, not one.wild))


def _npcs(play: Play) -> list[str]:
    return [one.name for one in _leaders(play) if one.npc]


def _who(play: Play, dials: Dials) -> tuple[str, ...]:
    party = [one.name for one in _standing(play) if one.side == "players"]
    return dials.many("who", "Who", values(party), [hero.name for hero in heroes(play)])


def _named(play: Play, names: tuple[str, ...]) -> tuple[str, ...]:
    """No one for all the heroes, so that a saved scene suits any party."""
    return () if set(names) == {hero.name for hero in heroes(play)} else names


def _mod(dials: Dials) -> int | None:
    return dials.number("mod", "Modifier", 0, least=-10, most=10) or None


def _interlude(play: Play, dials: Dials) -> Setup:
    return Setup(line("interlude", *_named(play, _who(play, dials))))


def _task(play: Play, dials: Dials) -> Setup:
    title = dials.text("title", "Called", "The task")
    names = _who(play, dials)
    tokens, rounds = _task_size(dials, len(names))
    skill = dials.one("skill", "With", values(_task_skills(play, names)))
    start = line("task", title, *_named(play, names), tokens=tokens, rounds=rounds, skill=skill)
    chance, remark = _task_odds(play, dials, names, skill, tokens=tokens, rounds=rounds)
    return Setup(start, title, chance, remark)


def _task_size(dials: Dials, workers: int) -> tuple[int, int]:
    """Its tokens and its rounds."""
    usual = [Value(name, detail=f"{n} in {rounds}") for name, (n, rounds) in USUAL_TASKS.items()]
    party = [Value(_FOR_A_PARTY, detail="a token a hero a round")] if workers > 1 else []
    size = dials.one("size", "Tokens and rounds", [*party, *usual, Value(_OTHER)])
    if size in USUAL_TASKS:
        return USUAL_TASKS[size]
    tokens = dials.number("tokens", "Tokens", 6, least=1, most=99) if size == _OTHER else None
    rounds = dials.number("rounds", "Rounds", 3, least=1, most=20)
    return tokens or workers * rounds, rounds


def _task_skills(play: Play, names: Iterable[str]) -> list[str]:
    """Those that the workers are best at come first."""
    workers = [play.characters[name] for name in names]
    unusual = [called(play, skill) for skill in _SELDOM_FOR_A_TASK]
    return sorted(
        skills_of(play).attributes,
        key=lambda skill: (skill in unusual, -sum(step_in(play, one, skill) for one in workers)),
    )


def _task_odds(
    play: Play, dials: Dials, names: tuple[str, ...], skill: str, *, tokens: int, rounds: int
) -> tuple[Fraction | None, str]:
    size = f"{tokens} in {rounds}"
    order = play.table.order
    if absent := [name for name in names if play.table.round and name not in order]:
        return None, f"{size}. There is no figure, as {listed(absent)} would have no card."
    rolls = len(names) * rounds
    if rolls > MOST_ROLLS or tokens > MOST_TASK_TOKENS:
        limits = f"{MOST_ROLLS} rolls or {MOST_TASK_TOKENS} tokens"
        return None, f"{size} is too large to work out. There is no figure past {limits}."
    if rolls > _ROLLS_COUNTED_AT_ONCE and not dials.switch("count", "Work out the chance"):
        return None, f"The chance of {size} can take some seconds to work out."
    chance = task_chance(play, names, skill, tokens=tokens, rounds=rounds)
    return chance, f"to win {size}, if each rolls {skill} every round, with no Bennies spent."


def _social(play: Play, dials: Dials) -> Setup:
    title = dials.text("title", "About", "The argument")
    vs = dials.one("vs", "Who must be won over", values(_npcs(play)))
    resist = dials.one("resist", "Resisting with", values(("Spirit", "Smarts")))
    rounds = dials.number("rounds", "Rounds", 3, least=1, most=20)
    return Setup(line("social", title, vs=vs, resist=resist, rounds=rounds), title)


def _quick(play: Play, dials: Dials) -> Setup:
    title = dials.text("title", "Called", "The encounter")
    names = _named(play, _who(play, dials))
    danger = dials.switch("danger", "Dangerous") or None
    return Setup(line("quick", title, *names, danger=danger, mod=_mod(dials)), title)


def _fear(play: Play, dials: Dials) -> Setup:
    names = _named(play, _who(play, dials))
    fresh = [one.name for one in unfeared(play)]
    others = [
        n for n in _npcs(play) if n not in fresh and has(play, play.characters[n], "frightens")
    ]
    causes = [*values(fresh), Value(_NO_CREATURE, "Something else"), *values(others)]
    cause = dials.one("by", "Caused by", causes) if fresh or others else _NO_CREATURE
    nausea = dials.switch("nausea", "Sickening, not terrifying") or None
    by = None if cause == _NO_CREATURE else cause
    return Setup(line("fear", *names, by=by, nausea=nausea, mod=_mod(dials)))


def _capitalized(words: Iterable[str]) -> list[Value]:
    return [Value(word, word.capitalize()) for word in words]


def _hazard(play: Play, dials: Dials) -> Setup:
    kind = dials.one("kind", "Of", _capitalized(get_args(hazards.Kind)))
    options: dict[str, object] = {}
    if kind == "poison":
        options["type"] = dials.one("type", "Poison", _capitalized(get_args(hazards.Poison)))
    elif kind == "fall":
        options["inches"] = dials.number("inches", "Inches", 4, least=2, most=20)
    elif kind == "fire":
        options["size"] = dials.number("size", "d6 of damage", 1, least=1, most=4)
        options["burning"] = dials.switch("burning", "They catch fire") or None
    names = _named(play, _who(play, dials))
    return Setup(line("hazard", kind, *names, mod=_mod(dials), **options), kind.capitalize())


def _chase(play: Play, dials: Dials) -> Setup:
    runners = [one for one in _standing(play) if takes_turns(play, one) and not one.incapacitated]
    parties = {one.group or one.name: one for one in runners}
    present = [party for party, one in parties.items() if not (one.hidden or one.away)]
    names = dials.many("who", "Who", values(parties), present)
    sides = Value("heroes", "The heroes"), Value("foes", "Their foes")
    heroes_lead = dials.one("ahead", "In front", sides) == "heroes"
    lead = dials.number("lead", "By how many cards", 2, least=0, most=USUAL_TRACK - 1)
    increment = dials.number("increment", "Range of a card", 5, least=1, most=100)
    friendly = {name: parties[name].side == "players" for name in names}
    party = {hero.name for hero in heroes(play)}
    if party and party <= friendly.keys() and not find(PARTY, (*parties, *play.characters)):
        friendly = {PARTY: True} | {name: friendly[name] for name in names if name not in party}
    at = [1 + lead * (ours == heroes_lead) for ours in friendly.values()]
    return Setup(line("chase", *friendly, at=at, increment=increment))


def _battle(play: Play, dials: Dials) -> Setup:
    skill = called(play, "Battle")
    leaders = sorted(_leaders(play), key=lambda one: (one.hidden, -step_in(play, one, skill)))
    friends = values(one.name for one in leaders if one.side == "players")
    foes = values(one.name for one in leaders if one.side != "players")
    ours = dials.one("ours", "Our commander", friends)
    our_army = dials.number("our_army", "Our tokens", MOST_TOKENS, least=1, most=MOST_TOKENS)
    theirs = dials.one("theirs", "Their commander", foes)
    their_army = dials.number("their_army", "Their tokens", MOST_TOKENS, least=1, most=MOST_TOKENS)
    return Setup(line("battle", ours, theirs, tokens=(our_army, their_army)))


SCENE_KINDS = (
    SceneKind(DramaticTask.name, "Tokens against the clock", "timer", _task),
    SceneKind(Chase.name, "Along a track of cards", "footprints", _chase),
    SceneKind(SocialConflict.name, "Win someone over", "message-square", _social),
    SceneKind(QuickEncounter.name, "One roll each", "zap", _quick),
    SceneKind("Fear check", "Spirit, or the Fear table", "skull", _fear),
    SceneKind("Hazard", "Cold, fire, poison, a fall", "flame", _hazard),
    SceneKind(MassBattle.name, "Two armies", "shield", _battle),
    SceneKind("Interlude", "A card and a Benny each", "moon", _interlude),
)
