"""The numbers that an effect or a worn item can change in Savage Worlds."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text
from tablehand.core.rules.belongings import SetItem
from tablehand.core.rules.effects import Amount, SetEffect
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.dice import read_step, sides_of

_Damage = Annotated[Amount, About("Added to their damage.")]
_Parry = Annotated[Amount, About("Added to Parry.")]
_Toughness = Annotated[Amount, About("Added to Toughness.")]
_Armor = Annotated[Amount, About("Added to armor, which AP pierces.")]
_Pace = Annotated[Amount, About("Added to Pace.")]


class _Sides(Text, frozen=True):
    """A die, kept as its number of sides. 0 is none."""

    def read(self, text: str, key: str) -> Any:
        typed = text.strip()
        if typed == "0":
            return 0
        return sides_of(read_step(f"d{typed}" if typed.isdigit() else typed, key))


class EffectVerb(SetEffect[Play], frozen=True, kw_only=True):
    """Give a condition, bonus or reminder. The same title replaces it."""

    damage: _Damage = None
    parry: _Parry = None
    toughness: _Toughness = None
    armor: _Armor = None
    pace: _Pace = None


class ItemVerb(SetItem[Play], frozen=True, kw_only=True):
    """Add a belonging, or change the keys given of one that is held."""

    damage: _Damage = None
    parry: _Parry = None
    toughness: _Toughness = None
    armor: _Armor = None
    pace: _Pace = None
    cover: Annotated[Amount, Number(0, 99), About("A shield's, against ranged attacks.")] = None
    min_str: Annotated[
        int | None, _Sides(), About("To wear it without penalty, such as d8.", "Least Strength")
    ] = None
    ballistic: Annotated[Amount, Number(0, 99), About("Taken off damage of the type bullet.")] = (
        None
    )
