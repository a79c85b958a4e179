"""A recap as Markdown, in which everyone's text stays text."""

import re
from collections.abc import Iterable
from itertools import groupby

from tablehand.table.reports.ledger import Account, parts_of
from tablehand.table.reports.recap import Recap

_GM_ONLY = " (GM only)"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_HTML_OR_IMAGE = re.compile(r"(\\.)|<|!(?=\[)")


def as_markdown(campaign: str, recap: Recap) -> str:
    blocks = [f"# {_text(campaign)}: {recap.title}", _text(f"{recap.day}. {recap.summary}")]
    if recap.notes:
        blocks.append(_quoted(recap.notes.text, hidden=recap.notes.hidden))
    for scene in recap.scenes:
        blocks.append(f"## {_text(scene.title)}")
        for are_notes, lines in groupby(scene.lines, key=lambda line: line.kind == "note"):
            if are_notes:
                blocks += (_quoted(line.text, hidden=line.hidden) for line in lines)
            else:
                blocks.append(_list(line.text + _GM_ONLY * line.hidden for line in lines))
    for passage in recap.passages:
        blocks += [f"## {_text(passage.title)}", _list(passage.lines)]
    ledger = recap.ledger
    if ledger.by_name:
        rows = ([*_cells(account), account.held] for account in ledger.by_name)
        blocks.append(f"## {_text(ledger.resource)}")
        blocks.append(_table(["Who", "Gained", "Spent", "Why", "Held"], rows))
    if ledger.by_reason:
        blocks.append(_table(["Why", "Gained", "Spent", "Who"], map(_cells, ledger.by_reason)))
    return "\n\n".join(blocks) + "\n"


def _list(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_text(line)}" for line in lines)


def _quoted(markdown: str, *, hidden: bool) -> str:
    """Someone's own Markdown, less HTML and images. The quote ends whatever it leaves open."""
    safe = _HTML_OR_IMAGE.sub(lambda found: found[1] or f"\\{found[0]}", markdown)
    lines = [*safe.splitlines(), *["", _GM_ONLY.strip()] * hidden]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _cells(account: Account) -> list[str]:
    return [account.label, str(account.gained), str(account.spent), parts_of(account)]


def _table(columns: list[str], rows: Iterable[list[str]]) -> str:
    rule = "|---|--:|--:|" + "---|" * (len(columns) - 3)
    head, *body = (f"| {' | '.join(map(_text, cells))} |" for cells in (columns, *rows))
    return "\n".join([head, rule, *body])


def _text(text: str) -> str:
    """The text on one line, escaped so that it cannot open markup, a list or a link."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
