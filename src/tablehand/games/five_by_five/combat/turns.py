"""Rolling to Interrupt, and taking turns."""

from tablehand.core.language.fields import names_in
from tablehand.core.model.steps import Forecast, Pending, Question, Wait
from tablehand.core.rules.fights import EndFight, PassTurn, StartFight, count_round
from tablehand.games.five_by_five.model.character import Character, Choice, Play
from tablehand.games.five_by_five.rolls.odds import TaskOdds
from tablehand.games.five_by_five.rolls.opposed import Contest, Oppose, Opposition
from tablehand.games.five_by_five.rolls.rolling import Karma, Purpose, TaskRoll, roll_in_combat


class Interrupt(Question[Play], frozen=True):
    kind = "interrupt"

    def options(self, play: Play) -> tuple[str, ...]:
        return () if play.characters[self.actor].down else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        roll_in_combat(play, self.actor, "interrupt", Interruption(), choice)

    def prompt(self, play: Play) -> str:
        return "Roll to Interrupt, and act before the GM's characters."

    def label(self, play: Play, option: str) -> str:
        return "Interrupt"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return TaskOdds((self.actor,))


class Interruption(Purpose, frozen=True):
    def land(self, play: Play, roll: TaskRoll) -> None:
        if roll.success:
            play.change_table(interrupted=(*play.table.interrupted, roll.actor))

    def deed(self, roll: TaskRoll) -> str:
        return "Interrupts" if roll.success else "fails to Interrupt"


def _interrupts(play: Play) -> list[tuple[Pending, Question]]:
    return [
        (pending, question)
        for pending, question in play.questions()
        if isinstance(question, Interrupt)
        or (isinstance(question, Karma) and isinstance(question.roll.purpose, Interruption))
    ]


class SetOrder(Wait[Play], frozen=True):
    """Heroes who Interrupted, the GM's characters, the other heroes; then any latecomers."""

    def waits(self, play: Play) -> bool:
        return bool(_interrupts(play))

    def proceed(self, play: Play) -> None:
        table = play.table

        def place(name: str) -> int:
            if name not in table.interrupting:
                return 3
            if name in table.interrupted:
                return 0
            return 1 if play.characters[name].npc else 2

        order = tuple(sorted(table.roster, key=place))
        play.change_table(order=order, interrupting=(), interrupted=(), turns_begun=0)
        _pass_turn(play)


def _open_round(play: Play, *, roll_order: bool) -> None:
    count_round(play)
    play.change_table(turns_begun=0)
    if roll_order:
        play.change_table(order=(), interrupting=play.table.roster)
        for name in play.table.roster:
            if not play.characters[name].npc:
                play.ask(Interrupt(name))
        play.ask(SetOrder())


def _pass_turn(play: Play) -> None:
    """Begin the next turn. It ends at once for someone who is down or has already acted."""
    while order := play.table.order:
        begun = play.table.turns_begun
        if begun == len(order):
            _open_round(play, roll_order=play.rules.interrupt == "round")
            continue
        character = play.change(order[begun], defended=False)
        play.change_table(turn=character.name, turns_begun=begun + 1)
        skipped = character.down or character.action_spent
        if not skipped or all(play.characters[name].down for name in order):
            return
        if not character.down:
            play.tell(f"{character.name} spent this turn Defending.", character.name)
        _end_turn(play, character)


def _end_turn(play: Play, character: Character) -> None:
    shaken = character.shaken and play.rules.shaken_ends == "fight"
    play.change(character.name, shaken=shaken, action_spent=False)
    if character.shaken and not (shaken or character.down):
        play.tell(f"{character.name} is no longer Shaken.", character.name, tone="good")


class Start(StartFight[Play], frozen=True):
    """Open a fight, with everyone if no one is named; or bring newcomers into one."""

    def begin(self, play: Play) -> None:
        _open_round(play, roll_order=True)

    def join(self, play: Play, names: tuple[str, ...]) -> None:
        if not any(isinstance(pending.step, SetOrder) for pending in play.pending):
            play.change_table(order=play.table.order + names)
        for name in names:
            play.tell(f"{name} joins the fight.", name)


class Next(PassTurn[Play], frozen=True):
    """Pass the turn."""

    def close_questions(self, play: Play) -> None:
        for pending, question in _interrupts(play):
            raise play.held_up_by(pending, question)
        play.act(*play.characters)

    def end_turn(self, play: Play, name: str) -> None:
        _end_turn(play, play.characters[name])

    def move_on(self, play: Play) -> None:
        _pass_turn(play)
        if turn := play.table.turn:
            play.tell_turn(turn)


class End(EndFight[Play], frozen=True):
    """Close the fight."""

    def close_questions(self, play: Play) -> None:
        play.act(*play.characters)

    def clear_up(self, play: Play) -> None:
        for name in play.characters:
            play.change(name, shaken=False, defended=False, action_spent=False)


def forget(play: Play, name: str) -> None:
    """Every unfinished action that involves them is dropped whole."""
    for pending in [pending for pending in play.pending if name in names_in(pending)]:
        play.withdraw(pending)
        if _contest_of(pending.step) == play.table.contests:
            play.change_table(contest=None)


def _contest_of(step: object) -> int | None:
    if isinstance(step, Oppose):
        return step.contest.number
    purpose = step.roll.purpose if isinstance(step, Karma) else None
    return purpose.number if isinstance(purpose, Contest | Opposition) else None
