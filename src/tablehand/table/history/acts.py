"""Playing lines on a state, to make an act."""

from collections.abc import Callable
from typing import Any

from tablehand.core.chance.sources import Chance, Recorded, Wanted
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.state import State
from tablehand.core.model.steps import Question
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.table.history.changes import difference
from tablehand.table.history.log import Act, Move
from tablehand.table.language.commands import verb_named
from tablehand.table.language.permissions import permitted
from tablehand.table.language.verbs import Help, Odds, Rewind
from tablehand.table.viewing.viewers import THE_GM, Viewer


class ActBuilder:
    """Plays lines on a state to build an act. It stores nothing, so it also serves for trials."""

    def __init__(self, game: AnyGame, state: State, seq: int) -> None:
        self._start = state
        self._play: AnyPlay = Play(game, state, Chance(), seq=seq, narrate=True)
        self._moves: list[Move] = []
        self._roll: int | None = None

    @property
    def reply(self) -> dict[str, Any]:
        return self._play.reply

    def move(self, typed: Line, viewer: Viewer, source: Chance, *, real: bool = False) -> None:
        """With `real`, the table rolls nothing: a refusal says which dice to type."""
        play = self._play
        if issubclass(verb_named(play.game, typed.verb), Rewind | Odds | Help):
            raise Refusal("syntax", f"{typed.verb} stands alone. Send it by itself.")
        command = permitted(play, typed, viewer)
        verb = command.verb
        may_key_in = viewer.is_gm or verb.by != "turn"
        real = real and verb.rolls and may_key_in
        dice = (command.dice or ()) if real else command.dice
        chance = play.chance = Recorded(source, dice, command.cards, insist=real)
        first = len(play.facts)
        try:
            play.perform(verb)
        except Wanted:
            if may_key_in:
                raise
            # The original refusal may name a hidden character.
            message = "That ends the round, and the GM begins the next. Tell them you are done."
            raise Refusal("forbidden", message) from None
        chance.finish()
        rolls = [at for at in range(first, len(play.facts)) if play.facts[at].working]
        self._roll = rolls[-1] if rolls else self._roll
        self._moves.append(Move(typed, tuple(chance.draws), rolled=bool(rolls or chance.draws)))

    def answer_automatically(self, source_for: Callable[[Line], Chance]) -> None:
        play = self._play
        roll = self._roll
        while question := next((q for q in play.questions() if self._automatic(q[1])), None):
            pending, asked = question
            answer = line("choose", asked.actor, asked.options(play)[0], id=pending.id)
            self.move(answer, THE_GM, source_for(answer))
            made = self._moves.pop()
            self._moves.append(Move(made.line, made.draws, rolled=made.rolled, automatic=True))
        self._roll = self._roll if roll is None else roll

    def _automatic(self, question: Question) -> bool:
        play = self._play
        character = play.characters.get(question.actor)
        if character is None:
            return False
        if character.npc and play.settings.auto_npcs and question.automatic(play):
            return True
        return bool(character.auto) and len(question.options(play)) == 1

    def finish(self, author: str, time: float) -> tuple[Act, State]:
        play = self._play
        state = play.state()
        moves = tuple(self._moves)
        facts = tuple(play.facts)
        changes = difference(self._start, state)
        act = Act(
            id=play.seq,
            time=time,
            author=author,
            night=play.table.night,
            moves=moves,
            facts=facts,
            roll=self._roll,
            changes=changes,
        )
        return act, state
