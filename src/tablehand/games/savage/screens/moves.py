"""What a character can do with a tap, and how likely each thing is to be wanted now."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Controls, Section
from tablehand.core.model.facts import Audience
from tablehand.games.savage.aspect_verbs import Hinder
from tablehand.games.savage.combat import maneuvers
from tablehand.games.savage.combat.attacking.wielding import is_melee, wielded
from tablehand.games.savage.combat.bodily.running import Run
from tablehand.games.savage.combat.bodily.swarms import Split
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived.effects import Occasion, has
from tablehand.games.savage.model.derived.traits import called, running_of
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.scenes.healing import why_not_heal
from tablehand.games.savage.screens import edges, spells, striking
from tablehand.games.savage.screens.aiming import BEST, PRESSING, USUAL, allies, foes
from tablehand.games.savage.screens.declared import as_declared
from tablehand.games.savage.screens.traits import best_first
from tablehand.games.savage.spending import has_benny, why_no_points

_CARE = "First aid"
_TESTS = ("Taunt", "Intimidation", "Athletics")


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    if character.vehicle and not character.weapons:
        return Controls()
    castings = list(spells.castings(play, character, target))
    harmful = [button for power, button in castings if power.damage]
    others = [button for power, button in castings if not power.damage]
    caster = any(button.likely for button in harmful)
    weapons = list(striking.attacks(play, character, target.name, caster=caster)) if target else []
    claims = tuple(_claims(character))
    actions = (
        *_needs(play, character),
        *(() if target else harmful),
        *others,
        *_actions(play, character, target),
        *edges.moves(play, character, target),
    )
    return Controls(
        attacks=as_declared(play, character, (*harmful, *weapons) if target else ()),
        actions=as_declared(play, character, actions),
        extras=(Section("Claim a Benny for playing", claims),) if claims else (),
    )


def testing_skills(play: Play, character: Character) -> list[str]:
    """The usual ones, the best first."""
    feints = has(play, character, "feints", Occasion(kind="test", trait=called(play, "Fighting")))
    return best_first(play, character, (*_TESTS, "Fighting") if feints else _TESTS)


def _needs(play: Play, character: Character) -> Iterator[Button]:
    """What their condition calls for, whether or not they can take an action."""
    name = character.name
    if character.shaken and not play.table.round:
        recover = line("set", name, shaken=False)
        yield Button("Take a moment", recover, "ends Shaken, outside a fight", likely=PRESSING)
    if has_benny(play, character) and not character.dead:
        if character.shaken and play.table.round:
            yield Button("End Shaken", line("spend", name, "unshake"), likely=PRESSING)
        if not why_no_points(play, character):
            yield Button("Regain 5 Power Points", line("spend", name, "pp"), kind=spells.POWERS)
        if name in play.table.order and character.wild and not play.table.passed:
            yield Button("New card", line("spend", name, "card"), "1 Benny")
    if character.holding:
        yield Button("Interrupt", line("interrupt", name), "act now", likely=PRESSING)
        if (turn := play.table.turn) and turn in foes(play, character):
            race = line("interrupt", name, vs=turn)
            yield Button(f"Beat {turn} to it", race, "Athletics", likely=PRESSING)
    for title, weapon in character.weapons.items():
        if weapon.ammo != weapon.shots:
            likely = 0 if weapon.ammo else PRESSING
            yield Button(f"Reload {title}", line("reload", name, title), likely=likely)
    yield from spells.upkeep(play, character)
    if character.prone and not (character.incapacitated or character.stunned):
        yield Button("Stand up", line("set", name, prone=False), '2" of Pace', likely=USUAL)
    if play.clearance is Audience.GM and Split.offered(play, character):
        yield Button(Split.title, line("split", name), likely=PRESSING)
    if Hinder.offered(play, character):
        yield Button("Hinder with an Aspect", line("hinder", name), "−2", ask=True)


def _actions(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    if hindered_by(character):
        return
    if character.held and not character.struggled:
        yield Button(
            "Break free", line("escape", name, tn=character.held_at or None), likely=PRESSING
        )
    if character.hardness is not None:
        weapon = wielded(play, character, None)[0]
        yield Button("Cut free", line("escape", name, weapon=weapon), weapon, likely=PRESSING)
    if character.held == "bound":
        return
    yield from _tending(play, character)
    title, first = wielded(play, character, None)
    if target and is_melee(play, first):
        wild = line("attack", name, target.name, weapon=title, wild=True, engage=True)
        yield Button("Wild Attack", wild, ask=True)
    for verb in maneuvers.Defend, maneuvers.Aim, maneuvers.Hold:
        if verb.offered(play, character):
            yield Button(verb.title, line(verb.verb, name))
    if target:
        skill = testing_skills(play, character)[0]
        yield Button("Test", line("test", name, target.name, skill), ask=True)
    yield from striking.wrestling(play, character, target)
    if play.table.round and not play.table.chase and Run.offered(play, character):
        yield Button("Run", line("run", name), f"Pace + {running_of(play, character)}")
    if friends := allies(play, character):
        skills = [trait for trait in character.traits if trait not in ATTRIBUTES]
        best = best_first(play, character, skills or ATTRIBUTES)[0]
        yield Button("Support", line("support", name, friends[0], best), ask=True)
    if any(map(play.sees, character.threatens)):
        yield Button("Withdraw", line("withdraw", name, provoke=True), "foes may strike")


def _tending(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    trained = called(play, "Healing") in character.traits
    for other, one in play.characters.items():
        if one.side != character.side or one.dead or not play.sees(other):
            continue
        if one.bleeding:
            stabilize = line("stabilize", name, other)
            yield Button(f"Stabilize {other}", stabilize, likely=PRESSING, kind=_CARE)
        if one.wounds and not (play.table.round or why_not_heal(play, name, one)):
            likely = BEST if trained else 0
            yield Button(f"Heal {other}", line("heal", name, other), likely=likely, kind=_CARE)


def _claims(character: Character) -> Iterator[Button]:
    for hindrance in map(plain_name, character.hindrances if character.hero else ()):
        yield Button(hindrance, line("claim", character.name, why=hindrance))
