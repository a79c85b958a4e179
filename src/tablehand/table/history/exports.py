"""A whole campaign as one file: a heading, its log, its prep, its pictures, and a seal."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from json import dumps
from typing import Annotated, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from tablehand.core.model.state import State
from tablehand.core.names import new_name
from tablehand.core.refusal import Refusal
from tablehand.core.text import decode
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.store.pictures import PictureStore, picture_id
from tablehand.table.history.changes import pictures_in, snapshot_of
from tablehand.table.history.log import UNREADABLE, Log, decode_entry, reading_the_log
from tablehand.table.history.verification import DamagedLog, LogChecker
from tablehand.table.pictures import check_saved
from tablehand.table.prep.encounters import Encounter, Prep

FORMAT = 2
EXPORT_LIMIT = 500_000_000
"""The most bytes that a restore will read."""

_CHUNK = 65_536
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_Count = Annotated[int, Meta(ge=0)]


class _Kind(Struct, frozen=True):
    tablehand: Literal["campaign"]
    format: int


class _Heading(_Kind, frozen=True):
    name: str
    game: str
    entries: _Count
    encounters: _Count = 0
    pictures: _Count = 0

    @property
    def lines(self) -> int:
        """In the whole file, with itself and the seal."""
        return self.entries + self.encounters + self.pictures + 2


class _Saved(Struct, frozen=True):
    encounter: Encounter


class _Picture(Struct, frozen=True):
    picture: str
    jpeg: bytes


class _Seal(Struct, frozen=True):
    sha256: str


class Export(Struct, frozen=True):
    """A file that has been checked from end to end."""

    name: str
    game: str
    entries: list[bytes]
    state: State
    encounters: list[Encounter]
    pictures: list[bytes]

    def restore(self, store: Store, name: str | None) -> CampaignRecord:
        with store.database.transaction():
            record = store.create(self.name if name is None else name, self.game, self.entries)
            store.keep_snapshot(record.id, len(self.entries), snapshot_of(self.state))
            Prep(store, load_game(self.game), record.id).merge(self.encounters)
            pictures = PictureStore(store, record.id)
            for body in self.pictures:
                pictures.keep(body)
        return record


def export_campaign(store: Store, record: CampaignRecord) -> Iterator[bytes]:
    """The campaign as it stands when the first chunk is asked for. Play may go on meanwhile."""
    digest = hashlib.sha256()
    chunk = bytearray()
    for text in _lines(store, record):
        line = _ascii(text) + b"\n"
        digest.update(line)
        chunk += line
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk) + json.encode(_Seal(digest.hexdigest())) + b"\n"


def _lines(store: Store, record: CampaignRecord) -> Iterator[str]:
    head = store.head(record.id)
    if not head:
        raise Refusal("unknown_name", "This campaign has been deleted. Choose another.")
    log = Log(store, record.id)
    encounters = Prep(store, load_game(record.game), record.id).all()
    pictures = PictureStore(store, record.id)
    used = pictures.ids()
    with reading_the_log():
        if used:  # One that was uploaded and never put anywhere is left behind.
            used = sorted(pictures_in(log.changes(1, head)).intersection(used))
        heading = _Heading(
            tablehand="campaign",
            format=FORMAT,
            name=record.name,
            game=record.game,
            entries=head,
            encounters=len(encounters),
            pictures=len(used),
        )
        yield json.encode(heading).decode()
        for body in log.bodies(1, head):
            decode_entry(body)  # Damage is better found now than on the day of the restore.
            yield body
    for encounter in encounters:
        yield json.encode(_Saved(encounter)).decode()
    for picture in used:
        jpeg = pictures.get(picture)
        if jpeg is None or picture_id(jpeg) != picture:
            message = "One of this campaign's pictures is damaged or gone. Export from a backup."
            raise Refusal("storage", message)
        yield json.encode(_Picture(picture, jpeg)).decode()


def _ascii(text: str) -> bytes:
    """PowerShell reads a program's output in the console's code page. Only ASCII survives that."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda letters: dumps(letters[0])[1:-1], text)
    return text.encode()


def restore_campaign(store: Store, data: bytes, name: str | None = None) -> CampaignRecord:
    """A new campaign, under `name` or the one in the file."""
    return read_export(data).restore(store, name)


def export_too_large() -> Refusal:
    message = f"An export has at most {EXPORT_LIMIT // 10**6} MB. Check that this is the file."
    return Refusal("too_large", message)


def read_export(data: bytes) -> Export:
    if len(data) > EXPORT_LIMIT:
        raise export_too_large()
    lines = [line.encode() for text in decode(data).split("\n") if (line := text.strip())]
    heading = _read_heading(lines[0] if lines else b"")
    bodies = iter(_unsealed(heading, lines))
    entries = list(islice(bodies, heading.entries))
    game = load_game(heading.game)
    checker = LogChecker(game)
    try:
        checker.read(entries)
        state = checker.state()
    except DamagedLog as damage:
        raise _spoiled(f"is damaged: {damage}") from None
    return Export(
        heading.name,
        game.name,
        entries,
        state,
        encounters=[_read_encounter(body) for body in islice(bodies, heading.encounters)],
        pictures=[_read_picture(body) for body in bodies],
    )


def _read_encounter(body: bytes) -> Encounter:
    try:
        encounter = json.decode(body, type=_Saved).encounter
        return replace(encounter, name=new_name(encounter.name))
    except (*UNREADABLE, Refusal):
        raise _spoiled("is damaged: an encounter cannot be read") from None


def _read_picture(body: bytes) -> bytes:
    with suppress(*UNREADABLE, Refusal):
        line = json.decode(body, type=_Picture)
        check_saved(line.jpeg)
        if picture_id(line.jpeg) == line.picture:
            return line.jpeg
    raise _spoiled("is damaged: a picture cannot be read")


def _read_heading(line: bytes) -> _Heading:
    try:
        found = json.decode(line, type=_Kind).format
        if found > FORMAT:
            message = f"This export is in format {found}, from a newer tablehand. Upgrade first."
            raise Refusal("bad_value", message)
        return json.decode(line, type=_Heading)
    except UNREADABLE:
        raise Refusal(
            "bad_value",
            "This is not a campaign export: its first line does not say so. "
            "Use a file made by tablehand export, as it was written.",
        ) from None


def _unsealed(heading: _Heading, lines: list[bytes]) -> list[bytes]:
    *sealed, last = lines
    try:
        seal = json.decode(last, type=_Seal)
    except UNREADABLE:
        if len(lines) > heading.lines:
            raise _spoiled(f"has other text after line {heading.lines}") from None
        raise _spoiled(f"is cut short at line {len(lines)} of {heading.lines}") from None
    digest = hashlib.sha256()
    for line in sealed:
        digest.update(line + b"\n")
    if digest.hexdigest() != seal.sha256 or len(lines) != heading.lines:
        raise _spoiled("has been changed since it was written")
    return sealed[1:]


def _spoiled(how: str) -> Refusal:
    return Refusal(
        "bad_value", f"This export {how}. Nothing was restored: use another copy, or export again."
    )
