"""Putting weapons and powers on a sheet."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import field
from msgspec.structs import asdict, replace

from tablehand.core.language.fields import About
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Number, OneOf, Text, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, look_up, nearest
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import AMMO_USED
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import WeaponKind
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.model.dice import (
    D12,
    DamageText,
    TraitDie,
    die_text,
    read_damage,
    read_range,
    read_step,
    starts_with_attribute,
)
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.powers.knowing import for_sheet, power_names, source_of
from tablehand.games.savage.rolls.acting import Trait

DICE = tuple(map(die_text, range(D12 + 1)))

_ADDED = Number(-99, 99)
_LIMITS = {
    "hands": Number(1, 2),
    "ap": Number(0, 999),
    "rof": Number(1, len(AMMO_USED)),
    "parry": _ADDED,
    "bonus": _ADDED,
    "reach": Number(0, 99),
}
_Damage = Annotated[
    str | None,
    DamageText(lambda play, character: ("Str+d4", "Str+d6", "Str+d8", "2d6", "2d8")),
    About("Such as Str+d8 or 2d6+1."),
]
_Piercing = Annotated[int | None, Number(0, 999), About("Armor that it pierces.", "AP")]
_Remove = Annotated[bool, About("Take it off the sheet.")]


def made_weapon(kind: WeaponKind, skill: str) -> Weapon:
    """A loaded weapon of this kind. Refuses numbers that no weapon can have."""
    for key, number in _LIMITS.items():
        number.read(str(getattr(kind, key)), key)
    shots = None if kind.shots is None else Number(1).read(str(kind.shots), "shots")
    bands = read_range(kind.range) if kind.range else ()
    least_strength = read_step(kind.min_str, "min_str") if kind.min_str else 0
    damage = str(read_damage(kind.damage))
    return Weapon(
        damage,
        skill,
        kind.hands,
        limited=kind.limited,
        ap=kind.ap,
        range=bands,
        rof=kind.rof,
        shots=shots,
        ammo=shots,
        min_str=least_strength,
        parry=kind.parry,
        bonus=kind.bonus,
        reach=kind.reach,
        raise_sides=int(OneOf(DICE).read(kind.raise_die, "raise").removeprefix("d")),
        type=kind.type,
        heavy=kind.heavy,
        shotgun=kind.shotgun,
        blast=kind.blast,
    )


def show_weapon(weapon: Weapon) -> dict[str, Any]:
    reach = "/".join(map(str, weapon.range))
    least = weapon.min_str
    keys = asdict(weapon)
    keys["raise"] = f"d{keys.pop('raise_sides')}"
    return keys | {
        "range": reach or None,
        "min_str": die_text(least) if least else None,
        "type": weapon.type or None,
    }


def show_power(power: Power) -> dict[str, Any]:
    always = {key: getattr(power, key) for key in ("cost", "damage", "ap", "rounds", "shifts")}
    return always | {key: value for key in ("skill", "type") if (value := getattr(power, key))}


def outfit(character: Character) -> Iterator[Line]:
    plain = show_weapon(Weapon("", ""))
    for name, weapon in character.weapons.items():
        keys = {key: value for key, value in show_weapon(weapon).items() if value != plain[key]}
        if weapon.ammo == weapon.shots:
            keys.pop("ammo", None)
        yield line("weapon", character.name, name, **keys)
    for name, power in character.powers.items():
        lasts = {"ap": power.ap or None, "rounds": power.rounds or None}
        own = {"skill": power.skill or None, "type": power.type or None}
        yield line(
            "power", character.name, name, cost=power.cost, damage=power.damage, **lasts, **own
        )


def _weapons(play: Play, character: Character | None) -> list[str]:
    return list(dict.fromkeys((*(character.weapons if character else ()), *play.content.weapons)))


class _Equip(Verb[Play], frozen=True):
    by = "actor"

    names: Whom

    def given(self, *keys: str) -> dict[str, Any]:
        return {key: value for key in keys if (value := getattr(self, key)) is not None}

    def put(self, play: Play, name: str, field: str, typed: str, item: object) -> None:
        """Put an item on the sheet, or take it off if `item` is None."""
        items = dict(getattr(play.characters[name], field))
        if item is None:
            title = look_up(field.removesuffix("s"), typed, items)
            del items[title]
        else:
            items[title := find(typed, items) or typed] = item
        play.change(name, **{field: items})
        if name == self.names[-1]:
            who = (self.names[1:] and play.characters[name].group) or name
            play.tell_numbers(f"{who} {'loses' if item is None else 'has'} {title}.", *self.names)


class AddWeapon(_Equip, frozen=True):
    """Add or replace a weapon. One from a pack needs only its name. Fighting makes it melee."""

    verb = "weapon"
    title = "Add a weapon"
    words = ("names", "weapon")

    weapon: Annotated[str, Text(_weapons)]
    damage: _Damage = None
    skill: Annotated[Trait | None, About("Fighting, unless it is ranged.")] = None
    hands: Annotated[int | None, Number(1, 2), About("With two, Sweep has no penalty.")] = None
    ap: _Piercing = None
    range: Annotated[str | None, About("Short/medium/long, such as 12/24/48.")] = None
    rof: Annotated[
        int | None, Number(1, len(AMMO_USED)), About("Most dice fired.", "Rate of fire")
    ] = None
    shots: Annotated[int | None, Number(1), About("How many it holds.")] = None
    ammo: Annotated[int | None, Number(0), About("Shots left, if it is not full.")] = None
    min_str: Annotated[str | None, TraitDie(DICE), About("To use it well.", "Least Strength")] = (
        None
    )
    limited: Annotated[bool | None, About("Attacking with it is a limited action.")] = None
    parry: Annotated[int | None, _ADDED, About("Added to Parry while it is in hand.")] = None
    bonus: Annotated[int | None, _ADDED, About("Added to the attack roll.")] = None
    reach: Annotated[int | None, _LIMITS["reach"], About("In inches. Shown only.")] = None
    raise_die: Annotated[str | None, OneOf(DICE), About("In place of a d6.", "Raise die")] = field(
        default=None, name="raise"
    )
    type: Annotated[str | None, About("Of its damage, such as fire.")] = None
    heavy: Annotated[bool | None, About("It can harm Heavy Armor.", "Heavy Weapon")] = None
    shotgun: Annotated[bool | None, About("+2 to hit, and a die less at each range.")] = None
    blast: Annotated[bool | None, About("It strikes an area, and can be evaded.")] = None
    remove: _Remove = False

    def resolve(self, play: Play) -> None:
        known = find(self.weapon, play.content.weapons)
        for name in dict.fromkeys(self.names):
            weapon = None if self.remove else self._made(play, name, known)
            self.put(play, name, field="weapons", typed=known or self.weapon, item=weapon)

    def _made(self, play: Play, name: str, known: str | None) -> Weapon:
        given = self.given(*WeaponKind.__struct_fields__)
        if not (known or self.damage):
            raise Refusal("syntax", f"{self.weapon} needs its damage. Add one, as damage=Str+d6.")
        kind = replace(play.content.weapons[known], **given) if known else WeaponKind(**given)
        if kind.range and not (known or self.skill or starts_with_attribute(kind.damage)):
            kind = replace(kind, skill="Shooting")
        weapon = made_weapon(kind, trait_named(play, play.characters[name], kind.skill))
        if self.ammo is None:
            return weapon
        if weapon.shots is None or self.ammo > weapon.shots:
            raise Refusal("bad_value", "ammo= cannot be more than shots=. Give both.")
        return replace(weapon, ammo=self.ammo)


class AddPower(_Equip, frozen=True):
    """Record a power. One that the table knows needs only its name."""

    verb = "power"
    title = "Add a power"
    words = ("names", "power")

    power: Annotated[str, Text(power_names)]
    cost: Annotated[int | None, Number(0), About("In Power Points.")] = None
    damage: _Damage = None
    ap: _Piercing = None
    rounds: Annotated[int | None, Number(0), About("How long it lasts.")] = None
    skill: Annotated[Trait | None, About("In place of their arcane skill.")] = None
    type: Annotated[str | None, About("Of its damage, such as fire.")] = None
    remove: _Remove = False

    def resolve(self, play: Play) -> None:
        source = source_of(play, self.power)
        if not (source or self.remove) and self.cost is None:
            near = nearest(self.power, play.content.powers)
            advice = f' Or did you mean "{near}"?' if near else ""
            message = f"{self.power} needs its cost. Add one, as cost=2.{advice}"
            raise Refusal("syntax", message, nearest=near)
        usual = for_sheet(play.content.powers[source]) if source else Power(cost=0)
        title = find(self.power, play.content.powers) or self.power
        for name in dict.fromkeys(self.names):
            power = replace(usual, **self.given("cost", "damage", "ap", "rounds", "type"))
            if self.skill:
                power = replace(power, skill=trait_named(play, play.characters[name], self.skill))
            self.put(play, name, field="powers", typed=title, item=None if self.remove else power)
