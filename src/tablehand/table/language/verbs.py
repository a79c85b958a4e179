"""The verbs that every game has, and those that the table itself carries out."""

from functools import cache
from typing import Annotated

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number
from tablehand.core.model.verbs import Verb
from tablehand.core.play import AnyPlay
from tablehand.core.rules.answers import Choose, Settle
from tablehand.core.rules.belongings import Give, Pay
from tablehand.core.rules.counters import SetCounter
from tablehand.core.rules.notes import Note
from tablehand.core.rules.renaming import Rename
from tablehand.core.rules.sheets import Add, Check, Remove, Set
from tablehand.core.rules.story import (
    SetPortrait,
    WriteHandout,
    WriteJournal,
    WriteLore,
    WritePerson,
)
from tablehand.core.rules.switches import Rule, Setting
from tablehand.core.rules.withholding import Release
from tablehand.table.language.dice import Dice
from tablehand.table.packs.verbs import AddPack

_Entry = Annotated[int | None, Number(1), About("An earlier entry of the feed, by its number.")]
_Confirm = Annotated[bool, About("Go ahead although later commands come out differently.")]


_Answers = Annotated[
    tuple[str, ...],
    About("For the questions that it opens, in order: OPTION, or OPTION:5/3 with real dice."),
]


class Show(Verb, frozen=True):
    """Reply with the state of the table."""

    verb = "show"
    title = "Show the table"
    by = "anyone"
    changes_nothing = True

    def resolve(self, play: AnyPlay) -> None:
        """Every reply carries the state."""


class Help(Verb, frozen=True):
    """List the commands, or explain one."""

    verb = "help"
    title = "Help"
    words = ("command",)
    by = "anyone"
    changes_nothing = True

    command: str | None = None


class Odds(Verb, frozen=True):
    """The exact chances of a command that rolls, as: odds attack NAME TARGET."""

    verb = "odds"
    title = "Odds"
    by = "player"
    changes_nothing = True


class Rewind(Verb, frozen=True):
    """A verb that works on the log, not on the state."""

    by = "player"


class Undo(Rewind, frozen=True):
    """Take back the last command, or with entry= an earlier one, with all that it caused."""

    verb = "undo"
    title = "Undo"

    entry: _Entry = None
    confirm: _Confirm = False
    answers: _Answers = ()


class Redo(Rewind, frozen=True):
    """Put back what undo took back."""

    verb = "redo"
    title = "Redo"


class Amend(Rewind, frozen=True):
    """Run the last roll, or with entry= an earlier one, again: the same dice, new options."""

    verb = "amend"
    title = "Correct"

    entry: _Entry = None
    confirm: _Confirm = False
    answers: _Answers = ()
    fields: dict[str, str] = {}


SHARED: tuple[type[Verb], ...] = (
    *(Add, Set, Rename, Remove, Check, Give, Pay, Choose, Settle, Release, Dice, Note, SetCounter),
    *(WriteHandout, WritePerson, WriteLore, WriteJournal, SetPortrait),
    *(Undo, Redo, Amend, Odds, Rule, Setting, AddPack, Show, Help),
)


@cache
def verbs_of(game: AnyGame) -> dict[str, type[Verb]]:
    return {verb.verb: verb for verb in (*game.verbs, *SHARED)}
