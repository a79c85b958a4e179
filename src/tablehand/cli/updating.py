"""`tablehand import --update`."""

from tablehand.cli.opening import open_existing
from tablehand.cli.output import print_json
from tablehand.core.names import listed
from tablehand.exchange.updates import plan_update


def update_from(
    data: bytes, campaign: str, db: str | None, *, dry_run: bool, as_json: bool
) -> None:
    with open_existing(db, campaign) as live:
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
