"""The numbers that an effect or a worn item can change in Savage Worlds."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number
from tablehand.core.rules.belongings import SetItem
from tablehand.core.rules.effects import Amount, SetEffect
from tablehand.games.savage.model.character import Play

_Damage = Annotated[Amount, About("Added to their damage.")]
_Parry = Annotated[Amount, About("Added to Parry.")]
_Toughness = Annotated[Amount, About("Added to Toughness.")]
_Armor = Annotated[Amount, About("Added to armor, which AP pierces.")]
_Pace = Annotated[Amount, About("Added to Pace.")]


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
