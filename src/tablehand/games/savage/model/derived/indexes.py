"""All that a character has, indexed: Edges, ancestry, effects, worn items and being prone."""

from collections.abc import Iterator
from functools import lru_cache

from tablehand.core.model.facts import Modifier
from tablehand.core.names import fold
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.sources import Index, Source, indexed, merged, of_numbers
from tablehand.games.savage.model.defined.vocabulary import Clause

PRONE = "prone"
INDEXED_FIELDS = frozenset(("edges", "hindrances", "ancestry", "effects", "items", "prone"))
"""All that `index_of` reads of a character."""

_KEPT = 256
_Pairs = tuple[tuple[str, int], ...]
_FrozenEffect = tuple[str, int, tuple[str, ...], _Pairs, str, tuple[tuple[str, int | str], ...]]
_NOTHING = Index()
_recent: dict[int, tuple[Index, Character, Content]] = {}


def index_of(content: Content, character: Character) -> Index:
    if not (character.effects or character.items or character.prone):
        if character.edges or character.hindrances or character.ancestry:
            return content.sheet(character.edges, character.hindrances, character.ancestry)
        return _NOTHING
    # A character holds dicts and cannot be hashed, so it is kept alive and known by identity.
    key = id(character)
    kept = _recent.get(key)
    if kept is None or kept[2] is not content:
        if len(_recent) >= _KEPT:
            _recent.clear()
        kept = _recent[key] = _index_of(content, character), character, content
    return kept[0]


def unaffected(play: Play, one: Character) -> bool:
    """Whether nothing of their own or an ally's can apply to them: one test in place of many."""
    if one.edges or one.effects or one.items or one.hindrances or one.ancestry or one.prone:
        return False
    return not (leaders_of(play) if play.memo is None else play.memo)


def leaders_of(play: Play) -> dict[str, list[tuple[str, Index]]]:
    """For each key that someone lends to their allies, those who do."""
    leaders: dict[str, list[tuple[str, Index]]] | None = play.memo
    if leaders is None:
        leaders = play.memo = {}
        for name, character in play.characters.items():
            index = index_of(play.content, character)
            for key in index.allies:
                leaders.setdefault(key, []).append((name, index))
    return leaders


def _index_of(content: Content, character: Character) -> Index:
    """What is left of an effect's rounds and uses changes nothing that it does."""
    effects = tuple(
        (title, one.roll, one.on, (*one.numbers.items(),), one.source, (*one.details.items(),))
        for title, one in character.effects.items()
    )
    worn = tuple(
        (name, (*item.numbers.items(),)) for name, item in character.items.items() if item.worn
    )
    sheet = character.edges, character.hindrances, character.ancestry
    return _built(content, sheet, effects, worn, prone=character.prone)


@lru_cache(maxsize=1024)
def _built(
    content: Content,
    sheet: tuple[tuple[str, ...], tuple[str, ...], str],
    effects: tuple[_FrozenEffect, ...],
    worn: tuple[tuple[str, _Pairs], ...],
    *,
    prone: bool,
) -> Index:
    parts = [content.sheet(*sheet), of_numbers(_worn(worn), on_sheet=True)]
    if prone:
        parts.append(content.condition(PRONE))
    for title, roll, on, numbers, source, details in effects:
        if source:
            parts.append(content.lasting(title, source, details))
        elif not (roll or numbers or (prone and fold(title) == PRONE)):
            parts.append(content.condition(title))
        typed = Source(title, (Clause(roll=roll, on=on),))
        parts.append(indexed([typed], content.skills.values(), on_sheet=False))
        parts.append(of_numbers(((k, Modifier(n, title)) for k, n in numbers), on_sheet=False))
    return merged(parts)


def _worn(worn: tuple[tuple[str, _Pairs], ...]) -> Iterator[tuple[str, Modifier]]:
    """Of worn armor only the best counts in full, and a second layer half."""
    numbers = [(key, Modifier(amount, name)) for name, pairs in worn for key, amount in pairs]
    yield from (number for number in numbers if number[0] not in ("armor", "min_str"))
    layers = sorted((m for key, m in numbers if key == "armor"), key=lambda layer: -layer.amount)
    for layer, share in zip(layers, (1, 2), strict=False):
        yield "armor", Modifier(layer.amount // share, layer.reason)
