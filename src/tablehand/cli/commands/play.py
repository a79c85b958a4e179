"""`tablehand play`."""

import sys

from tablehand.cli.options import Db, Json, Repeated
from tablehand.cli.output import print_json
from tablehand.cli.terminal.reply_text import reply_text
from tablehand.core.refusal import Refusal
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.history.acts import state_after
from tablehand.table.language.lines import is_blank
from tablehand.table.library import find_or_create, open_store
from tablehand.table.packs.verbs import pack_line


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
    with open_store(db, campaign, game) as store:
        existed = store.find(campaign) is not None
        record = find_or_create(store, campaign, game, pack)
        live = LiveCampaign(store, record, seed)
        if existed and not all(_is_in_force(live, one) for one in pack):
            advice = f'Run: tablehand pack add PACK --campaign "{record.name}"'
            print(f"--pack is only for a new campaign, and was ignored. {advice}", file=sys.stderr)
        if sys.stdin.isatty() and not as_json:
            # Imported here, so that a script does not wait for prompt_toolkit to load.
            from tablehand.cli.terminal.prompt import run_prompt

            run_prompt(live, record.name)
        else:
            _play_input(live, as_json=as_json)


def _is_in_force(live: LiveCampaign, pack: str) -> bool:
    state = live.present.state
    try:
        return state_after(live.game, state, [pack_line(live.game, pack)]).packs == state.packs
    except Refusal:
        return False


def _play_input(live: LiveCampaign, *, as_json: bool) -> None:
    """Each line is answered before the next is read, so that a program can hold a conversation."""
    for raw in sys.stdin.buffer:
        text = raw.decode(errors="surrogateescape")
        if is_blank(text):
            continue
        if as_json:
            print_json(live.run(text).as_dict())
        else:
            print(reply_text(live, live.run(text)), flush=True)
