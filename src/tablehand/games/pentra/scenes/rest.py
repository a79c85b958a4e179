"""Rest, in camp, in a city or at a clinic."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Whom
from tablehand.core.model.verbs import Verb
from tablehand.games.pentra.combat.conditions import relieve
from tablehand.games.pentra.combat.wounds import resist
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, living_heroes
from tablehand.games.pentra.model.dice import SIDES, stepped
from tablehand.games.pentra.scenes.healing import restore

REST_HEALING = {"camp": 1, "city": 2}


class Rest(Verb[Play], frozen=True):
    """Heal in camp or a city, or mend the Death Die at a clinic. With no names, all heroes do."""

    verb = "rest"
    title = "Rest"
    words = ("*names",)

    names: Whom = ()
    at: Annotated[Literal["camp", "city", "clinic"], About("Where they rest.", "Where")] = "camp"

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return not (play.table.round or (character and character.dead))

    def resolve(self, play: Play) -> None:
        named = [play.characters[name] for name in dict.fromkeys(self.names)]
        resting = [one for one in named or living_heroes(play) if not one.dead]
        if not resting:
            play.tell("There is no one living to rest.")
        for character in resting:
            where = "in camp" if self.at == "camp" else f"at the {self.at}"
            play.tell(f"{character.name} rests {where}.", character.name)
            if self.at == "clinic":
                _mend_death_die(play, character)
            else:
                _sleep(play, character, REST_HEALING[self.at])


def _mend_death_die(play: Play, character: Character) -> None:
    if SIDES[character.death] < SIDES[character.max_death]:
        name = character.name
        die = stepped(character.death, 1)
        play.change(name, death=die)
        play.tell_numbers(f"{name}'s Death Die is back to {die}.", name, tone="good")


def _sleep(play: Play, character: Character, healing: int) -> None:
    name = character.name
    if play.rules.power and SIDES[character.drain] < SIDES[character.max_drain]:
        play.change(name, drain=character.max_drain)
        play.tell_numbers(f"{name}'s Drain Die is back to {character.max_drain}.", name)
    relieve(play, name, "shaken")
    restore(play, name, healing)
    resist(play, name, "diseased")
