"""`tablehand recap`."""

from itertools import islice, takewhile

from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Out
from tablehand.cli.output_files import write
from tablehand.core.model.facts import Audience
from tablehand.core.refusal import Refusal
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import recap_of
from tablehand.table.reports.recap_markdown import as_markdown


def recap(campaign: str, /, *, night: int | None = None, db: Db = None, out: Out = None) -> None:
    """Print a night's fights, notable rolls, awards and ledger as Markdown, as the GM sees them.

    Parameters
    ----------
    campaign
        Its name.
    night
        A game night's number. Default: the last night played.
    """
    with open_existing(db, campaign) as live:
        record = live.store.named(campaign)
        played = nights(live, live.present, Audience.GM)
        if night is None:
            chosen = list(islice(played, 1))
        else:
            since = takewhile(lambda one: one.number >= night, played)
            chosen = [one for one in since if one.number == night]
    if not chosen:
        now = live.present.state.table.night
        message = f"Nothing was played on game night {now if night is None else night}."
        raise Refusal("unknown_name", f"{message} It is now night {now}: play, or name another.")
    recaps = (recap_of(live.game, one, Audience.GM) for one in reversed(chosen))
    write("\n".join(as_markdown(record.name, one) for one in recaps).encode(), out)
