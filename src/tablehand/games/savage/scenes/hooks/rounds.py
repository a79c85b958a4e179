"""`start`, `next` and `end`, as the scenes change them."""

from typing import Any

from tablehand.core.model.state import FIGHT
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import Chase, DramaticTask
from tablehand.games.savage.scenes.common.staging import (
    close,
    closed_by_end,
    on_show,
    undecided,
    update,
)
from tablehand.games.savage.scenes.fear import recover_nerve
from tablehand.games.savage.scenes.tasks import count_task_round


class StartInScene(turns.Start, frozen=True):
    """Open a fight, with everyone if no one is named; or deal newcomers into one."""

    def resolve(self, play: Play) -> None:
        if play.table.rounds_for == DramaticTask.key:
            play.change_table(rounds_for=FIGHT)
            play.announce("A fight begins.")
            self.enter(play, play.table.roster)
            if set(self.called(play)) <= set(play.table.roster):
                return
        super().resolve(play)


class NextInScene(turns.Next, frozen=True):
    """Pass the turn. After the last, deal the next round."""

    def move_on(self, play: Play) -> None:
        # Closing a question may have decided the task that these rounds were for.
        if play.table.round:
            super().move_on(play)

    def end_round(self, play: Play) -> None:
        count_task_round(play)
        if chase := undecided(play, Chase):
            update(play, chase, moved=(), complicated=())
        if play.table.round:
            super().end_round(play)


class EndScenes(turns.End, frozen=True):
    """Close the fight and every scene. A Mass Battle outlasts a fight within it."""

    title = "End the fight or scene"

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return bool(play.table.round or on_show(play))

    def resolve(self, play: Play) -> None:
        if not (play.table.round or on_show(play)):
            raise Refusal("bad_value", "There is no fight or scene to end. Start one first.")
        play.act(*play.characters)
        recover_nerve(play)
        for scene in closed_by_end(play):
            close(play, scene)
        if play.table.fighting:
            super().resolve(play)
        elif play.table.round:
            self.close_questions(play)
            turns.take_in_cards(play)
        else:
            play.tell("The scene is over.")
