"""The scenes' own verbs, and the options that make `roll` and `support` part of a scene."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import DramaticTask, SocialConflict
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.opposed import Contest
from tablehand.games.savage.rolls.results import Purpose
from tablehand.games.savage.rolls.support import Support
from tablehand.games.savage.rolls.verbs import RollTrait
from tablehand.games.savage.scenes.battles import Clash, StartBattle
from tablehand.games.savage.scenes.cards import DrawCards, Interlude
from tablehand.games.savage.scenes.chases.collisions import Force, Ram
from tablehand.games.savage.scenes.chases.mounts import Ride
from tablehand.games.savage.scenes.chases.moves import Evade, Flee, Move
from tablehand.games.savage.scenes.chases.starting import Bump, StartChase
from tablehand.games.savage.scenes.common.staging import under_way
from tablehand.games.savage.scenes.exploits import fighting_for
from tablehand.games.savage.scenes.fear import CallFear
from tablehand.games.savage.scenes.hazards import CallHazard
from tablehand.games.savage.scenes.quick import StartQuick
from tablehand.games.savage.scenes.social import StartSocial, argue
from tablehand.games.savage.scenes.tasks import StartTask, SupportingTask, working_on

SCENE_VERBS: tuple[type[Verb[Play]], ...] = (
    *(DrawCards, Interlude, StartTask, StartSocial, StartQuick, CallFear, CallHazard),
    *(StartChase, Move, Evade, Flee, Force, Ram, Bump, Ride, StartBattle, Clash),
)

_ForTask = Annotated[bool, About("It is for the Dramatic Task.", "For the task")]


class RollInScene(RollTrait, frozen=True, kw_only=True):
    """Roll an attribute or a skill. A group rolls once, with a Wild Die."""

    task: _ForTask = False
    social: Annotated[bool, About("It is for the Social Conflict.", "An argument")] = False

    def resolve(self, play: Play) -> None:
        if (self.task or self.social) and (self.vs or self.after or self.task == self.social):
            raise Refusal("bad_value", "Use only one of task=, social=, vs= and after= at a time.")
        if self.task:
            work = working_on(play, under_way(play, DramaticTask), self.roller(play))
            self.attempt(play, self.trait, work)
        else:
            super().resolve(play)

    def contest(self, play: Play, name: str, trait: str) -> Contest | None:
        ordinary = super().contest(play, name, trait)
        return argue(play, name) if self.social else ordinary

    def forecast(self, play: Play) -> Forecast:
        if not self.social:
            return super().forecast(play)
        name = self.roller(play)
        return with_win(RollOdds((name,)), name, under_way(play, SocialConflict).vs)


class SupportInScene(Support, frozen=True):
    """Roll a trait to add to an ally's next roll: +1, or +2 with a raise."""

    task: _ForTask = False
    battle: Annotated[bool, About("It is for their army in the Mass Battle.", "In battle")] = False

    def purpose(self, play: Play, lasting: str | None) -> Purpose:
        if self.battle and (self.task or lasting):
            raise Refusal("bad_value", "battle= goes with neither task= nor for=. Leave one out.")
        if self.battle:
            return fighting_for(play, self.ally)
        if self.task:
            under_way(play, DramaticTask)
            return SupportingTask(self.ally, lasting)
        return super().purpose(play, lasting)
