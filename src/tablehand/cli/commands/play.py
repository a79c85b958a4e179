"""`tablehand play`."""

import sys

from tablehand.cli.options import Db, Json, Repeated
from tablehand.cli.output import print_json
from tablehand.cli.terminal.reply_text import reply_text
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.language.lines import is_blank
from tablehand.table.library import find_or_create


def play(
    campaign: str,
    /,
    *,
    db: Db = None,
    game: str | None = None,
    pack: Repeated = (),
    seed: int | None = None,
    as_json: Json = False,
) -> None:
    """Play a campaign from the terminal, as its GM.

    Parameters
    ----------
    campaign
        Its name.
    game
        five-by-five, savage or pentra. Needed only to create the campaign.
    pack
        A built-in pack or a file, for a new campaign. May be repeated.
    seed
        Makes the table's dice repeat.
    """
    with Store(db) as store:
        live = LiveCampaign(store, find_or_create(store, campaign, game, pack), seed)
        if sys.stdin.isatty() and not as_json:
            from tablehand.cli.terminal.prompt import run_prompt

            run_prompt(live, campaign)
            return
        for raw in sys.stdin.buffer:
            text = raw.decode(errors="surrogateescape")
            if is_blank(text):
                continue
            if as_json:
                print_json(live.run(text).as_dict())
            else:
                print(reply_text(live, live.run(text)), flush=True)
