"""Attacks and wrestling, as moves and on the roll card."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.layouts.controls import Button, Card, Control, values
from tablehand.core.names import counted
from tablehand.games.savage.combat.attacking.planning import occasion_of
from tablehand.games.savage.combat.attacking.ranges import last_band
from tablehand.games.savage.combat.attacking.usage import as_used
from tablehand.games.savage.combat.attacking.volleys import able_members
from tablehand.games.savage.combat.attacking.wielding import (
    is_melee,
    is_throwable,
    wielded,
)
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.bodily.burrowing import Erupt
from tablehand.games.savage.combat.bodily.wrestling import Unhand
from tablehand.games.savage.combat.situations import BANDS
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.derived.arms import is_breath, weapons_of
from tablehand.games.savage.model.derived.effects import Occasion, has, total
from tablehand.games.savage.model.derived.traits import reach_of
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.screens.aiming import BEST, POSSIBLE, USUAL, foes
from tablehand.games.savage.screens.toggling import TOGGLE_KEYS, toggle_controls

ATTACKS = "Attacks"

_MOVES = {
    "sweep": "Sweep",
    "frenzy": "Frenzy",
    "tentacles": "Tentacles",
    "suppress": "Suppressive Fire",
}
"""The options that are moves of their own, and not controls."""


def attacks(play: Play, character: Character, target: str, *, caster: bool) -> Iterator[Button]:
    for place, title in enumerate(weapons_of(play, character) or [UNARMED]):
        likely = POSSIBLE if place else USUAL if caster else BEST
        yield from _with_weapon(play, character, title, target, likely)
    if has(play, character, "stomps"):
        stomp = line("attack", character.name, target, stomp=True)
        yield Button("Stomp", stomp, ask=True, likely=POSSIBLE, kind=ATTACKS)
    if character.group and len(members := able_members(play, character.group)) > 1:
        yield from _as_a_group(play, character, members, target)


def _with_weapon(
    play: Play, character: Character, title: str, target: str, likely: int
) -> Iterator[Button]:
    name = character.name
    weapon = wielded(play, character, title)[1]
    melee = is_melee(play, weapon)
    band = last_band(character, target, weapon)
    swing = line("attack", name, target, weapon=title, engage=True)
    plain = swing if melee else line("attack", name, target, weapon=title, band=band)
    yield Button(_capital(title), plain, ask=weapon.blast, likely=likely, kind=ATTACKS)
    if is_throwable(play, weapon):
        throw = line("attack", name, target, weapon=title, band=band or BANDS[0])
        yield _attack(f"Throw {title}", throw) if melee else _attack(f"In melee: {title}", swing, 0)
    if weapon.blast and weapon.range:
        drift = line("drift", name, title, band=band)
        just_missed = character.remembered.get("adrift") == title
        yield _attack(f"Drift of a missed {title}", drift, POSSIBLE if just_missed else 0)
    if weapon.rof > 1:
        yield _attack(
            f"{_capital(title)}, {weapon.rof} shots", plain.having({"rof": str(weapon.rof)})
        )
        suppress = plain.having({"suppress": "yes"})
        yield Button(f"Suppressive Fire: {title}", suppress, ask=True, kind=ATTACKS)
    if not melee or weapon.limited:
        return
    if has(play, character, "frenzy_dice"):
        yield _attack(f"Frenzy: {title}", plain.having({"frenzy": "yes"}))
    if total(play, character, "tentacles") > character.severed:
        yield _attack(f"Tentacles: {title}", plain.having({"tentacles": "yes"}))
    if has(play, character, "sweep"):
        near = [foe for foe in foes(play, character) if foe in character.threatens]
        swept = dict.fromkeys((target, *near))
        yield _attack(
            f"Sweep: {title}", line("attack", name, *swept, weapon=title, sweep=True, engage=True)
        )


def _as_a_group(
    play: Play, character: Character, members: list[str], target: str
) -> Iterator[Button]:
    """Each stays on a foe whom they are next to, and the rest go for `target`."""
    title, weapon = wielded(play, character, None)
    if weapon.blast:
        return
    standing = foes(play, character)
    melee = is_melee(play, weapon)
    targets = [
        next((foe for foe in play.characters[name].threatens if melee and foe in standing), target)
        for name in members
    ]
    while targets[1:] and targets[-1] == targets[-2]:
        targets.pop()
    sent = line("attack", str(character.group), *targets, engage=melee or None)
    yield Button(f"All {len(members)}: {title}", sent, ask=True, likely=USUAL, kind=ATTACKS)
    if standing[1:]:
        shares = (standing[n * len(standing) // len(members)] for n in range(len(members)))
        spread = line("attack", str(character.group), *shares, engage=melee or None)
        label = f"All {len(members)}, spread out"
        yield Button(label, spread, ask=True, likely=USUAL, kind=ATTACKS)


def _attack(label: str, sent: Line, likely: int = POSSIBLE) -> Button:
    return Button(label, sent, likely=likely, kind=ATTACKS)


def _capital(title: str) -> str:
    return title[:1].upper() + title[1:]


def wrestling(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    for held in filter(play.sees, character.grips):
        yield _attack(f"Crush {held}", line("crush", name, held), BEST)
    if Unhand.offered(play, character):
        yield Button(Unhand.title, line("unhand", name))
    if target is None:
        return
    yield _attack("Grapple", line("grapple", name, target.name), 0)
    yield _attack("Push", line("push", name, target.name), 0)
    if Erupt.offered(play, character):
        yield _attack(Erupt.title, line("erupt", name, target.name))


def attack_card(play: Play, attack: Attack) -> Card:
    members = attack.actors(play)
    attacker = play.characters[members[0]]
    together = attack.actor not in play.characters
    attack = attack.spelled_out()
    name, weapon = as_used(play, attacker, attack)
    melee = is_melee(play, weapon)
    move = next((f"{label}: " for key, label in _MOVES.items() if getattr(attack, key)), "")
    several = bool(move or together or attack.area or weapon.blast or attack.rof > 1)
    controls = [Control("targets", values(foes(play, attacker)), "At", many=several)]
    if weapon.range and not melee:
        controls.append(Control("band", values(BANDS[:-1] if weapon.shotgun else BANDS)))
    occasion = _occasion(play, attacker, attack, name, weapon)
    rate = weapon.rof + total(play, attacker, "rof", occasion)
    if rate > 1 and not (together or attack.suppress):
        controls.append(Control("rof", values(map(str, range(1, rate + 1)))))
    title = "Stomp" if attack.stomp else move + _capital(name)
    return Card(
        title=f"All {len(members)}: {name}" if together else title,
        icon="refresh-cw" if attack.sweep else "sword" if melee else "bow-arrow",
        detail=_detail(weapon, weapon.reach + reach_of(play, attacker) if melee else 0),
        controls=tuple(controls),
        omits=tuple(_omitted(play, attack, attacker, name, weapon)),
    )


def attack_toggles(play: Play, attack: Attack) -> list[Control]:
    attacker = play.characters[attack.actors(play)[0]]
    attack = attack.spelled_out()
    name, weapon = as_used(play, attacker, attack)
    occasion = _occasion(play, attacker, attack, name, weapon)
    return toggle_controls(
        play, attacker, attack, occasion, lambda option: _fits(play, option, attacker, weapon)
    )


def _occasion(
    play: Play, attacker: Character, attack: Attack, name: str, weapon: Weapon
) -> Occasion:
    occasion = occasion_of(play, attacker, attack, name, weapon, melee=is_melee(play, weapon))
    facts = occasion.facts
    facts += ("drop",) if attack.drop else ()
    facts += (attack.light,) if attack.light else ()
    return replace(occasion, other=attack.targets[0], facts=facts)


def _fits(play: Play, option: str, attacker: Character, weapon: Weapon) -> bool:
    """Anyone may type any option. The card offers those that suit what is in hand."""
    match play.content.options[option].group:
        case "Gun":
            return (weapon.shots or 0) > 1 or weapon.rof > 1
        case "Two weapons":
            return (
                sum(is_melee(play, one) and one.hands == 1 for one in attacker.weapons.values()) > 1
            )
        case "Natural":
            return False
    return True


def _detail(weapon: Weapon, reach: int) -> str:
    parts = (
        f"{weapon.damage} {weapon.type}".rstrip(),
        f"AP {weapon.ap}" if weapon.ap else "",
        f"Reach {reach}" if reach else "",
        "" if weapon.ammo is None else counted(weapon.ammo, "shot"),
        "an area that can be evaded" if weapon.blast else "",
    )
    return " · ".join(filter(None, parts))


def _omitted(
    play: Play, attack: Attack, attacker: Character, name: str, weapon: Weapon
) -> Iterator[str]:
    yield from ("weapon", "engage", "distance", "band", "rof", "stomp", *_MOVES, *TOGGLE_KEYS)
    alone = attack.actor in play.characters
    needed = {
        "gangup": is_melee(play, weapon),
        "unstable": not is_melee(play, weapon),
        "nocap": play.rules.mook_cap,
        "slugs": weapon.shotgun or attack.slugs,
        "area": alone and not (weapon.blast or attack.stomp),
        "evade": attack.area and not (weapon.blast or attack.stomp),
        "wild_die": alone and attacker.wild,
        "sever": not play.knows_numbers(attack.targets[0])
        or has(play, play.characters[attack.targets[0]], "tentacles"),
    }
    yield from (key for key, kept in needed.items() if not kept)
    if attack.stomp or is_breath(play, attacker, name):
        yield from ("offhand", "improvised", "disarm", "called", "sever", "skill")
