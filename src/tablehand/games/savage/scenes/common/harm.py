"""What scenes do to people: Wounds with no damage roll, bruises and conditions."""

from tablehand.core.language.values import Who
from tablehand.core.model.steps import Forecast, Wait
from tablehand.games.savage.combat.conditions import review_grips, tire
from tablehand.games.savage.combat.harming.harm import WOUND_CAP
from tablehand.games.savage.combat.harming.wounds import Soak, Wounds, is_soaking
from tablehand.games.savage.combat.sequels import Impact, sequels
from tablehand.games.savage.model.character import MOST_FATIGUE, Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.entries import number_in, split_bracket
from tablehand.games.savage.model.derived.effects import applying
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.scenes.common.asking import AskedDice

BRUISES = "bruises"
POISON = "poison"
DYING = "Dying"


def rated(play: Play, character: Character, key: str) -> list[int]:
    """For each of their abilities that does `key`, the number in its bracket, or else 0."""
    brackets = (split_bracket(source.reason)[1] for source in applying(play, character, key))
    return [number_in(bracket) or 0 for bracket in brackets]


def in_words(hazard: str) -> str:
    return {"sleep": "lack of sleep", BRUISES: "bumps and bruises"}.get(hazard, hazard)


def capped(play: Play, wounds: int) -> int:
    return min(wounds, WOUND_CAP) if play.rules.wound_cap else wounds


class Inflict(Wait[Play], frozen=True):
    """Wounds that land as from one damage roll."""

    target: Who
    count: int

    def waits(self, play: Play) -> bool:
        return is_soaking(play, self.target)

    def proceed(self, play: Play) -> None:
        wounds = Wounds(self.target, capped(play, self.count), None, mook=False)
        play.then(Soak(self.target, wounds), *sequels(play).after(play, Impact(self.target)))


class RollHarm(AskedDice, frozen=True):
    kind = "harm"
    sides = 4

    def applies(self, play: Play) -> bool:
        return not play.characters[self.actor].dead

    def told(self, play: Play, total: int) -> str:
        return f"{self.actor} is badly hurt."

    def land(self, play: Play, total: int) -> None:
        play.then(Inflict(self.actor, total))

    def prompt(self, play: Play) -> str:
        return "It has gone badly wrong: roll for Wounds."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.actor)


def wear_down(play: Play, name: str, cause: str, levels: int = 1) -> None:
    """Fatigue whose cause decides what lifts it."""
    before = play.characters[name]
    tire(play, name, levels)
    gained = play.characters[name].fatigue_level - before.fatigue_level
    play.change(name, fatigued_by=(*before.fatigued_by, *[cause] * gained))


def bruise(play: Play, name: str) -> None:
    character = play.characters[name]
    if character.fatigue >= MOST_FATIGUE:
        play.tell_numbers(f"{name} is no worse for it.", name, rule="Bruises never Incapacitate")
        return
    if BRUISES not in character.fatigued_by:
        play.change(name, bruised_at=play.table.clock)
    wear_down(play, name, BRUISES)


def fade_bruises(play: Play, name: str, minutes_a_level: int) -> None:
    character = play.characters[name]
    due = (play.table.clock - character.bruised_at) // minutes_a_level
    causes = list(character.fatigued_by)
    if levels := min(due, causes.count(BRUISES)):
        for _ in range(levels):
            causes.remove(BRUISES)
        since = character.bruised_at + levels * minutes_a_level
        play.change(name, fatigued_by=tuple(causes), bruised_at=since)
        tire(play, name, -levels)


def rest_off_fatigue(play: Play, name: str, hours: int) -> None:
    """A level an hour, of the Fatigue that has no cause or came of poison."""
    character = play.characters[name]
    lasting = [cause for cause in character.fatigued_by if cause != POISON]
    if levels := min(hours, character.fatigue_level - len(lasting)):
        # The levels that go are the last.
        causes = sorted(character.fatigued_by, key=lambda cause: cause == POISON)
        play.change(name, fatigued_by=tuple(causes))
        tire(play, name, -levels)


def knock_out(play: Play, name: str) -> None:
    """Incapacitated with no Wound, and so with no Vigor roll."""
    play.change(name, incapacitated=True, struck_down=True, shaken=False, holding=False)
    play.tell(f"{name} is Incapacitated.", name, tone="bad")
    review_grips(play)
