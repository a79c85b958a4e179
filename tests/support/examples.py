"""The cases as a stock of examples: each line that they carry out, with the table it met.

A verb or a question joins the tests that draw on these by appearing in a case.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tablehand.core.language.line import Line
from tablehand.core.model.state import State
from tablehand.store import Store
from tablehand.table.language.lines import read_line
from tests.cases.run import Case
from tests.support.cases import CASES
from tests.support.tables import Sitting


class Example(NamedTuple):
    case: Case
    earlier: tuple[Line, ...]
    line: Line
    before: State
    after: State

    def sitting(self, store):
        """A new campaign, played up to just before the line."""
        sitting = Sitting.new(store, self.case.game, self.case.packs)
        return sitting.play(*([line] for line in self.earlier))


@cache
def examples_of(game_name):
    cases = [case for case in CASES if case.game == game_name]
    with TemporaryDirectory() as folder, Store(str(Path(folder) / "table.db")) as store:
        return [example for case in cases for example in _played(case, store)]


def _played(case, store):
    sitting, earlier = Sitting.new(store, case.game, case.packs), ()
    for typed in (text[1:].strip() for _, text in case.lines if text.startswith(">")):
        before = sitting.state
        if sitting.live.run(typed).ok:
            line = read_line(typed)
            yield Example(case, earlier, line, before, sitting.state)
            earlier += (line,)
