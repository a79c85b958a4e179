"""`tablehand sheet`."""

import re
from pathlib import Path

from tablehand.cli.options import Db, Flag
from tablehand.cli.output_files import gm_view, write
from tablehand.core.refusal import Refusal
from tablehand.exchange import printing
from tablehand.exchange.printing import Paper


def sheet(
    *names: str,
    campaign: str,
    db: Db = None,
    blank: Flag = False,
    cards: Flag = False,
    rules: Flag = False,
    paper: Paper = "a4",
    out: Path | None = None,
) -> None:
    """Write character sheets, NPC cards or the house rules as PDF. Needs the extra "pdf".

    Parameters
    ----------
    names
        Characters or groups. Default: every hero, or with --cards every NPC.
    campaign
        The campaign's name.
    blank
        One sheet to fill in by hand.
    cards
        Cards to cut out, several to a page.
    rules
        The house rules, as a handout for the players.
    paper
        The size of the page.
    out
        The file to write. Default: a new one in this folder, named after what it holds.
    """
    if blank + rules + bool(cards or names) > 1:
        raise Refusal("syntax", "Choose one: names (with or without --cards), --blank or --rules.")
    view = gm_view(db, campaign)
    if blank or rules:
        document = (printing.blank_sheet if blank else printing.handout)(view, campaign)
    else:
        document = (printing.cards if cards else printing.sheets)(view, names, campaign)
    path = out or _unused(document.title)
    write(printing.as_pdf(document, paper), path)
    print(f"Wrote {path}.")


def _unused(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", title.lower())) or "sheet"
    path = Path(f"{stem}.pdf")
    copy = 1
    while path.exists():
        copy += 1
        path = Path(f"{stem}-{copy}.pdf")
    return path
