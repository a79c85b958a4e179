"""A campaign as the Python library offers it."""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import Self

from tablehand.core.names import listed
from tablehand.core.refusal import Refusal
from tablehand.games import game_names, load_game
from tablehand.store import CampaignRecord, Missing, Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.creation import create_campaign
from tablehand.table.packs.verbs import pack_line
from tablehand.table.replies import Reply

_Path = str | PathLike[str]


class Campaign:
    """An open campaign, played as its GM. Get one from `open_campaign`."""

    def __init__(self, live: LiveCampaign) -> None:
        self._live = live

    def run(self, line: str, *, key: str | None = None) -> Reply:
        """Run one line of the table language. A refusal is a reply whose `ok` is false.

        A `key` used before is not run again, and gets that command's result.
        """
        return self._live.run(line, key=key)

    def close(self) -> None:
        self._live.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_campaign(
    name: str,
    *,
    db: _Path | None = None,
    game: str | None = None,
    packs: Iterable[_Path] = (),
    seed: int | None = None,
) -> Campaign:
    """Open a campaign, or create it with `game` and `packs` (built-in names or files).

    Raises `Refusal` if that cannot be done. With a `seed`, the table's dice repeat.
    """
    store = open_store(None if db is None else fspath(db), name, game)
    try:
        record = find_or_create(store, name, game, [fspath(pack) for pack in packs])
        return Campaign(LiveCampaign(store, record, seed))
    except BaseException:
        store.close()
        raise


def open_store(db: str | None, name: str, game: str | None) -> Store:
    """With no game there is no campaign to create, so a mistyped `db` leaves no file behind."""
    try:
        return Store(db, create=game is not None)
    except Missing as missing:
        raise _not_there(f'There is no campaign "{name}". {missing}') from None


def _not_there(problem: str) -> Refusal:
    games = listed(game_names(), "or")
    return Refusal("unknown_name", f"{problem} To create it, name its game (--game): {games}.")


def find_or_create(
    store: Store, name: str, game: str | None, packs: Iterable[str]
) -> CampaignRecord:
    if game is None:
        try:
            return store.named(name)
        except Refusal as refusal:
            if refusal.code != "unknown_name":
                raise
            raise _not_there(refusal.message) from None
    wanted = load_game(game)
    record = store.find(name)
    if record is None:
        try:
            return create_campaign(store, name, game, [pack_line(wanted, pack) for pack in packs])
        except Refusal:
            # Another process may have created it this instant.
            if (record := store.find(name)) is None:
                raise
    if record.game != wanted.name:
        title = load_game(record.game).title
        advice = "Leave the game out, or give a new campaign another name."
        raise Refusal("bad_value", f'"{record.name}" plays {title}. {advice}')
    return record
