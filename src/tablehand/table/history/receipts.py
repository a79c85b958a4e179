"""What a command answered, kept under its retry key so that a retry gets the same answer."""

from msgspec import Struct, json
from msgspec.structs import replace

from tablehand.core.chance.dice import Die
from tablehand.core.chance.sources import Wanted
from tablehand.core.refusal import Refusal
from tablehand.table.history.log import Entry, Log, reading_the_log
from tablehand.table.history.results import Result


class _Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    result: Result
    facts_in: int = 0
    """The entry whose first act has the result's facts, which are not stored twice."""
    wanted: tuple[tuple[Die, ...], str] | None = None
    """The dice or the card that the refusal asked the player to type."""
    forcible_reason: str = ""
    """The reason for a refusal that the speaker may overrule."""


def write_receipt(result: Result, entry: Entry | None, refusal: Refusal | None) -> bytes:
    if isinstance(refusal, Wanted):
        return json.encode(_Receipt(result, wanted=(refusal.dice, refusal.card_for)))
    if refusal and refusal.forcible:
        return json.encode(_Receipt(result, forcible_reason=refusal.reason))
    if entry and entry.acts and entry.acts[0].facts == result.facts:
        return json.encode(_Receipt(replace(result, facts=()), entry.seq))
    return json.encode(_Receipt(result))


def read_receipt(log: Log, body: str) -> tuple[Result, Refusal | None]:
    with reading_the_log():
        receipt = json.decode(body, type=_Receipt)
        result = receipt.result
        if receipt.facts_in:
            result = replace(result, facts=log.entry(receipt.facts_in).acts[0].facts)
    if receipt.wanted and result.error:
        return result, Wanted(result.error.message, *receipt.wanted)
    if receipt.forcible_reason and result.error:
        return result, Refusal(result.error.code, receipt.forcible_reason, forcible=True)
    return result, None
