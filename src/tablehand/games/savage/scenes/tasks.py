"""Dramatic Tasks: so many tokens, in so many rounds."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number
from tablehand.core.model.facts import Modifier
from tablehand.core.names import counted, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.traits import skill_named, trait_names
from tablehand.games.savage.model.scenes import DramaticTask, Outcome
from tablehand.games.savage.rolls.acting import Trait
from tablehand.games.savage.rolls.results import TraitRoll
from tablehand.games.savage.rolls.support import Supporting
from tablehand.games.savage.rolls.verbs import Task
from tablehand.games.savage.scenes.common.staging import (
    decide,
    open_scene,
    taking_part,
    undecided,
    update,
)

USUAL_TASKS = {"Challenging": (4, 3), "Difficult": (6, 4), "Complex": (8, 5)}
"""Tokens and rounds, for one worker. A party needs a token for each hero in each round."""
MOST_COUNTED = 50
"""The odds count this many tokens from one roll as they would any more."""
WORKED = "task"
"""In `counted`, once they have rolled for the task in this round."""

_CLUB_PENALTY = -2


def has_club(play: Play, name: str) -> bool:
    return (play.characters[name].card or "").endswith("C")


class StartTask(turns.Start, frozen=True, kw_only=True):
    """Start a Dramatic Task. Outside a fight it deals to those named, or else to every hero."""

    verb = "task"
    title = "Dramatic Task"
    words = ("task", "*names")

    task: str
    tokens: Annotated[int, Number(1), About("How many it takes.")]
    rounds: Annotated[int, Number(1), About("How long they have.")]
    skill: Annotated[Trait | None, About("The one that the phones offer first.")] = None

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None and not undecided(play, DramaticTask)

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: Play) -> None:
        open_scene(
            play,
            DramaticTask,
            title=self.task,
            goal=self.tokens,
            rounds_left=self.rounds,
            skill=self.skill and _listed_trait(play, self.skill),
        )
        play.tell(f"It takes {counted(self.tokens, 'token')} in {counted(self.rounds, 'round')}.")
        if play.table.round:
            return
        play.change_table(roster=taking_part(play, self.names), rounds_for=DramaticTask.key)
        self.begin(play)
        if not play.table.order:
            raise Refusal("bad_value", "None of them can be dealt a card. Name someone who can.")


def _listed_trait(play: Play, typed: str) -> str:
    return skill_named(play, typed) or look_up("trait", typed, trait_names(play, None))


def _finish(play: Play, task: DramaticTask, result: Outcome) -> None:
    decide(play, task, result, f"is {result}, with {task.tokens} of {counted(task.goal, 'token')}")
    if play.table.rounds_for == DramaticTask.key:
        turns.take_in_cards(play)


def count_task_round(play: Play) -> None:
    """A round has ended."""
    if task := undecided(play, DramaticTask):
        task = update(play, task, rounds_left=task.rounds_left - 1)
        if not task.rounds_left:
            _finish(play, task, "lost")


class Working(Task, frozen=True, kw_only=True):
    scene: int
    needed: int
    club: bool
    secret: bool = False

    def circumstances(self, play: Play, actor: str) -> list[Modifier]:
        return [Modifier(_CLUB_PENALTY, "Club")] if self.club else []

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def harmless(self, roll: TraitRoll) -> bool:
        """Whether the roller may act meanwhile must not tell them how a secret roll went."""
        return not self.club or (roll.success and not self.secret)

    def grades(self) -> int:
        return max(2, min(self.needed, MOST_COUNTED))

    def judged(self, play: Play, roll: TraitRoll) -> None:
        """No one can follow it, since its tokens are counted as it lands."""
        so_far = dict.fromkeys((*play.characters[roll.actor].counted, WORKED))
        play.change(roll.actor, last_roll=None, counted=tuple(so_far))
        play.change_table(failed=None)

    def land(self, play: Play, roll: TraitRoll) -> None:
        super().land(play, roll)
        task = undecided(play, DramaticTask, self.scene)
        if task is None:
            return
        tokens = max(0, task.tokens + roll.success + roll.raises - roll.crit)
        after = update(play, task, tokens=tokens)
        if self.club and not roll.success:
            _finish(play, after, "lost")
        elif tokens >= task.goal:
            _finish(play, after, "won")
        elif tokens != task.tokens:
            play.tell(f"{task.title}: {tokens} of {counted(task.goal, 'token')}.", roll.actor)


def working_on(play: Play, task: DramaticTask, name: str) -> Working:
    return Working(
        scene=task.number,
        needed=task.goal - task.tokens,
        club=has_club(play, name),
        secret=bool(play.secret),
    )


class SupportingTask(Supporting, frozen=True):
    def circumstances(self, play: Play, actor: str) -> list[Modifier]:
        clubs = (name for name in (self.ally, actor) if has_club(play, name))
        return [Modifier(_CLUB_PENALTY, f"{name}'s Club") for name in clubs]
