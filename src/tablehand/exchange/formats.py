"""Telling a file's format from its content, and reading its characters."""

import json
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, Source, too_much
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.text import decode, unfenced
from tablehand.exchange.characters import is_character_file, other_game, read_character_file
from tablehand.exchange.rosters import NAME, known_columns, read_roster
from tablehand.exchange.spreadsheets import find_header
from tablehand.exchange.tidying import without_escape_codes
from tablehand.games import all_games

SIZE_LIMIT = 5 * 1024 * 1024

# A stat block may open with a bracket too: [WC] Mara.
_JSON = re.compile(r'\s*(\{\s*("|\}|$|\w+\s*:|\'|/)|\[\s*([{\["\]]|$))')
_EXPORT = re.compile(r'\s*\{"tablehand":"campaign"')
_IN_ANY_GAME = "Give a character file, or a CSV with a name column."
_WITH_A_GAMES_FORMATS = (
    'Give a stat block with an "Attributes:" line, a Savaged.us or Foundry export, or a CSV with a '
    "name column."
)


def read_file(play: AnyPlay, data: bytes) -> Sequence[Arrival | Source]:
    """A format that is read as a whole gives arrivals. Any other gives sources, yet to be read."""
    if len(data) > SIZE_LIMIT:
        raise too_much()
    text = without_escape_codes(decode(data).lstrip("\ufeff").rstrip("\x00\x1a"))
    if _EXPORT.match(text):
        message = "This is the export of a whole campaign. Restore it instead of importing it."
        raise Refusal("bad_value", message)
    arrivals = [] if "\x00" in text else _read(play, unfenced(text))
    if not arrivals:
        advice = _WITH_A_GAMES_FORMATS if play.game.readers else _IN_ANY_GAME
        raise Refusal("syntax", f"No characters found. {advice}")
    return arrivals


def _read(play: AnyPlay, text: str) -> Sequence[Arrival | Source]:
    if _JSON.match(text):
        source = _parsed(text)
        if is_character_file(source):
            return [read_character_file(play, source)]
        return _in_a_games_format(play, source)
    header = find_header(text, NAME)
    # A roster's notes may quote a stat block, and a stat block's prose may hold the word "name".
    sure = header and len(known_columns(play, header)) > 1
    arrivals = [] if sure else _in_a_games_format(play, text)
    if header and not arrivals:
        rows = list(islice(read_roster(play, text, header), SHEET_LIMIT + 1))
        if len(rows) > SHEET_LIMIT:
            raise too_much()
        if sure and not rows:
            raise Refusal("syntax", "No characters found. Add a row for each, under the header.")
        return rows
    return arrivals


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = error.lineno
    except (ValueError, RecursionError):
        line = 1
    raise Refusal("syntax", f"The JSON breaks at line {line}. Export it again.")


def _in_a_games_format(play: AnyPlay, source: Any) -> list[Source]:
    own = play.game.readers
    if own and own.recognises(source):
        return own.sources(play, source)
    for game in all_games():
        if game.name != play.game.name and (readers := game.readers) and readers.recognises(source):
            raise other_game(play.game, game.title)
    return []
