"""`tablehand import`."""

from tablehand.cli.input_files import FileOrInput, read
from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Flag, Json
from tablehand.cli.output import print_json
from tablehand.cli.updating import update_from
from tablehand.core.names import counted, listed
from tablehand.exchange.formats import SIZE_LIMIT
from tablehand.exchange.imports import plan


def import_(
    file: FileOrInput,
    /,
    *,
    campaign: str,
    db: Db = None,
    update: Flag = False,
    dry_run: Flag = False,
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
    dry_run
        Say what would be imported, and change nothing.
    """
    if update:
        update_from(read(file, SIZE_LIMIT), campaign, db, dry_run=dry_run, as_json=as_json)
        return
    with open_existing(db, campaign) as live:
        planned = plan(live.game, live.present.state, read(file, SIZE_LIMIT))
        if not dry_run and (refusal := live.run(planned.lines).refusal):
            raise refusal
    if as_json:
        print_json({"ok": True, "imported": planned.imported, "warnings": planned.warnings})
        return
    many = counted(len(planned.imported), "character")
    print(f"{'Would import' if dry_run else 'Imported'} {many}: {listed(planned.imported)}.")
    for warning in planned.warnings:
        print(f"  {warning}")
