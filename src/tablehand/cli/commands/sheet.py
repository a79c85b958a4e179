"""`tablehand sheet`."""

import re
from pathlib import Path

from tablehand.cli.files import write
from tablehand.cli.opening import gm_view, open_existing
from tablehand.cli.options import Db
from tablehand.core.refusal import Refusal
from tablehand.exchange import printing, rendering
from tablehand.exchange.rendering import Paper
from tablehand.exchange.take_home import to_take_home


def sheet(
    *names: str,
    campaign: str,
    db: Db = None,
    blank: bool = False,
    cards: bool = False,
    rules: bool = False,
    take_home: bool = False,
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
    take_home
        Not PDF but one web page, which opens anywhere and lists what could be bought next.
    paper
        The size of the page.
    out
        The file to write. Default: a new one in this folder, named after what it holds.
    """
    if blank + rules + bool(cards or names) > 1:
        raise Refusal("syntax", "Choose one: names (with or without --cards), --blank or --rules.")
    if take_home and (blank or cards or rules):
        raise Refusal("syntax", "--take-home is for characters' sheets. Give it only names.")
    with open_existing(db, campaign) as live:
        view = gm_view(live)
        campaign = live.store.named(campaign).name
        if blank or rules:
            document = (printing.blank_sheet if blank else printing.handout)(view, campaign)
        elif cards:
            document = printing.cards(view, names, campaign)
        else:
            sheets = printing.sheets(view, names, campaign)
            document = printing.with_portraits(sheets, view, live.pictures)
    path = out or _unused(document.title, "html" if take_home else "pdf")
    write(to_take_home(document, view) if take_home else rendering.as_pdf(document, paper), path)
    print(f"Wrote {path}.")


def _unused(title: str, ending: str) -> Path:
    stem = "-".join(re.findall(r"\w+", title.lower())) or "sheet"
    path = Path(f"{stem}.{ending}")
    copy = 1
    while path.exists():
        copy += 1
        path = Path(f"{stem}-{copy}.{ending}")
    return path
