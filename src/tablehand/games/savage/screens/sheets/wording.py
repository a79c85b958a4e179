"""What is on a sheet, in a player's words, for screens and paper alike."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.layouts import profile
from tablehand.core.names import counted, listed, signed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Entry, is_major, plain_name
from tablehand.games.savage.model.defined.pack import RANKS
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.defined.vocabulary import KEYS, Clause, amounts
from tablehand.games.savage.model.derived.traits import (
    called,
    not_automated,
    rank_at,
    size_of,
    step_of,
)
from tablehand.games.savage.model.dice import RAISE_SIDES, die_text
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.packs.descriptions import describe_clause
from tablehand.games.savage.powers.knowing import source_of
from tablehand.games.savage.scenes.injuries import INJURIES, LASTS
from tablehand.games.savage.scenes.rest import duration

UNKNOWN = "Not automated: the table keeps it as a note."
_PLAIN_KEYS = ("parry", "toughness", "armor", "pace", "size", "damage", "max_pp")


def standing(character: Character) -> str:
    if character.vehicle:
        return "Vehicle"
    return "Wild Card" if character.wild else "Extra"


def subtitle(play: Play, character: Character) -> str:
    parts = [standing(character)]
    parts += [character.ancestry] if character.ancestry else []
    if character.hero:
        parts += [RANKS[rank_at(character.advances)]]
        parts += [counted(character.advances, "Advance")] if character.advances else []
    if size := size_of(play, character):
        parts.append(f"Size {signed(size)}")
    return " · ".join(parts)


def weapon_words(weapon: Weapon) -> str:
    parts = [weapon.damage, "/".join(map(str, weapon.range))]
    parts += [f"AP {weapon.ap}" if weapon.ap else "", f"RoF {weapon.rof}" if weapon.rof > 1 else ""]
    added = {"to hit": weapon.bonus, "Parry": weapon.parry}
    parts += (f"{signed(amount)} {what}" for what, amount in added.items() if amount)
    marks = {f"Reach {weapon.reach}": weapon.reach, "Heavy": weapon.heavy, "area": weapon.blast}
    marks[f"raise d{weapon.raise_sides}"] = weapon.raise_sides != RAISE_SIDES
    parts += (*(mark for mark, has in marks.items() if has), weapon.type)
    return ", ".join(filter(None, parts))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}." if text else ""


def entry_words(play: Play, entry: Entry) -> str:
    """Its note, and those numbers that need no explaining. With no note, all that it does."""
    clauses = entry.edge.clauses(major=entry.major)
    if entry.edge.note:
        figures = (words for clause in clauses for words in _figures(play, clause, entry.subject))
        return f"{sentence(entry.edge.note)} {sentence(', '.join(figures))}".strip()
    return sentence("; ".join(map(describe_clause, clauses))) or "It changes no number."


def _figures(play: Play, clause: Clause, subject: str) -> Iterator[str]:
    """Nothing, if more narrows the clause than its traits, its subject or the player's say."""
    broad = replace(clause, on=(), toggle=None, subject=None)
    if broad != Clause(**{key: getattr(clause, key) for key in amounts(clause)}):
        return
    if clause.subject not in (None, "trait", "weapon"):
        return
    traits = [subject] if clause.subject == "trait" and subject else list(clause.on)
    if clause.roll:
        names = dict.fromkeys(called(play, trait) for trait in traits)
        yield f"{signed(clause.roll)} {listed(names) or 'to the roll'}"
    for key, amount in amounts(clause).items():
        if key in _PLAIN_KEYS:
            yield KEYS[key].words.format(value=amount, signed=signed(amount))


def written_words(play: Play, character: Character, written: str) -> str:
    """For an Edge or a Hindrance as this sheet has it."""
    entry = play.content.entry(written)
    if entry is None:
        return UNKNOWN
    idle = written in not_automated(play, character)
    return entry_words(play, entry) + (" It does nothing until the brackets are filled." * idle)


def present_die(play: Play, character: Character, trait: str) -> tuple[int, str]:
    """The step that they roll now, and a note of the sheet's own if that is another."""
    own = character.traits[trait]
    step = step_of(play, character, trait) or 0
    return step, "" if step == own else f"from {die_text(own)}"


def degree_of(written: str) -> str:
    return "Major" if is_major(written) else "Minor"


def edges(play: Play, character: Character) -> tuple[profile.Entry, ...]:
    return tuple(
        profile.Entry(edge, written_words(play, character, edge), _times(character.edges, edge))
        for edge in dict.fromkeys(character.edges)
    )


def hindrances(play: Play, character: Character) -> tuple[profile.Entry, ...]:
    return tuple(
        profile.Entry(plain_name(one), written_words(play, character, one), degree_of(one))
        for one in character.hindrances
    )


def inborn(play: Play, character: Character) -> tuple[profile.Entry, ...]:
    """What comes with their ancestry."""
    granted = (one for one in play.content.entries((), (), character.ancestry) if one.granted_by)
    return tuple(
        profile.Entry(one.label, entry_words(play, one), "Major" if one.major else "")
        for one in granted
    )


def injuries(character: Character) -> tuple[profile.Entry, ...]:
    return tuple(
        profile.Entry(INJURIES[injury.name], tag=LASTS[injury.lasts])
        for injury in character.injuries
    )


def power_words(power: Power) -> str:
    parts = [f"{power.cost} PP", power.damage, f"AP {power.ap}" if power.ap else ""]
    if power.rounds:
        parts.append(counted(power.rounds, "round"))
    elif power.minutes:
        parts.append(duration(power.minutes))
    return ", ".join(filter(None, parts))


def power_entry(play: Play, name: str, power: Power) -> profile.Entry:
    """`power` has the numbers, which a sheet may have changed."""
    source = source_of(play, name)
    note = (
        play.content.powers[source].note if source else "The table rolls it; you say what it does."
    )
    return profile.Entry(name, sentence(note), power_words(power))


def powers(play: Play, character: Character) -> tuple[profile.Entry, ...]:
    return tuple(power_entry(play, name, power) for name, power in character.powers.items())


def _times(names: Iterable[str], name: str) -> str:
    times = list(names).count(name)
    return f"× {times}" if times > 1 else ""
