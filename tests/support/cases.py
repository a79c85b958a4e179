"""Playing a transcript in this process, which is far quicker than starting one for each."""

from tablehand import open_campaign
from tests.cases.run import compare, read_cases, sittings_of
from tests.support import ROOT

FILES = sorted((ROOT / "tests" / "cases").rglob("*.case"))
CASES = [case for file in FILES for case in read_cases(file)]


def check_case(case, database):
    assert any(line[0] in "=!" for _, line in case.lines)
    replies = []
    creating = {"game": case.game, "packs": case.packs}
    for lines in sittings_of(case):
        with open_campaign("Case", db=database, **creating) as campaign:
            replies += [campaign.run(line).as_dict() for line in lines]
        creating = {}
    compare(case.lines, replies)
