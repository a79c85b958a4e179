"""The rules' writes are typed, so a misspelt field is caught before it is run."""

from pathlib import Path

from mypy import api

SLIPS = """
from msgspec.structs import replace
from tablehand.core.model.state import Character, Table
from tablehand.core.play import Play

def slip(play: Play[Character, Table]) -> None:
    play.change("Mara", money=3)
    play.change("Mara", mony=3)
    play.change_table(round="one")
    play.mark(sucess=True)
    replace(play.state(), tabel=play.table)
"""


def test_mypy_names_each_misspelt_or_mistyped_field(monkeypatch, tmp_path):
    monkeypatch.chdir(Path(__file__).parents[2])
    (tmp_path / "slips.py").write_text(SLIPS)
    report, _, _ = api.run([str(tmp_path / "slips.py")])
    errors = [line for line in report.splitlines() if ": error: " in line]
    assert len(errors) == 4, report
    for error, field in zip(errors, ("mony", "round", "sucess", "tabel"), strict=True):
        assert f'"{field}"' in error
