"""What a character can do with a tap."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Choices, Controls, Section
from tablehand.core.names import counted, listed
from tablehand.games.savage.combat import maneuvers
from tablehand.games.savage.combat.attacks import UNARMED, is_melee, wielded
from tablehand.games.savage.combat.situations import BANDS
from tablehand.games.savage.model.arms import weapons_of
from tablehand.games.savage.model.character import Character, Play, Weapon
from tablehand.games.savage.model.content import plain_name
from tablehand.games.savage.model.dice import D12, die_text, sides_of
from tablehand.games.savage.model.effects import has
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.model.traits import (
    arcane_skill,
    called,
    not_automated,
    skills_of,
    step_of,
)
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.rolls.support import why_not_follow
from tablehand.games.savage.scenes.healing import why_not_heal
from tablehand.games.savage.sheet import advancement, creation
from tablehand.games.savage.spending import Hinder, Spend, why_no_points


def rolls(play: Play, character: Character) -> tuple[Section, ...]:
    trained = sorted((character.traits | character.boosted).keys() - set(ATTRIBUTES))
    unskilled = [skill for skill in skills_of(play).attributes if skill not in trained]
    sections = [
        Section(title, tuple(_trait(play, character, trait) for trait in traits), folded=folded)
        for title, traits, folded in (
            ("Attributes", ATTRIBUTES, False),
            ("Skills", trained, False),
            ("Unskilled", unskilled, True),
        )
    ]
    if notes := [
        plain_name(edge) for edge in not_automated(play, character) if edge in character.edges
    ]:
        by_hand = line("roll", character.name)
        buttons = tuple(
            Button(edge, by_hand, "add its modifier by hand", ask=True) for edge in notes
        )
        sections.append(Section("Edges that are not automated", buttons, folded=True))
    return tuple(section for section in sections if section.buttons)


def controls(play: Play, character: Character, target: Character | None) -> Controls:
    attacks = tuple(_attacks(play, character, target.name)) if target else ()
    actions = (*_needs(play, character), *_actions(play, character, target), *_claims(character))
    return Controls(attacks, actions, _range(character, target))


def _range(character: Character, target: Character | None) -> tuple[Choices, ...]:
    if not (target and any(weapon.range for weapon in character.weapons.values())):
        return ()
    last = character.remembered.get(f"range to {target.name}", BANDS[0])
    return (Choices("Range", "band", tuple((band, band.capitalize()) for band in BANDS), last),)


def _trait(play: Play, character: Character, trait: str) -> Button:
    name = character.name
    step = step_of(play, character, trait)
    detail = "d4−2" if step is None else die_text(step)
    sides = sides_of(step or 0)
    own = Button(trait, line("roll", name, trait), detail, sides)
    leader = play.table.failed
    if not (leader and play.rules.following_support and character.hero) or play.table.round:
        return own
    lead = play.characters[leader].last_roll
    if not (lead and lead.trait == trait and play.sees(leader)) or why_not_follow(
        play, name, leader
    ):
        return own
    separate = Button("Separate attempt", own.line, detail, sides)
    following = line("roll", name, trait, after=leader)
    return Button(trait, following, f"{detail} · Support for {leader}", sides, alternative=separate)


def _attacks(play: Play, character: Character, target: str) -> Iterator[Button]:
    name = character.name
    titles = list(weapons_of(play, character)) or [UNARMED]
    # The weapon last used comes first.
    titles.sort(key=lambda title: title != character.remembered.get("weapon"))
    for title in titles:
        weapon = wielded(play, character, title)[1]
        melee = is_melee(play, weapon)
        sides = sides_of(step_of(play, character, weapon.skill) or 0)
        plain = line("attack", name, target, weapon=title, engage=melee or None)
        label = title[:1].upper() + title[1:]
        detail = _weapon_detail(weapon)
        yield Button(label, plain, detail, sides)
        if weapon.rof > 1:
            burst = plain.having({"rof": str(weapon.rof)})
            yield Button(f"{label}, {weapon.rof} shots", burst, detail, sides)
        if melee and not (weapon.limited or name in play.table.limited):
            if has(play, character, "frenzy_dice"):
                yield Button(f"Frenzy: {title}", plain.having({"frenzy": "yes"}), detail, sides)
            if has(play, character, "sweep"):
                foes = dict.fromkeys((target, *_foes_next_to(play, character)))
                sweep = line("attack", name, *foes, weapon=title, sweep=True, engage=True)
                yield Button(f"Sweep: {title}", sweep, listed(foes), sides)
    skill = arcane_skill(play, character)
    for title, power in character.powers.items():
        if skill and power.damage and power.cost <= character.pp:
            detail = f"{power.damage} · {power.cost} PP"
            sides = sides_of(step_of(play, character, skill) or 0)
            yield Button(title, line("cast", name, title, target=target), detail, sides)


def _weapon_detail(weapon: Weapon) -> str:
    piercing = f" · AP {weapon.ap}" if weapon.ap else ""
    ammo = "" if weapon.ammo is None else f" · {counted(weapon.ammo, 'shot')}"
    return weapon.damage + piercing + ammo


def _foes_next_to(play: Play, character: Character) -> Iterator[str]:
    for name in filter(play.sees, character.threatens):
        other = play.characters[name]
        if other.side != character.side and not other.incapacitated:
            yield name


def _needs(play: Play, character: Character) -> Iterator[Button]:
    """What their condition calls for, whether or not they can take an action."""
    name = character.name
    if Spend.offered(play, character):
        if character.shaken:
            yield Button("End Shaken", line("spend", name, "unshake"), "a Benny")
        if not why_no_points(play, character):
            yield Button("Regain 5 Power Points", line("spend", name, "pp"), "a Benny")
        if name in play.table.order and character.wild and not play.table.passed:
            yield Button("Draw a new card", line("spend", name, "card"), "a Benny")
    if character.holding:
        yield Button("Interrupt", line("interrupt", name), "act now")
        if (turn := play.table.turn) and play.sees(turn):
            yield Button(f"Beat {turn} to it", line("interrupt", name, vs=turn), "Athletics")
    if character.lowered:
        yield Button("Shrug off Lower Trait", line("shrug", name), "Spirit")
    for title, weapon in character.weapons.items():
        if weapon.ammo != weapon.shots:
            yield Button(f"Reload {title}", line("reload", name, title))
    for title in dict.fromkeys(power.power for power in character.active):
        yield Button(f"Maintain {title}", line("maintain", name, title), "1 PP")
        yield Button(f"Dismiss {title}", line("dismiss", name, title))
    if Hinder.offered(play, character):
        yield Button("Hinder with an Aspect", line("hinder", name), "−2", ask=True)


def _actions(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    if hindered_by(character):
        return
    if character.held and not character.struggled:
        force = Button("By Strength", line("escape", name, "Strength"), "−2")
        yield Button("Escape", line("escape", name), "Athletics", alternative=force)
    if character.hardness is not None:
        weapon = wielded(play, character, None)[0]
        yield Button("Cut free", line("escape", name, weapon=weapon), weapon)
    if character.held == "bound":
        return
    yield from _tending(play, character)
    for title, power in character.powers.items() if arcane_skill(play, character) else ():
        cast = line("cast", name, title)
        if power.shifts:
            # The likeliest choices, for the form to start from.
            whom = target.name if target and power.shifts == "down" else name
            cast = cast.having({"target": whom, "trait": called(play, "Fighting")})
        aimed = bool(power.shifts or power.damage)
        yield Button(f"Cast {title}", cast, f"{power.cost} PP", ask=aimed)
    for verb, detail in (maneuvers.Defend, "+4 Parry"), (maneuvers.Aim, ""), (maneuvers.Hold, ""):
        if verb.offered(play, character):
            yield Button(verb.title, line(verb.verb, name), detail)
    yield Button("Support", line("support", name), ask=True)
    if target:
        yield Button("Test", line("test", name, target.name), target.name, ask=True)


def _tending(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    skill = called(play, "Healing")
    for other, one in play.characters.items():
        if one.side != character.side or one.dead or not play.sees(other):
            continue
        if one.bleeding:
            yield Button(f"Stabilize {other}", line("stabilize", name, other), skill)
        if one.wounds and not (play.table.round or why_not_heal(play, name, one)):
            yield Button(f"Heal {other}", line("heal", name, other), skill)


def _claims(character: Character) -> Iterator[Button]:
    for hindrance in map(plain_name, character.hindrances if character.hero else ()):
        yield Button(hindrance, line("claim", character.name, why=hindrance), "claim a Benny")


def advances(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    traits = character.traits
    cost = "an Advance"
    for attribute in () if advancement.raised_attribute(character) else ATTRIBUTES:
        if traits[attribute] < D12:
            label = f"{attribute} to {die_text(traits[attribute] + 1)}"
            yield Button(label, line("advance", name, attribute=attribute), cost)
    for skill, step in traits.items():
        dear = creation.step_cost(play, character, skill, step + 1) == creation.ADVANCE_POINTS
        if dear and step < D12 and skill not in ATTRIBUTES:
            yield Button(
                f"{skill} to {die_text(step + 1)}", line("advance", name, skills=skill), cost
            )
    for hindrance in map(plain_name, character.hindrances):
        yield Button(f"Lessen {hindrance}", line("advance", name, drop=hindrance), cost)
