"""Social Conflict: a few rounds of argument, each an opposed roll."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.model.scenes import Concession, SocialConflict
from tablehand.games.savage.rolls.acting import Trait, begin_acting
from tablehand.games.savage.rolls.opposed import Contest, Resist, Resisting
from tablehand.games.savage.rolls.results import TraitRoll
from tablehand.games.savage.scenes.common.asking import roll_supported
from tablehand.games.savage.scenes.common.staging import (
    decide,
    open_scene,
    undecided,
    under_way,
    update,
    wait_for,
)

LEAST_TOKENS: dict[Concession, int] = {"more": 6, "price": 4, "little": 1, "refused": 0}
CONCESSIONS: dict[Concession, str] = {
    "refused": "ends in a refusal",
    "little": "wins a little",
    "price": "wins what was asked, at a price",
    "more": "wins more than was asked",
}


def concession(tokens: int) -> Concession:
    return next(result for result, least in LEAST_TOKENS.items() if tokens >= least)


class StartSocial(Verb[Play], frozen=True, kw_only=True):
    """Start a Social Conflict: rounds of argument, each a roll that the other side resists."""

    verb = "social"
    title = "Social Conflict"
    words = ("matter",)

    matter: str
    vs: Annotated[Who, About("Who must be won over.", "Against")]
    resist: Annotated[Trait, About("The trait that they resist with.", "Resisted with")] = "Spirit"
    rounds: Annotated[int, Number(1), About("How many arguments are heard.")] = 3

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None and not undecided(play, SocialConflict)

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: Play) -> None:
        open_scene(
            play,
            SocialConflict,
            title=self.matter,
            vs=self.vs,
            resist=trait_named(play, play.characters[self.vs], self.resist),
            rounds_left=self.rounds,
        )
        play.tell(f"{self.vs} will hear {counted(self.rounds, 'argument')}.", self.vs)


class Rebut(Resist, frozen=True):
    def answer(self, play: Play, option: str, choice: Choice) -> None:
        resisting = Resisting(self.contest, self.versus)
        roll_supported(play, self.actor, self.contest.resist, resisting, [], choice, tn=self.total)


class Argument(Contest, frozen=True):
    scene: int

    def begin(self, play: Play, roll: TraitRoll) -> None:
        if undecided(play, SocialConflict, self.scene):
            super().begin(play, roll)

    def resistance(self, roll: TraitRoll) -> Resist:
        return Rebut(self.other, self, roll.to_match(), roll.attempt.trait)

    def win(self, play: Play, margin: int) -> None:
        self._count(play, 1 + max(0, margin) // RAISE)

    def lose(self, play: Play) -> None:
        self._count(play, 0)

    def _count(self, play: Play, gained: int) -> None:
        social = undecided(play, SocialConflict, self.scene)
        if social is None:
            return
        tokens = social.tokens + gained
        social = update(play, social, tokens=tokens, rounds_left=social.rounds_left - 1)
        count = counted(tokens, "token")
        if social.rounds_left:
            left = counted(social.rounds_left, "round")
            play.tell(f"{social.title}: {count}, with {left} left.")
            return
        result = concession(tokens)
        decide(play, social, result, f"{CONCESSIONS[result]}, with {count}")


def argue(play: Play, name: str) -> Argument:
    social = under_way(play, SocialConflict)
    if name == social.vs:
        raise Refusal("bad_value", f"{name} is the one to be won over. Name who argues.")
    begin_acting(play, name)
    wait_for(play, Argument, actor=social.vs)
    return Argument(name, social.vs, social.resist, social.number)
