"""The keys of a reply that give the state, encoded once for all who share a clearance."""

from typing import Any

from msgspec import Raw, json

from tablehand.web.sights import Sight, remembered


@remembered
def _sheet(sight: Sight, name: str) -> Raw:
    return Raw(json.encode(sight.sheet(sight.state.characters[name])))


@remembered
def _shared(sight: Sight) -> dict[str, Any]:
    return {
        "pending": Raw(json.encode(sight.pending())),
        "characters": {one.name: _sheet(sight, one.name) for one in sight.seen()},
        "table": Raw(json.encode(sight.table())),
    }


def projection(sight: Sight) -> dict[str, Any]:
    shared = _shared(sight.shared)
    seen = shared["characters"]
    own = {name: _sheet(sight, name) for name in sight.viewer.characters if name in seen}
    return shared | {"characters": seen | own}
