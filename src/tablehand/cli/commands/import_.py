"""`tablehand import`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tablehand.cli.files import read
from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, FileOrInput, Json
from tablehand.cli.output import print_json
from tablehand.core.layouts.arrivals import SHEET_LIMIT, too_much
from tablehand.core.names import counted, listed
from tablehand.core.refusal import Refusal
from tablehand.exchange.formats import SIZE_LIMIT
from tablehand.exchange.imports import plan_of, warnings_of
from tablehand.exchange.review import Review, book_named
from tablehand.exchange.updates import plan_update
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.prep.bestiary import Bestiary

_LONG = 100
"""A file of so many characters shows its progress."""

_NamesAndWarnings = tuple[tuple[str, ...], tuple[str, ...]]


def import_(
    file: FileOrInput,
    /,
    *,
    campaign: str,
    db: Db = None,
    update: bool = False,
    bestiary: bool = False,
    skip_bad: bool = False,
    dry_run: bool = False,
    as_json: Json = False,
) -> None:
    """Bring characters into a campaign, as one step that one undo takes back.

    Parameters
    ----------
    file
        Stat blocks, a Savaged.us or Foundry export, a roster or a character file. - reads
        standard input.
    campaign
        The campaign's name.
    update
        Bring those who are already there up to date, and say what changes.
    bestiary
        Keep them in Prep's bestiary, off the table. It takes thousands.
    skip_bad
        Leave out any character that cannot be read, and import the rest.
    dry_run
        Say what would be imported, and change nothing.
    """
    data = read(file, SIZE_LIMIT)
    if update and (bestiary or skip_bad):
        raise Refusal("syntax", "--update takes neither --bestiary nor --skip-bad. Leave one out.")
    with open_existing(db, campaign) as live:
        if update:
            _update(live, data, dry_run=dry_run, as_json=as_json)
            return
        review = Review(live.game, live.present.state, data, _with_progress)
        _check(review, skip_bad=skip_bad, bestiary=bestiary)
        if bestiary:
            names, warnings = _into_bestiary(live, review, file, dry_run=dry_run)
        else:
            names, warnings = _onto_table(live, review, dry_run=dry_run)
    warnings = (*(f"Left out. {bad.refusal.reason}" for bad in review.unread), *warnings)
    if as_json:
        print_json({"ok": True, "imported": names, "warnings": warnings})
        return
    many = counted(len(names), "character")
    whom = " into the bestiary" if bestiary else f": {listed(names)}"
    print(f"{'Would import' if dry_run else 'Imported'} {many}{whom}.")
    for warning in warnings:
        print(f"  {warning}")


def _onto_table(live: LiveCampaign, review: Review, *, dry_run: bool) -> _NamesAndWarnings:
    planned = plan_of(live.game, live.present.state, review.arrivals)
    if not dry_run and (refusal := live.run(planned.lines).refusal):
        raise refusal
    return planned.imported, planned.warnings


def _into_bestiary(
    live: LiveCampaign, review: Review, file: str, *, dry_run: bool
) -> _NamesAndWarnings:
    bestiary = Bestiary(live.store, live.game, live.id)
    book = "Standard input" if file == "-" else book_named(Path(file).name)
    kept = bestiary.fit(review.creatures) if dry_run else bestiary.add(book, review.creatures)
    return tuple(one.foe.name for one in kept), warnings_of(review.arrivals)


def _update(live: LiveCampaign, data: bytes, *, dry_run: bool, as_json: bool) -> None:
    update = plan_update(live.game, live.present.state, data)
    if update.lines and not dry_run and (refusal := live.run(update.lines).refusal):
        raise refusal
    if as_json:
        imported = [*update.changes, *update.added]
        reply = {"imported": imported, "changes": update.changes, "warnings": update.warnings}
        print_json({"ok": True, **reply})
        return
    updated, added = ("Would update", "Would add") if dry_run else ("Updated", "Added")
    for name, changes in update.changes.items():
        print(f"{updated} {name}:" if changes else f"{name} is up to date.")
        for change in changes:
            print(f"  {change}")
    if update.added:
        print(f"{added} {listed(update.added)}.")
    for warning in update.warnings:
        print(warning)


def _check(review: Review, *, skip_bad: bool, bestiary: bool) -> None:
    if len(review.arrivals) > SHEET_LIMIT and not bestiary:
        raise Refusal("too_large", f"{too_much().reason} Or keep them in Prep: add --bestiary.")
    if review.unread and not skip_bad:
        refusal = review.unread[0].refusal
        rest = counted(len(review.arrivals), "good character")
        raise Refusal(refusal.code, f"{refusal.reason} To import only the {rest}, add --skip-bad.")


def _with_progress(parts: Sequence[Any]) -> Iterable[Any]:
    if len(parts) < _LONG or not sys.stderr.isatty():
        return parts
    # Imported here, so that a short import does not wait for it to load.
    from rich.console import Console
    from rich.progress import track

    return track(parts, "Reading", console=Console(stderr=True), transient=True)
