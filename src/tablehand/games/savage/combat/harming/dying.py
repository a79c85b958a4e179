"""Incapacitation, Bleeding Out and death."""

from tablehand.core.model.steps import Forecast
from tablehand.games.savage.combat.sequels import sequels
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion


def _face_death(play: Play, name: str) -> None:
    if reprieve := sequels(play).reprieve(play, name):
        play.then(reprieve)
    else:
        die(play, name)


def die(play: Play, name: str) -> None:
    play.change(name, dead=True, incapacitated=True, bleeding=False, shaken=False, holding=False)
    play.tell(f"{name} dies.", name, tone="bad")


def stop_bleeding(play: Play, name: str) -> None:
    if play.characters[name].bleeding:
        play.change(name, bleeding=False)
        play.tell(f"{name} stops Bleeding Out.", name, tone="good")


class Enduring(Purpose, frozen=True):
    kind = "incap"
    doing = "withstand their Wounds"

    def harmless(self, roll: TraitRoll) -> bool:
        return False

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        character = play.characters[name]
        if character.dead:
            return
        mortal = not play.rules.heroes_never_die
        if roll.crit and mortal:
            _face_death(play, name)
        elif roll.success:
            play.change(name, injury_due="day" if roll.raises else "healed")
        else:
            play.change(name, injury_due="permanent")
            if (
                mortal
                and character.struck_down
                and not (character.bleeding or has(play, character, "never_bleeds"))
            ):
                play.change(name, bleeding=True, bleeding_since=play.table.round)
                play.tell(f"{name} is Bleeding Out.", name, tone="bad")


class Bleeding(Purpose, frozen=True):
    kind = "bleed"
    doing = "cling to life"

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.raises and play.characters[roll.actor].bleeding

    def harmless(self, roll: TraitRoll) -> bool:
        return False

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.raises:
            stop_bleeding(play, roll.actor)
        elif not roll.success and play.characters[roll.actor].bleeding:
            _face_death(play, roll.actor)


class _VigorRoll(RollQuestion, frozen=True):
    def label(self, play: Play, option: str) -> str:
        return "Roll Vigor"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RollOdds((self.actor,))


class Incapacitation(_VigorRoll, frozen=True):
    kind = "incap"

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        return ("roll",) if character.struck_down and not character.dead else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.roll(play, choice, "Vigor", Enduring())

    def prompt(self, play: Play) -> str:
        if play.rules.heroes_never_die:
            return "Incapacitated: roll Vigor. A failure means a permanent injury."
        return "Incapacitated: roll Vigor. A failure means Bleeding Out; a critical one, death."


class Bleed(_VigorRoll, frozen=True):
    kind = "bleed"

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",) if play.characters[self.actor].bleeding else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        self.roll(play, choice, "Vigor", Bleeding())

    def prompt(self, play: Play) -> str:
        return "Bleeding Out: roll Vigor or die. A raise stops the bleeding."
