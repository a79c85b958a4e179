"""Playing a transcript in this process, which is far quicker than starting one for each."""

from tablehand import open_campaign
from tests.cases.run import compare, read_cases
from tests.support import ROOT

FILES = sorted((ROOT / "tests" / "cases").rglob("*.case"))
CASES = [case for file in FILES for case in read_cases(file)]


def check_case(case, database):
    assert any(line[0] in "=!" for _, line in case.lines)
    replies = []
    campaign = open_campaign("Case", db=database, game=case.game, packs=case.packs)
    for _, line in case.lines:
        if line == "restart":
            campaign.close()
            campaign = open_campaign("Case", db=database)
        elif line.startswith(">"):
            replies.append(campaign.run(line[1:].strip()).as_dict())
    campaign.close()
    compare(case.lines, replies)
