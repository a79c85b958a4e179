"""What a character can do with a tap, and how likely each thing is to be wanted now."""

from collections.abc import Iterator

from tablehand.core.language.line import Line, line
from tablehand.core.layouts.controls import Button, Controls, Section
from tablehand.games.savage.combat import maneuvers
from tablehand.games.savage.combat.attacks import UNARMED, is_melee, wielded
from tablehand.games.savage.model.arms import weapons_of
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import plain_name
from tablehand.games.savage.model.effects import has
from tablehand.games.savage.model.powers import Power
from tablehand.games.savage.model.traits import arcane_skill, called, step_of
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.scenes.healing import why_not_heal
from tablehand.games.savage.spending import Hinder, Spend, why_no_points

_PRESSING = 4
_BEST = 3
_USUAL = 2
_POSSIBLE = 1

_ATTACKS = "Attacks"
_POWERS = "Powers"
_CARE = "First aid"
_TESTS = ("Taunt", "Intimidation", "Athletics")


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    powers = dict(_powers(play, character, target))
    harmful = [button for title, button in powers.items() if character.powers[title].damage]
    others = [button for button in powers.values() if button not in harmful]
    weapons = list(_weapons(play, character, target.name)) if target else []
    claims = tuple(_claims(character))
    return Controls(
        attacks=(*harmful, *weapons) if target else (),
        actions=(
            *_needs(play, character),
            *(() if target else harmful),
            *others,
            *_actions(play, character, target),
        ),
        extras=(Section("Claim a Benny for playing", claims),) if claims else (),
    )


def allies(play: Play, character: Character) -> list[str]:
    return [one.name for one in _present(play, character) if one.side == character.side]


def foes(play: Play, character: Character) -> list[str]:
    return [
        one.name
        for one in _present(play, character)
        if one.side != character.side and not one.incapacitated
    ]


def _present(play: Play, character: Character) -> list[Character]:
    """The others who are in the fight, or with no fight in the scene."""
    order = play.table.order
    return [
        one
        for name, one in play.characters.items()
        if (name in order if order else not (one.hidden or one.away))
        and play.sees(name)
        and not (one.dead or name == character.name)
    ]


def testing_skills(play: Play, character: Character) -> list[str]:
    """The usual ones, the best first."""
    skills = [called(play, skill) for skill in _TESTS]
    return sorted(dict.fromkeys(skills), key=lambda skill: -_steps(play, character, skill))


def _steps(play: Play, character: Character, trait: str) -> int:
    step = step_of(play, character, trait)
    return -1 if step is None else step


def _weapons(play: Play, character: Character, target: str) -> Iterator[Button]:
    name = character.name
    caster = bool(character.powers and arcane_skill(play, character))
    for place, title in enumerate(weapons_of(play, character) or [UNARMED]):
        weapon = wielded(play, character, title)[1]
        melee = is_melee(play, weapon)
        band = character.remembered.get(f"range to {target}") if weapon.range else None
        plain = line("attack", name, target, weapon=title, band=band, engage=melee or None)
        label = title[:1].upper() + title[1:]
        first = _USUAL if caster else _BEST
        yield _attack(label, plain, _POSSIBLE if place else first)
        if weapon.rof > 1:
            burst = plain.having({"rof": str(weapon.rof)})
            yield _attack(f"{label}, {weapon.rof} shots", burst, _POSSIBLE)
        if not melee or weapon.limited:
            continue
        if has(play, character, "frenzy_dice"):
            yield _attack(f"Frenzy: {title}", plain.having({"frenzy": "yes"}), _POSSIBLE)
        if has(play, character, "sweep"):
            near = [foe for foe in foes(play, character) if foe in character.threatens]
            swept = dict.fromkeys((target, *near))
            sweep = line("attack", name, *swept, weapon=title, sweep=True, engage=True)
            yield _attack(f"Sweep: {title}", sweep, _POSSIBLE)


def _attack(label: str, sent: Line, likely: int) -> Button:
    return Button(label, sent, likely=likely, kind=_ATTACKS)


def _powers(
    play: Play, character: Character, target: Character | None
) -> Iterator[tuple[str, Button]]:
    for title, power in character.powers.items() if arcane_skill(play, character) else ():
        whom = _aimed_at(character, power, target)
        trait = called(play, "Fighting") if power.shifts else None
        cast = line("cast", character.name, title, target=whom, trait=trait)
        likely = _BEST if power.damage and whom else _USUAL if power.shifts and whom else _POSSIBLE
        yield title, Button(title, cast, ask=whom is None, likely=likely, kind=_POWERS)


def _aimed_at(caster: Character, power: Power, target: Character | None) -> str | None:
    """None if the sheet cannot tell, so that the card must ask."""
    if power.damage or power.shifts == "down":
        return target.name if target else None
    return caster.name if power.shifts or power.rounds else None


def _needs(play: Play, character: Character) -> Iterator[Button]:
    """What their condition calls for, whether or not they can take an action."""
    name = character.name
    if Spend.offered(play, character):
        if character.shaken:
            yield Button("End Shaken", line("spend", name, "unshake"), likely=_PRESSING)
        if not why_no_points(play, character):
            yield Button("Regain 5 Power Points", line("spend", name, "pp"), kind=_POWERS)
        if name in play.table.order and character.wild and not play.table.passed:
            yield Button("New card", line("spend", name, "card"), "1 Benny")
    if character.holding:
        yield Button("Interrupt", line("interrupt", name), "act now", likely=_PRESSING)
        if (turn := play.table.turn) and play.sees(turn):
            race = line("interrupt", name, vs=turn)
            yield Button(f"Beat {turn} to it", race, "Athletics", likely=_PRESSING)
    if character.lowered:
        yield Button("Shrug off Lower Trait", line("shrug", name), "Spirit", likely=_USUAL)
    for title, weapon in character.weapons.items():
        if weapon.ammo != weapon.shots:
            likely = 0 if weapon.ammo else _PRESSING
            yield Button(f"Reload {title}", line("reload", name, title), likely=likely)
    for title in dict.fromkeys(power.power for power in character.active):
        yield Button(f"Maintain {title}", line("maintain", name, title), kind=_POWERS)
        yield Button(f"Dismiss {title}", line("dismiss", name, title), kind=_POWERS)
    if Hinder.offered(play, character):
        yield Button("Hinder with an Aspect", line("hinder", name), "−2", ask=True)


def _actions(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    if hindered_by(character):
        return
    if character.held and not character.struggled:
        yield Button("Break free", line("escape", name), likely=_PRESSING)
    if character.hardness is not None:
        weapon = wielded(play, character, None)[0]
        yield Button("Cut free", line("escape", name, weapon=weapon), weapon, likely=_PRESSING)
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
    if friends := allies(play, character):
        yield Button("Support", line("support", name, friends[0]), ask=True)
    if any(map(play.sees, character.threatens)):
        yield Button("Withdraw", line("withdraw", name))


def _tending(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    trained = called(play, "Healing") in character.traits
    for other, one in play.characters.items():
        if one.side != character.side or one.dead or not play.sees(other):
            continue
        if one.bleeding:
            stabilize = line("stabilize", name, other)
            yield Button(f"Stabilize {other}", stabilize, likely=_PRESSING, kind=_CARE)
        if one.wounds and not (play.table.round or why_not_heal(play, name, one)):
            likely = _BEST if trained else 0
            yield Button(f"Heal {other}", line("heal", name, other), likely=likely, kind=_CARE)


def _claims(character: Character) -> Iterator[Button]:
    for hindrance in map(plain_name, character.hindrances if character.hero else ()):
        yield Button(hindrance, line("claim", character.name, why=hindrance))
