"""Game time, rest and sessions."""

from typing import Annotated, Any, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM, counted, listed
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import NewNight
from tablehand.games.savage.combat.attacking.placed import come_round
from tablehand.games.savage.combat.harming.wounds import heal_injuries
from tablehand.games.savage.combat.lasting import time_passes
from tablehand.games.savage.combat.sequels import sequels
from tablehand.games.savage.model.character import OVER, Character, Play
from tablehand.games.savage.model.derived.effects import total
from tablehand.games.savage.rolls.bennies import reset
from tablehand.games.savage.rolls.points import restore_points
from tablehand.games.savage.scenes.common.harm import fade_bruises, rest_off_fatigue

HOUR = 60
NIGHT = 480
DAY = 1440
POINTS_PER_HOUR = 5

_FLEETING = ("shaken", "stunned", "distracted", "vulnerable")


def duration(minutes: int) -> str:
    days, rest = divmod(minutes, DAY)
    parts = (days, "day"), (rest // HOUR, "hour"), (rest % HOUR, "minute")
    return listed(counted(number, unit) for number, unit in parts if number) or "no time"


def move_clock(play: Play, minutes: int) -> None:
    """Support lapses, lasting powers and passing conditions end, and some injuries heal."""
    play.change_table(clock=play.table.clock + minutes, failed=None)
    for name, character in play.characters.items():
        if character.support:
            play.change(name, support=0)
        if not play.table.round:
            _end_conditions(play, character)
        time_passes(play, name)
        come_round(play, name)
        heal_injuries(play, name)
        fade_bruises(play, name, 4 * HOUR if play.rules.fast_healing else DAY)
        sequels(play).clock_moved(play, name)


def _end_conditions(play: Play, character: Character) -> None:
    """These end on a character's turn, and outside a fight no turn comes."""
    name = character.name
    if not (character.shaken or character.stunned or character.distraction or character.exposure):
        return
    after = play.change(name, shaken=False, stunned=False, distraction=OVER, exposure=OVER)
    if ended := [key for key in _FLEETING if getattr(character, key) and not getattr(after, key)]:
        play.tell(f"{name} is no longer {listed(map(str.capitalize, ended), 'or')}.", name)


class _Passing(Verb[Play], frozen=True):
    hours: Annotated[int, Number(0), About("Whole hours.")] = 0
    minutes: Annotated[int, Number(0), About("And minutes.")] = 0

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return not play.table.round

    def span(self, play: Play) -> int:
        if not (self.hours or self.minutes):
            raise Refusal("bad_value", "Say how long, with hours= or minutes=.")
        if play.table.round:
            play.forbid("The clock does not move during a fight. End it first.")
        return self.hours * HOUR + self.minutes


class Time(_Passing, frozen=True):
    """Let time pass, with no one resting."""

    verb = "time"
    title = "Let time pass"

    def resolve(self, play: Play) -> None:
        minutes = self.span(play)
        play.tell(f"Time passes: {duration(minutes)}.")
        for name in play.characters:
            play.change(name, rested=0)
        move_clock(play, minutes)


class Rest(_Passing, frozen=True):
    """Rest: everyone, if no one is named. Each full hour restores Power Points."""

    verb = "rest"
    title = "Rest"
    words = ("*names",)

    names: Whom = ()

    def resolve(self, play: Play) -> None:
        minutes = self.span(play)
        rule = "House rule: Bennies reset with sleep"
        who = listed(dict.fromkeys(self.names)) or "everyone"
        play.tell(f"A rest of {duration(minutes)} for {who}.", *self.names)
        move_clock(play, minutes)
        slept = False
        for name, character in play.characters.items():
            if character.dead or (self.names and name not in self.names):
                play.change(name, rested=0)
                continue
            before = character.rested
            after = character.rested + minutes
            play.change(name, rested=after)
            rate = total(play, character, "pp_per_hour") or POINTS_PER_HOUR
            restore_points(play, name, rate * (after // HOUR - before // HOUR), "Rest")
            if period := play.content.fatigue_hours * HOUR:
                rest_off_fatigue(play, name, after // period - before // period)
            if play.rules.benny_reset == "rest" and after // NIGHT > before // NIGHT:
                reset(play, name, rule)
                slept |= character.hero
        if slept:
            reset(play, GM, rule)


class Session(NewNight[Play], frozen=True):
    """Begin a new game night, or take its break (a draft rule)."""

    title = "New session"
    words = ("moment",)

    moment: Literal["break"] | None = None

    def resolve(self, play: Play) -> None:
        if self.moment is None:
            super().resolve(play)
            if play.rules.benny_reset == "session":
                _reset_all(play, "A new session")
            return
        if play.rules.benny_reset != "break":
            play.forbid("Bennies do not reset at a break here. The switch is benny_reset.")
        play.tell("The table takes a break.")
        if play.table.break_night < play.table.night:
            play.change_table(break_night=play.table.night)
            _reset_all(play, "Draft rule: Bennies reset at the first break")


def _reset_all(play: Play, rule: str) -> None:
    for name in (*play.characters, GM):
        reset(play, name, rule)
