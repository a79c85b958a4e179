"""A recap as Markdown, in which everyone's text stays text."""

import re

from tablehand.table.reports.ledger import Account, parts_of
from tablehand.table.reports.recap import Recap

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def as_markdown(campaign: str, recap: Recap) -> str:
    blocks = [f"# {_text(campaign)}: {recap.title}", _text(f"{recap.day}. {recap.summary}")]
    for passage in recap.passages:
        items = "\n".join(f"- {_text(line)}" for line in passage.lines)
        blocks += [f"## {_text(passage.title)}", items]
    if recap.ledger.by_name:
        blocks += [
            f"## {_text(recap.ledger.resource)}",
            _table("Who", "Why", recap.ledger.by_name),
            _table("Why", "Who", recap.ledger.by_reason),
        ]
    return "\n\n".join(blocks) + "\n"


def _table(first: str, last: str, accounts: tuple[Account, ...]) -> str:
    rows = (
        f"| {_text(a.label)} | {a.gained} | {a.spent} | {_text(parts_of(a))} |" for a in accounts
    )
    return "\n".join([f"| {first} | Gained | Spent | {last} |", "|---|--:|--:|---|", *rows])


def _text(text: str) -> str:
    """The text on one line, escaped so that it cannot open markup, a list or a link."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
