"""Trait dice as steps (0 is a d4, 4 a d12, 5 a d12+1), and damage expressions."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from tablehand.core.chance.dice import Die
from tablehand.core.language.values import OneOf, Text
from tablehand.core.model.facts import Modifier
from tablehand.core.refusal import Refusal

D12 = 4
RAISE = 4
TARGET_NUMBER = 4
WILD_SIDES = 6
RAISE_SIDES = 6
STRENGTH = 0
IN_DAMAGE = {STRENGTH: "Strength", -1: "Agility", -2: "Smarts", -3: "Spirit", -4: "Vigor"}
"""What stands for each attribute's die among the sides of a damage expression."""

_STANDS_FOR = {
    spelling: sides
    for sides, name in IN_DAMAGE.items()
    for spelling in (name.lower(), name.lower()[:3])
}
_MOST_DICE = 30
_TRAIT_DIE = re.compile(r"1?d(?:(4|6|8|10)|12(?:\+([0-9]{1,2}))?)")
_TERM = re.compile(
    rf"([+-]?)(?:({'|'.join(_STANDS_FOR)})|([0-9]{{0,7}})d([0-9]{{1,7}})|([0-9]{{1,7}}))(?=[+-]|$)"
)


def sides_of(step: int) -> int:
    return 4 + 2 * step if step < D12 else 12


def plus_of(step: int) -> int:
    return step - D12 if step > D12 else 0


def half_of(step: int) -> int:
    return 2 + step if step <= D12 else 6 + (step - D12) // 2


def die_text(step: int) -> str:
    return f"d12+{step - D12}" if step > D12 else f"d{sides_of(step)}"


def step_named(text: str) -> int | None:
    match = _TRAIT_DIE.fullmatch(text.lower().replace(" ", ""))
    if match is None:
        return None
    return int(match[1]) // 2 - 2 if match[1] else D12 + int(match[2] or 0)


def read_step(text: str, key: str) -> int:
    step = step_named(text)
    if step is None:
        raise Refusal("bad_value", f'{key} cannot be "{text}". Use d4, d6, d8, d10, d12 or d12+1.')
    return step


class TraitDie(OneOf, frozen=True):
    """A form lists the usual dice, and a line may give any d12+N."""

    def read(self, text: str, key: str) -> str:
        if text.strip().lower() == "none" and "none" in self.choices:
            return "none"
        return die_text(read_step(text, key))


@cache
def trait_dice(step: int, count: int, wild_sides: int) -> tuple[Die, ...]:
    """With no `wild_sides` there is no Wild Die."""
    wild_die = (Die(wild_sides, explodes=True, label="Wild Die"),) if wild_sides else ()
    return (Die(sides_of(step), explodes=True),) * count + wild_die


class Damage(Struct, frozen=True):
    sides: tuple[int, ...]
    """The sides of each die, from left to right."""
    plus: int

    def __str__(self) -> str:
        runs: list[list[int]] = []
        for sides in self.sides:
            if runs and runs[-1][0] == sides > STRENGTH:
                runs[-1].append(sides)
            else:
                runs.append([sides])
        named = IN_DAMAGE | {STRENGTH: "Str"}
        terms = [named.get(r[0]) or f"{len(r) if r[1:] else ''}d{r[0]}" for r in runs]
        if not terms:
            return str(self.plus)
        return "+".join(terms) + (f"{self.plus:+}" if self.plus else "")


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage:
    tight = "".join(text.lower().replace("−", "-").replace("–", "-").split())
    terms = list(_TERM.finditer(tight))
    wrong = Refusal("bad_value", f'"{text}" is not damage. Type it as Str+d8, 2d6+1 or 9.')
    if not terms or "".join(term[0] for term in terms) != tight:
        raise wrong
    sides: list[int] = []
    plus = 0
    for sign, attribute, count, size, number in (term.groups() for term in terms):
        if number:
            plus += int(sign + number)
        elif sign == "-" or not (attribute or (int(count or 1) and 2 <= int(size) <= 100)):
            raise wrong
        else:
            sides += [int(size or _STANDS_FOR[attribute])] * min(int(count or 1), _MOST_DICE + 1)
    if len(sides) > _MOST_DICE or abs(plus) > 1_000_000:
        raise Refusal(
            "too_large", f"Damage has at most {_MOST_DICE} dice and adds up to 1,000,000."
        )
    return Damage(tuple(sides), plus)


class DamageText(Text, frozen=True):
    def read(self, text: str, key: str) -> str:
        return str(read_damage(text))


@lru_cache(maxsize=1024)
def attributes_in(damage: str) -> tuple[str, ...]:
    return tuple(IN_DAMAGE[sides] for sides in read_damage(damage).sides if sides in IN_DAMAGE)


def starts_with_attribute(damage: str) -> bool:
    return any(sides in IN_DAMAGE for sides in read_damage(damage).sides[:1])


@lru_cache(maxsize=1024)
def damage_dice(
    text: str, steps: tuple[int, ...], *, cap: int = 0, raise_sides: int = 0, explodes: bool = True
) -> tuple[tuple[Die, ...], tuple[Modifier, ...]]:
    """The dice to throw, and what is added to them.

    `steps` are those of the attributes in `text`. No die of the weapon's own is above a `cap`.
    """
    damage = read_damage(text)
    left = iter(steps)
    dice = []
    added = []
    for sides in damage.sides:
        if attribute := IN_DAMAGE.get(sides):
            step = next(left)
            dice.append(Die(sides_of(step), explodes=explodes, label=attribute))
            added.append(Modifier(plus_of(step), f"{attribute} {die_text(step)}"))
        else:
            dice.append(Die(min(sides, cap or sides), explodes=explodes))
    if raise_sides:
        dice.append(Die(raise_sides, explodes=True, label="Raise"))
    added.append(Modifier(damage.plus, "weapon"))
    return tuple(dice), tuple(modifier for modifier in added if modifier.amount)


def read_range(text: str) -> tuple[int, ...]:
    parts = [part.strip() for part in text.split("/")]
    if len(parts) == 3 and all(re.fullmatch("[0-9]{1,6}", part) for part in parts):
        bands = tuple(map(int, parts))
        if 0 < bands[0] <= bands[1] <= bands[2]:
            return bands
    raise Refusal("bad_value", f'range cannot be "{text}". Type short/medium/long: 12/24/48.')
