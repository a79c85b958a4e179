"""Fear checks, nausea and the Fear table."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import field

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who, Whom
from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, listed
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.combat.conditions import distract, expose, shake, stun, tire
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import is_major
from tablehand.games.savage.model.derived.effects import applying, has
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.common.asking import AskedRoll, AskedTable, Demanded, at_modifier
from tablehand.games.savage.scenes.common.harm import DYING, knock_out, rated
from tablehand.games.savage.scenes.common.staging import in_view, taking_part

HESITANT = "Hesitant"
"""The condition that a fright leaves."""

_FRIGHTS = {
    3: "adrenaline",
    6: "distracted",
    9: "vulnerable",
    12: "shaken",
    13: "marked",
    15: "hesitant",
    17: "panicked",
    19: "phobia",
    21: "major_phobia",
    22: "heart",
}
_PHOBIAS = {"phobia": "Phobia", "major_phobia": "Phobia:major"}
_CRITICAL = 2
_HEART = Modifier(-2, "the fright")


class CallFear(Verb[Play], frozen=True):
    """Ask those named, or else every hero, for a Fear check."""

    verb = "fear"
    title = "Fear check"
    words = ("*names",)

    names: Whom = ()
    mod: Annotated[int, About("Added to each roll.", "Modifier")] = 0
    nausea: Annotated[bool, About("It is sickening, not terrifying.")] = False
    source: Annotated[Who | None, About("The creature whose penalty counts.", "Caused by")] = field(
        default=None, name="by"
    )

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None

    def resolve(self, play: Play) -> None:
        names = taking_part(play, self.names)
        dreads = rated(play, play.characters[self.source], "frightens") if self.source else []
        dread = max(map(abs, dreads), default=0)
        seen = in_view(play, names)
        mod = self.mod - dread
        play.tell(f"A Fear check for {listed(seen)}{at_modifier(mod)}.", *seen, story="event")
        for name in names:
            frighten(play, name, mod, nausea=self.nausea)
        if self.source:
            play.change_table(feared=tuple(dict.fromkeys((*play.table.feared, self.source))))


def frighten(play: Play, name: str, mod: int, *, nausea: bool = False) -> None:
    if fearless := applying(play, play.characters[name], "fearless"):
        play.tell_numbers(f"{name} needs no Fear check.", name, rule=fearless[0].reason)
    else:
        play.ask(FearCheck(name, mod, nausea=nausea))


def unfeared(play: Play) -> list[Character]:
    """The frightening creatures in view or in the fight that no one has made a check for."""
    feared = {play.characters[name].group or name for name in play.table.feared}
    creatures = {
        one.group or one.name: one
        for one in reversed([*play.characters.values()])
        if one.npc and not one.incapacitated and has(play, one, "frightens")
        if not one.hidden or one.name in play.table.order
    }
    return [one for kind, one in creatures.items() if kind not in feared]


def _panic(play: Play, name: str) -> None:
    shake(play, name)
    put_effect(play, name, "Panicked", Effect())


def recover_nerve(play: Play) -> None:
    """The hesitation that a fright leaves lasts until `end`."""
    for name, character in play.characters.items():
        title = find(HESITANT, character.effects)
        if title and character.effects[title].details:
            end_effect(play, name, title)


class FacingFear(Demanded, frozen=True):
    kind = "fear"
    doing = "keep their nerve"

    mod: int
    nausea: bool

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        if roll.success:
            return
        fright = Fright(name, max(0, -self.mod), critical=roll.crit and not self.nausea)
        if self.nausea:
            shake(play, name)
            tire(play, name, 1)
            if roll.crit:
                play.then(fright)
        elif play.characters[name].wild:
            play.then(fright)
        else:
            _panic(play, name)


class FearCheck(AskedRoll, frozen=True):
    kind = "fear"

    mod: int
    nausea: bool

    def trait(self, play: Play) -> str:
        return "Spirit"

    def purpose(self) -> Purpose:
        return FacingFear(self.mod, nausea=self.nausea)

    def modifiers(self, play: Play) -> list[Modifier]:
        return [Modifier(self.mod, "Fear")] if self.mod else []

    def situation(self, play: Play) -> str:
        return f"{'It is sickening' if self.nausea else 'It is terrifying'}: make a Fear check."


class Fright(AskedTable, frozen=True):
    kind = "fright"
    sides = 20

    penalty: int
    critical: bool

    def applies(self, play: Play) -> bool:
        return not play.characters[self.actor].dead

    def modifiers(self, play: Play) -> list[Modifier]:
        own = (
            Modifier(self.penalty, "Fear"),
            Modifier(_CRITICAL * self.critical, "critical failure"),
        )
        sheet = applying(play, play.characters[self.actor], "fear_table")
        return [modifier for modifier in (*own, *sheet) if modifier.amount]

    def rows(self, play: Play) -> Mapping[int, str]:
        return _FRIGHTS

    def told(self, play: Play, total: int) -> str:
        return f"{self.actor} takes fright."

    def take(self, play: Play, row: str) -> None:
        name = self.actor
        character = play.characters[name]
        match row:
            case "adrenaline":
                put_effect(play, name, "Adrenaline", Effect(roll=2, uses=1))
            case "distracted":
                distract(play, name)
            case "vulnerable":
                expose(play, name)
            case "shaken":
                shake(play, name)
            case "marked":
                stun(play, name)
                put_effect(play, name, "Marked", Effect())
            case "hesitant" if not has(play, character, "worst_card"):
                put_effect(play, name, HESITANT, Effect(details={"from": self.kind}))
            case "hesitant" | "panicked":
                _panic(play, name)
            case "heart":
                play.then(Heart(name))
            case _:
                hindrances = dict.fromkeys((*character.hindrances, _PHOBIAS[row]))
                play.change(name, hindrances=tuple(hindrances))
                degree = "Major" if is_major(_PHOBIAS[row]) else "Minor"
                text = f"{name} gains a {degree} Phobia."
                play.tell_numbers(text, name, tone="bad", story="event")

    def prompt(self, play: Play) -> str:
        return "Your nerve fails: roll on the Fear table."


class SurvivingFright(Demanded, frozen=True):
    kind = "heart"
    doing = "survive the shock"

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            stun(play, roll.actor)
        else:
            knock_out(play, roll.actor)
            put_effect(play, roll.actor, DYING, Effect())


class Heart(AskedRoll, frozen=True):
    kind = "heart"

    def trait(self, play: Play) -> str:
        return "Vigor"

    def purpose(self) -> Purpose:
        return SurvivingFright()

    def modifiers(self, play: Play) -> list[Modifier]:
        return [_HEART]

    def situation(self, play: Play) -> str:
        return "Your heart falters. A failure means dying within 2d6 rounds."
