"""What applies here? Every rule asks this, and none names an Edge."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.language.values import Mention
from tablehand.core.model.facts import Modifier
from tablehand.core.model.records import Record
from tablehand.core.names import fold, listed
from tablehand.core.rules.effects import from_worn, use_effect
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.entries import name_key
from tablehand.games.savage.model.defined.sources import Index, Term, merged
from tablehand.games.savage.model.defined.vocabulary import KEYS, Fact, RollFact
from tablehand.games.savage.model.derived.indexes import index_of, leaders_of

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
    wild_sides: int = 0
    """Of the Wild Die, if the line names another."""


AT_REST = Occasion()


def applying(
    play: Play, character: Character, key: str, occasion: Occasion = AT_REST, *, sheet: bool = True
) -> list[Modifier]:
    """What changes `key` for this character here, each under the name of its source.

    Without `sheet`, their own Edges and worn items are left out, as under a typed number.
    """
    if occasion.using:
        index = index_on(play, character, occasion)
    else:
        index = index_of(play.content, character)
    from_allies = play.table.round and key in leaders_of(play)
    if not (key in index.own or from_allies or key in index.paired or occasion.other):
        return []
    other = play.characters.get(occasion.other or "")
    found: list[Modifier] = []
    if key in index.own:
        for term in index.own[key]:
            if (sheet or not term.on_sheet) and (
                term.always or holds(play, term, character, None, occasion)
            ):
                found.append(term.modifier)
    if from_allies:
        found += _from_allies(play, character, key, occasion)
    # An attack asks `between` for each of its targets. Any other roll may have no one opposite.
    if key in index.paired and (other or (occasion.kind and "attack" not in occasion.facts)):
        found += _holding(play, index.paired[key], character, other, occasion)
    if occasion.ignore:
        found = [modifier for modifier in found if modifier.reason not in occasion.ignore]
    return found + imposed(play, other, character, key, occasion) if other else found


def between(
    play: Play, character: Character, other: Character, key: str, occasion: Occasion
) -> list[Modifier]:
    """The part of `applying` that depends on who is at the other end, for one of many targets."""
    terms = index_on(play, character, occasion).paired.get(key, [])
    own = _holding(play, terms, character, other, occasion)
    kept = [modifier for modifier in own if modifier.reason not in occasion.ignore]
    return kept + imposed(play, other, character, key, occasion)


def imposed(
    play: Play, bearer: Character, roller: Character | None, key: str, occasion: Occasion
) -> list[Modifier]:
    """The part of `between` that the one at the other end brings: their Deflection or weakness."""
    terms = index_of(play.content, bearer).others.get(key)
    return _holding(play, terms, bearer, roller, occasion) if terms else []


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
    """These have changed a roll of `name`'s, which counts against `uses=` and any limit."""
    character = play.characters[name]
    index = index_of(play.content, character)
    if not (index.limits or index.fight_limits or character.effects):
        return
    for label in dict.fromkeys(modifier.reason for modifier in modifiers):
        if label in character.effects:
            use_effect(play, name, label)
        if label in index.limits and play.table.round:
            play.change(name, counted=(*play.characters[name].counted, label))
        if label in index.fight_limits:
            play.change(name, spent=(*play.characters[name].spent, label))


def index_on(play: Play, character: Character, occasion: Occasion) -> Index:
    """All that they have, and whatever else `using=` has named."""
    content = play.content
    index = index_of(content, character)
    if not occasion.using:
        return index
    entries = content.entries(character.edges, character.hindrances, character.ancestry)
    own = {entry.label for entry in entries} | character.effects.keys()
    borrowed = [content.borrowed(label) for label in occasion.using if label not in own]
    return merged([index, *borrowed]) if borrowed else index


def _from_allies(play: Play, character: Character, key: str, occasion: Occasion) -> list[Modifier]:
    """Two allies' source of the same name counts once."""
    found: dict[str, Modifier] = {}
    roster = play.table.roster
    if character.far or character.name not in roster:
        return []
    other = play.characters.get(occasion.other or "")
    for name, index in leaders_of(play)[key]:
        leader = play.characters[name]
        able = name in roster and not leader.incapacitated
        if able and leader.side == character.side and name != character.name:
            led = not character.wild or "leads_wild_cards" in index.own
            terms = [term for term in index.allies[key] if led or term.clause.to == "allies"]
            found |= {m.reason: m for m in _holding(play, terms, character, other, occasion)}
    return list(found.values())


def troops_of(play: Play, leader: Character) -> list[str]:
    """Those whom their leadership reaches. With no fight, that is whoever is in the scene."""
    wild_cards = has(play, leader, "leads_wild_cards")
    present = (play.characters[name] for name in play.roster(play.table.roster))
    return [
        one.name
        for one in present
        if one.side == leader.side
        and (wild_cards or not one.wild)
        and not (one.name == leader.name or one.far or one.incapacitated or one.vehicle)
    ]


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
        or 0 < clause.per_fight <= bearer.spent.count(label)
    ):
        return False
    return all(_is_so(play, f, label, bearer, other, occasion) for f in term.when) and not any(
        _is_so(play, f, label, bearer, other, occasion) for f in clause.unless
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
    play: Play,
    fact: Fact,
    label: str,
    bearer: Character,
    other: Character | None,
    occasion: Occasion,
) -> bool:
    if fact in _OF_BEARER:
        return _OF_BEARER[fact](play, bearer)
    if fact in _OF_OTHER:
        return other is not None and _OF_OTHER[fact](play, bearer, other)
    if fact in ("other_is_cause", "other_is_not_cause"):
        cause = bearer.effects[label].by if label in bearer.effects else None
        return other is not None and (other.name == cause) == (fact == "other_is_cause")
    return bool(occasion.type) if fact == "typed" else fact in occasion.facts


def size_of(play: Play, character: Character) -> int:
    size = character.size
    if not character.has_clauses:
        return size
    own = index_of(play.content, character).own
    if not ("size" in own or "least_size" in own):
        return size
    least = total(play, character, "least_size")
    size += total(play, character, "size")
    return max(size, least) if least else size


def _melee_in_hand(play: Play, bearer: Character) -> bool:
    weapon = bearer.weapons.get(bearer.wields)
    fighting = play.content.skills[play.rules.skills].called("Fighting")
    return weapon is not None and weapon.skill == fighting


def shields_of(character: Character) -> list[Modifier]:
    """What is worn and adds to Parry."""
    return [shield for shield in from_worn(character, "parry") if shield.amount > 0]


def unarmored(play: Play, bearer: Character) -> bool:
    worn = (item for item in bearer.items.values() if item.worn)
    return not (bearer.armor or any("armor" in item.numbers for item in worn))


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
    "unarmored": unarmored,
    "melee_in_hand": _melee_in_hand,
    "size_below_3": lambda play, one: one.size < 3,
}
_OF_OTHER: dict[Fact, Callable[[Play, Character, Character], bool]] = {
    "hostile": lambda play, one, other: one.side != other.side,
    "adjacent": lambda play, one, other: other.name in one.threatens,
    "other_vulnerable": lambda play, one, other: other.vulnerable,
    "other_shaken": lambda play, one, other: other.shaken,
    "other_never_unarmed": lambda play, one, other: has(play, other, "never_unarmed"),
    "other_natural_weapons": lambda play, one, other: has(play, other, "natural_weapon"),
    "other_shielded": lambda play, one, other: bool(shields_of(other)),
    "other_joker": lambda play, one, other: other.card in JOKERS,
    "other_is_caster": lambda play, one, other: any(p.target == one.name for p in other.active),
    "other_much_bigger": lambda play, one, other: (
        size_of(play, other) - size_of(play, one) >= _MUCH_BIGGER
    ),
}


def facing(occasion: Occasion, other: str | None) -> Occasion:
    """The same occasion, as the one at the other end of it meets it."""
    return replace(occasion, other=other, using=(), ignore=())
