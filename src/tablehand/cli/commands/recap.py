"""`tablehand recap`."""

from itertools import islice, takewhile

from tablehand.cli.files import write
from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Out
from tablehand.core.refusal import Refusal
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import recap_of
from tablehand.table.reports.recap_markdown import as_markdown
from tablehand.table.viewing.viewers import DISPLAY, THE_GM


def recap(
    campaign: str,
    /,
    *,
    night: int | None = None,
    players: bool = False,
    db: Db = None,
    out: Out = None,
) -> None:
    """Print a night's story as Markdown: its scenes and notes, loot, advances and ledger.

    Parameters
    ----------
    campaign
        Its name.
    night
        A game night's number. Default: the last night played.
    players
        Leave out all that the players may not see.
    """
    with open_existing(db, campaign) as live:
        record = live.store.named(campaign)
        clearance = (DISPLAY if players else THE_GM).clearance(live.present.state.settings)
        played = nights(live, live.present, clearance)
        if night is None:
            chosen = list(islice(played, 1))
        else:
            since = takewhile(lambda one: one.number >= night, played)
            chosen = [one for one in since if one.number == night]
    if not chosen:
        now = live.present.state.table.night
        message = f"Nothing was played on game night {now if night is None else night}."
        raise Refusal("unknown_name", f"{message} It is now night {now}: play, or name another.")
    recaps = (recap_of(live.game, one, clearance) for one in reversed(chosen))
    write("\n".join(as_markdown(record.name, one) for one in recaps).encode(), out)
