"""The number that an effect or a worn item can change in Pentra."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.rules.belongings import SetItem
from tablehand.core.rules.effects import Amount, SetEffect
from tablehand.games.pentra.model.content import Play

_Evasion = Annotated[Amount, About("Added to Evasion.")]


class EffectVerb(SetEffect[Play], frozen=True, kw_only=True):
    """Give a condition, bonus or reminder. The same title replaces it."""

    evasion: _Evasion = None


class ItemVerb(SetItem[Play], frozen=True, kw_only=True):
    """Add a belonging, or change the keys given of one that is held."""

    evasion: _Evasion = None
