"""The life of a fight, and of a game night. Each game says how its turn order is found."""

from typing import Any, ClassVar, TypeVar

from tablehand.core.language.values import Whom
from tablehand.core.model.state import C
from tablehand.core.model.verbs import Verb
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_timed_effects, pass_round
from tablehand.core.rules.withholding import release

_P = TypeVar("_P", bound=AnyPlay, contravariant=True)


def require_fight(play: AnyPlay) -> None:
    if not play.table.round:
        raise Refusal("bad_value", "There is no fight. Start one first.")


def company(play: Play[C, Any, Any, Any, Any], name: str) -> list[C]:
    """The others whom the speaker can see in the fight, or with no fight in the scene."""
    return [
        one
        for one in play.characters.values()
        if play.table.in_scene(one) and one.name != name and play.sees(one.name)
    ]


def count_round(play: AnyPlay) -> None:
    """A new round, in which no one has the turn yet."""
    if play.table.round:
        pass_round(play)
    play.change_table(round=play.table.round + 1, turn=None)
    if play.narrate:
        play.announce(f"Round {play.table.round}")


class StartFight(Verb[_P], frozen=True):
    verb = "start"
    title = "Start a fight"
    words: ClassVar[tuple[str, ...]] = ("*names",)

    names: Whom = ()

    def resolve(self, play: _P) -> None:
        table = play.table
        joining = tuple(name for name in self.called(play) if name not in table.roster)
        if not any(self.can_fight(play, name) for name in joining):
            raise Refusal("bad_value", "There is no one to bring into the fight. Add someone.")
        play.change_table(roster=table.roster + joining)
        if table.round:
            self.join(play, joining)
        else:
            play.announce("A fight begins.")
            self.begin(play)

    def called(self, play: _P) -> tuple[str, ...]:
        if self.names:
            return play.roster(self.names)
        return tuple(name for name in play.roster(()) if self.can_fight(play, name))

    def can_fight(self, play: _P, name: str) -> bool:
        return True

    def begin(self, play: _P) -> None:
        """Open the first round."""
        raise NotImplementedError

    def join(self, play: _P, names: tuple[str, ...]) -> None:
        """Give latecomers their place in the order."""
        raise NotImplementedError


class _InFight(Verb[_P], frozen=True):
    @classmethod
    def offered(cls, play: _P, character: Any) -> bool:
        return bool(play.table.round)


class PassTurn(_InFight[_P], frozen=True):
    verb = "next"
    title = "Next turn"
    by = "turn"

    def resolve(self, play: _P) -> None:
        require_fight(play)
        self.close_questions(play)
        if play.table.turn:
            self.end_turn(play, play.table.turn)
        self.move_on(play)

    def close_questions(self, play: _P) -> None:
        """Close those that passing the turn settles, and refuse on any that it must wait for."""

    def end_turn(self, play: _P, name: str) -> None:
        raise NotImplementedError

    def move_on(self, play: _P) -> None:
        """Begin the next turn, in a new round if need be."""
        raise NotImplementedError


class EndFight(_InFight[_P], frozen=True):
    verb = "end"
    title = "End the fight"

    def resolve(self, play: _P) -> None:
        require_fight(play)
        self.close_questions(play)
        play.announce("The fight is over.")
        self.clear_up(play)
        end_timed_effects(play)
        play.table = play.table.after_fight()

    def close_questions(self, play: _P) -> None:
        """Close those that ending the fight settles, and refuse on any that it must wait for."""

    def clear_up(self, play: _P) -> None:
        """End whatever lasts only as long as a fight."""
        raise NotImplementedError


class NewNight(Verb[_P], frozen=True):
    verb = "session"
    title = "New game night"

    def resolve(self, play: _P) -> None:
        release(play)
        unfinished = tuple(call for call in play.table.calls if not call.finished)
        play.change_table(night=play.table.night + 1, calls=unfinished)
        play.announce(f"Game night {play.table.night} begins.")
