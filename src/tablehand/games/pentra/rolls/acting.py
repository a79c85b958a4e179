"""What may be added to any check, whether a verb or an answer makes it."""

from typing import Annotated

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Switch, Text, Who
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import weapon_names
from tablehand.games.pentra.rolls.odds import CheckOdds


class _Sources(Number, frozen=True):
    """A count, or `yes` for one."""

    def read(self, text: str, key: str) -> int:
        return int(Switch().read(text, key)) if text.isalpha() else super().read(text, key)


_Mod = Annotated[int, About("Added to the total.", "Modifier", toggle=True)]
_Adv = Annotated[int, _Sources(0), About("Sources of an added d6.", "Advantage", toggle=True)]
_Dis = Annotated[int, _Sources(0), About("Sources of a d6 taken off.", "Disadvantage", toggle=True)]
_Edge = Annotated[bool, About("Spend 2 Edge for Advantage.", "Spend Edge", toggle=True, quick=True)]
_Support = Annotated[Who | None, About("An ally who spends 1 Edge to add a d6.", toggle=True)]
TargetNumber = Annotated[int | None, Number(1), About("For this check only.", "Target number")]
WeaponName = Annotated[str | None, Text(weapon_names), About("Their first, unless named.")]

CHECK_OPTIONS = ("mod", "tn", "adv", "dis", "edge", "support")


class Choice(Struct, frozen=True):
    mod: _Mod = 0
    tn: TargetNumber = None
    adv: _Adv = 0
    dis: _Dis = 0
    edge: _Edge = False
    support: _Support = None
    target: Annotated[Who | None, About("Whom the last attack is against.")] = None
    weapon: WeaponName = None


class Personal(Verb[Play], frozen=True):
    """A verb whose first word is the character who does it."""

    by = "actor"

    actor: Who

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return character is not None and cls.offered_to(play, character)

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return not character.dead


class Checking(Personal, frozen=True, kw_only=True):
    """A verb that makes a skill check."""

    rolls = True

    edge: _Edge = False
    adv: _Adv = 0
    dis: _Dis = 0
    support: _Support = None
    mod: _Mod = 0

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return character.up

    def begin(self, play: Play) -> Character:
        play.act(self.actor)
        character = play.characters[self.actor]
        if not character.up:
            play.forbid(f"{self.actor} is {character.state}, and cannot make a check.")
        return character

    def forecast(self, play: Play) -> Forecast:
        return CheckOdds((self.actor,))


Options = Checking | Choice
