"""What applies here? Every rule asks this, and none names an Edge."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.language.values import Mention
from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.model.records import Record
from tablehand.core.names import fold, listed
from tablehand.core.rules.effects import use_effect
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.entries import name_key
from tablehand.games.savage.model.sources import Index, Term
from tablehand.games.savage.model.vocabulary import KEYS, Fact, RollFact

PRONE = "prone"

_LOW_RANKS = ("2", "3", "4", "5")
_MUCH_BIGGER = 3


class Occasion(Record, frozen=True, omit_defaults=True):
    """What a rule knows of the roll that it asks about. With no `kind` it asks about the sheet."""

    kind: str = ""
    trait: str = ""
    other: Mention | None = None
    """Who is at the other end of it."""
    weapon: str = ""
    """Or the power."""
    type: str = ""
    """Of damage, or the kind of hazard."""
    versus: str = ""
    """The skill that is being resisted."""
    facts: tuple[RollFact, ...] = ()
    using: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    """Both hold the labels of sources."""


AT_REST = Occasion()


def unaffected(play: Play, character: Character) -> bool:
    """Whether nothing can apply to them: a quick test, for what a simulation asks most."""
    if character.has_clauses or character.items or character.prone:
        return False
    if play.table.round:
        for other in play.characters.values():
            if (
                other.edges or other.effects or other.ancestry or other.hindrances
            ) and other.side == character.side:
                return False
    return True


def applying(
    play: Play, character: Character, key: str, occasion: Occasion = AT_REST, *, sheet: bool = True
) -> list[Modifier]:
    """What changes `key` for this character here, each under the name of its source.

    Without `sheet`, their own Edges and worn items are left out, as under a typed number.
    """
    found: list[Modifier] = []
    if sheet and (character.edges or character.hindrances or character.ancestry):
        index = play.content.sheet(character.edges, character.hindrances, character.ancestry)
        if key in index.own:
            found += _holding(play, index.own[key], character, None, occasion)
    if character.effects or character.prone or occasion.using:
        for index in _passing(play, character, occasion):
            if key in index.own:
                found += _holding(play, index.own[key], character, None, occasion)
        found += _from_effects(character, key, occasion)
    if sheet and character.items:
        found += _from_worn(character, key)
    if play.table.round and key in play.content.shared_keys:
        found += _from_allies(play, character, key, occasion)
    if occasion.ignore:
        found = [modifier for modifier in found if modifier.reason not in occasion.ignore]
    if occasion.other and occasion.other in play.characters:
        other = play.characters[occasion.other]
        if character.has_clauses or other.has_clauses or other.prone or occasion.using:
            found += between(play, character, other, key, occasion)
    elif occasion.kind and "attack" not in occasion.facts and character.has_clauses:
        # An attack asks `between` for each target. Any other roll may have no one opposite.
        found += _paired(play, character, None, key, occasion)
    return found


def between(
    play: Play, character: Character | None, other: Character, key: str, occasion: Occasion
) -> list[Modifier]:
    """The part of `applying` that depends on who is at the other end, for one of many targets."""
    found = imposed(play, other, character, key, occasion)
    return found + _paired(play, character, other, key, occasion) if character else found


def _paired(
    play: Play, character: Character, other: Character | None, key: str, occasion: Occasion
) -> list[Modifier]:
    return [
        modifier
        for index in indexes(play, character, occasion)
        if key in index.paired
        for modifier in _holding(play, index.paired[key], character, other, occasion)
        if modifier.reason not in occasion.ignore
    ]


def imposed(
    play: Play, bearer: Character, roller: Character | None, key: str, occasion: Occasion
) -> list[Modifier]:
    """The part of `between` that the one at the other end brings: their Deflection or weakness."""
    found: list[Modifier] = []
    for index in indexes(play, bearer):
        if key in index.others:
            found += _holding(play, index.others[key], bearer, roller, occasion)
    return found


def total(
    play: Play, character: Character, key: str, occasion: Occasion = AT_REST, *, sheet: bool = True
) -> int:
    """The amounts that apply, as one: their sum, or for some keys the best. 0 if none does."""
    found = applying(play, character, key, occasion, sheet=sheet)
    return KEYS[key].combine([modifier.amount for modifier in found]) if found else 0


def has(play: Play, character: Character, key: str, occasion: Occasion = AT_REST) -> bool:
    return bool(applying(play, character, key, occasion))


def eased(
    play: Play, character: Character, key: str, occasion: Occasion, penalty: Modifier
) -> Modifier:
    """`penalty`, less what `key` ignores of it."""
    sources = applying(play, character, key, occasion)
    if not sources:
        return penalty
    left = min(0, penalty.amount + sum(source.amount for source in sources))
    how = "worsened" if left < penalty.amount else "eased" if left else "ignored"
    return Modifier(left, f"{penalty.reason} ({how} by {listed(s.reason for s in sources)})")


def use_up(play: Play, name: str, modifiers: Iterable[Modifier]) -> None:
    """These have changed a roll of `name`'s, which counts against `uses=` and `per_round`."""
    character = play.characters[name]
    limited = {label for index in indexes(play, character) for label in index.limits}
    if not (limited or character.effects):
        return
    for label in dict.fromkeys(modifier.reason for modifier in modifiers):
        if label in character.effects:
            use_effect(play, name, label)
        if label in limited and play.table.round:
            play.change(name, counted=(*play.characters[name].counted, label))


def indexes(play: Play, character: Character, occasion: Occasion = AT_REST) -> list[Index]:
    """Everything that gives this character clauses, but for their allies."""
    found = []
    if character.edges or character.hindrances or character.ancestry:
        found.append(play.content.sheet(character.edges, character.hindrances, character.ancestry))
    if character.effects or character.prone or occasion.using:
        found += _passing(play, character, occasion)
    return found


def _passing(play: Play, character: Character, occasion: Occasion) -> Iterator[Index]:
    content = play.content
    if character.prone:
        yield content.condition(PRONE)
    for title, effect in character.effects.items():
        if effect.source:
            yield content.lasting(title, effect.source, tuple(effect.details.items()))
        elif not (effect.roll or effect.numbers or (character.prone and fold(title) == PRONE)):
            yield content.condition(title)
    if occasion.using:
        own = content.entries(character.edges, character.hindrances, character.ancestry)
        labels = {entry.label for entry in own} | character.effects.keys()
        yield from (content.borrowed(label) for label in occasion.using if label not in labels)


def _from_effects(character: Character, key: str, occasion: Occasion) -> list[Modifier]:
    """The numbers that were typed with `effect`."""
    return [
        Modifier(amount, title)
        for title, effect in character.effects.items()
        if (amount := _typed(effect, key, occasion))
    ]


def _typed(effect: Effect, key: str, occasion: Occasion) -> int:
    if key == "roll":
        return effect.roll if effect.adds_to(occasion.trait) else 0
    return effect.numbers.get(key, 0)


def _from_worn(character: Character, key: str) -> list[Modifier]:
    worn = [
        Modifier(item.numbers[key], name)
        for name, item in character.items.items()
        if item.worn and key in item.numbers
    ]
    if key != "armor" or not worn[1:]:
        return worn
    best, second, *_ = sorted(worn, key=lambda layer: -layer.amount)
    return [best, Modifier(second.amount // 2, second.reason)]


def _from_allies(play: Play, character: Character, key: str, occasion: Occasion) -> list[Modifier]:
    """Two allies' source of the same name counts once."""
    found: dict[str, Modifier] = {}
    roster = play.table.roster
    for name, leader in play.characters.items():
        if not (leader.edges or leader.effects or leader.ancestry or leader.hindrances):
            continue
        if leader.side != character.side or leader.incapacitated or name == character.name:
            continue
        for index in indexes(play, leader):
            if key in index.allies and not character.far and {name, character.name} <= {*roster}:
                terms = [t for t in index.allies[key] if _reaches(play, t, leader, character)]
                other = play.characters.get(occasion.other or "")
                found |= {m.reason: m for m in _holding(play, terms, character, other, occasion)}
    return list(found.values())


def _reaches(play: Play, term: Term, leader: Character, ally: Character) -> bool:
    if term.clause.to == "allies" or not ally.wild:
        return True
    return any("leads_wild_cards" in index.own for index in indexes(play, leader))


def _holding(
    play: Play, terms: list[Term], bearer: Character, other: Character | None, occasion: Occasion
) -> list[Modifier]:
    return [t.modifier for t in terms if t.always or holds(play, t, bearer, other, occasion)]


def holds(
    play: Play, term: Term, bearer: Character, other: Character | None, occasion: Occasion
) -> bool:
    clause = term.clause
    label = term.modifier.reason
    if (
        (term.traits and fold(occasion.trait) not in term.traits)
        or (term.except_traits and fold(occasion.trait) in term.except_traits)
        or (clause.powers and not _among(occasion.weapon, clause.powers))
        or (clause.during and occasion.kind not in clause.during)
        or (clause.toggle == "off" and label not in occasion.using)
        or (term.versus and fold(occasion.versus) not in term.versus)
        or (clause.types and not _among(occasion.type, clause.types))
        or (clause.except_types and _among(occasion.type, clause.except_types))
        or (clause.subject and not _about_subject(term, bearer, occasion))
        or 0 < clause.per_round <= bearer.counted.count(label)
    ):
        return False
    return all(_is_so(play, fact, bearer, other, occasion) for fact in term.when) and not any(
        _is_so(play, fact, bearer, other, occasion) for fact in clause.unless
    )


def _among(kind: str, kinds: tuple[str, ...]) -> bool:
    return name_key(kind) in map(name_key, kinds)


def _about_subject(term: Term, bearer: Character, occasion: Occasion) -> bool:
    match term.clause.subject:
        case "weapon" | "weapon_if_any" if term.subject:
            return name_key(occasion.weapon if occasion.kind else bearer.wields) == term.subject
        case "type":
            return name_key(occasion.type) == term.subject
        case "fact":
            return term.subject in occasion.facts
    return True


def _is_so(
    play: Play, fact: Fact, bearer: Character, other: Character | None, occasion: Occasion
) -> bool:
    if fact in _OF_BEARER:
        return _OF_BEARER[fact](play, bearer)
    if fact in _OF_OTHER:
        return other is not None and _OF_OTHER[fact](play, bearer, other)
    return bool(occasion.type) if fact == "typed" else fact in occasion.facts


def size_of(play: Play, character: Character) -> int:
    size = character.size
    if not character.has_clauses:
        return size
    least = total(play, character, "least_size")
    size += total(play, character, "size")
    return max(size, least) if least else size


def _melee_in_hand(play: Play, bearer: Character) -> bool:
    weapon = bearer.weapons.get(bearer.wields)
    fighting = play.content.skills[play.rules.skills].called("Fighting")
    return weapon is not None and weapon.skill == fighting


def _unarmored(play: Play, bearer: Character) -> bool:
    return not (bearer.armor or _from_worn(bearer, "armor"))


# A fact about the bearer reads only what is stored, and a number on the sheet is asked for with
# no one at the other end. So no effect can come to depend on itself.
_OF_BEARER: dict[Fact, Callable[[Play, Character], bool]] = {
    "wild_card": lambda play, one: one.wild,
    "extra": lambda play, one: not one.wild,
    "joker": lambda play, one: one.card in JOKERS,
    "low_card": lambda play, one: (one.card or "")[:-1] in _LOW_RANKS,
    "shaken": lambda play, one: one.shaken,
    "stunned": lambda play, one: one.stunned,
    "held": lambda play, one: bool(one.held),
    "prone": lambda play, one: one.prone,
    "wounded": lambda play, one: one.wounds > 0,
    "aiming": lambda play, one: bool(one.aim),
    "has_edge": lambda play, one: bool(one.edges),
    "unarmored": _unarmored,
    "melee_in_hand": _melee_in_hand,
    "size_below_3": lambda play, one: one.size < 3,
}
_OF_OTHER: dict[Fact, Callable[[Play, Character, Character], bool]] = {
    "hostile": lambda play, one, other: one.side != other.side,
    "adjacent": lambda play, one, other: other.name in one.threatens,
    "other_vulnerable": lambda play, one, other: other.vulnerable,
    "other_shaken": lambda play, one, other: other.shaken,
    "other_joker": lambda play, one, other: other.card in JOKERS,
    "other_much_bigger": lambda play, one, other: (
        size_of(play, other) - size_of(play, one) >= _MUCH_BIGGER
    ),
}


def facing(occasion: Occasion, other: str | None) -> Occasion:
    """The same occasion, as the one at the other end of it meets it."""
    return replace(occasion, other=other, using=(), ignore=())
