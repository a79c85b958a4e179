"""A character's row: what changes in a fight."""

from collections.abc import Callable, Iterator
from math import ceil

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Meter, Status
from tablehand.core.model.facts import Audience, Tone
from tablehand.core.names import listed, signed
from tablehand.games.savage.combat.lasting import powers_on
from tablehand.games.savage.model.character import MOST_FATIGUE, Character, Play
from tablehand.games.savage.model.defined.content import plain_name
from tablehand.games.savage.model.defined.pack import RANKS
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.derived.burdens import MOST_LIFTED
from tablehand.games.savage.model.derived.riding import driver_of, handling_of, mount_of
from tablehand.games.savage.scenes.common.harm import in_words
from tablehand.games.savage.scenes.healing import until_recovery
from tablehand.games.savage.scenes.injuries import INJURIES
from tablehand.games.savage.scenes.rest import DAY, HOUR, duration
from tablehand.games.savage.screens.sheets.wording import standing
from tablehand.games.savage.screens.spells import kept_up


def status(play: Play, character: Character) -> Status:
    benny = Button("+ Benny", line("benny", character.name))
    damage = Button("Damage", line("damage", character.name), ask=True)
    return Status(
        tuple(_meters(play, character)),
        (*_conditions(play, character), *_effects(play, character)),
        card=character.card or "",
        gm_buttons=(benny, damage) if character.hero else (damage,),
        epithet=_epithet(character),
        abilities=tuple(map(plain_name, (*character.edges, *character.hindrances))),
    )


def _epithet(character: Character) -> str:
    rank = f"{RANKS[traits.rank_at(character.advances)]} " if character.hero else ""
    return rank + standing(character)


def conditions(character: Character) -> Iterator[Button]:
    name = character.name
    for key in "shaken", "distracted", "vulnerable", "stunned", "prone":
        if not getattr(character, key):
            yield Button(key.capitalize(), line("set", name, **{key: True}))
    if not character.held:
        yield Button("Entangled", line("bind", name))
    if character.held != "bound":
        yield Button("Bound", line("bind", name, bound=True))
    yield Button("Fatigue", line("fatigue", name))


def _meters(play: Play, character: Character) -> Iterator[Meter]:
    if most := traits.max_wounds_of(play, character):
        yield Meter(label="Wounds", value=character.wounds, key="wounds", most=most, look="pips")
    if character.wild or character.bennies:
        yield Meter("Bennies", character.bennies, "bennies", look="coins")
    if play.rules.conviction and (character.hero or character.conviction):
        yield Meter("Conviction", character.conviction, "conviction", look="coins")
    max_pp = traits.max_pp_of(play, character)
    if character.fatigue or (character.wild and not max_pp):
        yield Meter(
            label="Fatigue", value=character.fatigue, key="fatigue", most=MOST_FATIGUE, look="pips"
        )
    if max_pp:
        yield Meter(label="Power Points", value=character.pp, key="pp", most=max_pp, look="bar")
    parry = _worked_out(play, character, "parry", traits.parry_of)
    toughness = _worked_out(play, character, "toughness", traits.toughness_of)
    # A row has room for one number beside a vehicle's Wounds.
    yield from (toughness, parry) if character.vehicle else (parry, toughness)
    if armor := traits.armor_of(play, character):
        yield Meter("Armor", armor, "armor" if armor == character.armor else "")
    if character.vehicle:
        yield Meter("Handling", signed(handling_of(character)))
        yield Meter("Top speed", character.speed, "speed")
    else:
        yield Meter("Pace", traits.pace_of(play, character))


def _worked_out(
    play: Play, character: Character, key: str, number_of: Callable[[Play, Character], int]
) -> Meter:
    """It cannot be overruled here while an effect adds to it, which would then count twice."""
    value = number_of(play, character)
    typed = getattr(character, key) is not None
    as_typed = number_of(play, replace(character, **{key: value})) == value
    return Meter(
        label=key.capitalize() + (" (fixed)" if typed else ""),
        value=value,
        key=key if as_typed else "",
        unfix=line("set", character.name, **{key: "auto"}) if typed else None,
    )


def _conditions(play: Play, character: Character) -> Iterator[Badge]:
    name = character.name
    flags: tuple[tuple[object, str, str, Tone], ...] = (
        (character.dead, "Dead", "dead", "bad"),
        (character.incapacitated and not character.dead, "Incapacitated", "incapacitated", "bad"),
        (character.bleeding, "Bleeding Out", "bleeding", "bad"),
        (character.shaken, "Shaken", "shaken", "bad"),
        (character.stunned, "Stunned", "stunned", "bad"),
        (character.held, (character.held or "").capitalize(), "held", "bad"),
        (character.prone and not character.incapacitated, "Prone", "prone", "bad"),
        (character.defending, "Defending", "defending", "good"),
        (character.aim, "Aiming", "aiming", "good"),
    )
    for holds, label, key, tone in flags:
        if holds:
            yield Badge(label, tone, line("set", name, **{key: False}))
    for key, timer in ("distracted", character.distraction), ("vulnerable", character.exposure):
        if getattr(character, key):
            yield Badge(
                key.capitalize(), "bad", line("set", name, **{key: False}) if timer else None
            )
    if character.npc and character.wounds and not character.incapacitated:
        yield Badge("Wounded")
    if character.holding:
        yield Badge("On Hold", "plain")
    if (mount := mount_of(play, name)) and play.sees(mount.name):
        drives = mount.vehicle and driver_of(play, mount.name) == name
        label = f"{'Driving' if drives else 'On'} {mount.name}"
        yield Badge(label, "plain", line("ride", name, "none"))
    if character.ran:
        yield Badge("Running", "plain")
    if held := list(filter(play.sees, character.grips)):
        yield Badge(f"Holding {listed(held)}", "plain")
    if character.ambush:
        yield Badge("Surprised" if character.ambush == "surprised" else "In ambush", "plain")
    upright = (n for n in character.threatens if not play.characters[n].incapacitated)
    if not character.incapacitated and (near := list(filter(play.sees, upright))):
        yield Badge(f"Next to {listed(near)}", "plain", line("withdraw", name))
    if character.wounds and not (play.table.round or character.dead or character.vehicle):
        wait = until_recovery(play, character)
        if wait > DAY:
            wait = ceil(wait / HOUR) * HOUR
        if wait > 0:
            yield Badge(f"Heals naturally in {duration(wait)}", "plain", None, Audience.NUMBERS)


def _effects(play: Play, character: Character) -> Iterator[Badge]:
    name = character.name
    numbers = Audience.NUMBERS
    if character.support:
        label = f"Support {signed(character.support)}"
        yield Badge(label, "plain", line("set", name, support=0), numbers)
    for trait, bonus in character.lasting.items():
        yield Badge(f"Support {signed(bonus)} for {trait}", "plain", None, numbers)
    for trait, bonus in character.inspired.items():
        yield Badge(f"Inspired: {signed(bonus)} {trait}", "plain", None, numbers)
    if (load := traits.load_of(play, character)) > 1:
        label = "More than they can lift" if load > MOST_LIFTED else "Encumbered"
        yield Badge(label, "bad", None, numbers)
    # A boost that a power gives is named on that power's own badge.
    named = {power.trait for _, power in powers_on(play, name) if power.steps and power.gives}
    for trait in character.boosted:
        if trait not in named:
            yield Badge(f"{trait} boosted", "good", None, numbers)
    for trait in character.lowered:
        yield Badge(f"{trait} lowered", "bad", None, numbers)
    for cause in dict.fromkeys(character.fatigued_by):
        yield Badge(f"Fatigue from {in_words(cause)}", "bad", None, numbers)
    yield from kept_up(play, character)
    for injury in character.injuries:
        yield Badge(INJURIES[injury.name], "bad", None, numbers)
