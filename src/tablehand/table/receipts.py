"""What a command answered, kept under its retry key so that a retry gets the same answer."""

from msgspec import Struct, json
from msgspec.structs import replace

from tablehand.table.log import Entry, Log, reading_the_log
from tablehand.table.replies import Result


class _Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    result: Result
    facts_in: int = 0
    """The entry whose first act has the result's facts, which are not stored twice."""


def write_receipt(result: Result, entry: Entry | None) -> bytes:
    if entry and entry.acts and entry.acts[0].facts == result.facts:
        return json.encode(_Receipt(replace(result, facts=()), entry.seq))
    return json.encode(_Receipt(result))


def read_receipt(log: Log, body: str) -> Result:
    with reading_the_log():
        receipt = json.decode(body, type=_Receipt)
        if receipt.facts_in:
            return replace(receipt.result, facts=log.entry(receipt.facts_in).acts[0].facts)
        return receipt.result
