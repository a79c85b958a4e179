"""What only the story knows: the Edges that `using=` switches on and `ignore=` switches off."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.names import unknown
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.entries import edge_key, name_key, split_bracket
from tablehand.games.savage.model.defined.sources import Term
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion, holds, index_on

_OF_DAMAGE = ("damage", "damage_dice", "double_damage", "ap")


def toggled(play: Play, name: str, using: tuple[str, ...], ignore: tuple[str, ...]) -> Occasion:
    """An occasion with these names, as typed, switched on and off."""
    if not (using or ignore):
        return AT_REST
    character = play.characters[name]
    return Occasion(
        # Of two Phobias, the bare name brings in the first, but `ignore=` leaves out both.
        using=tuple(label for typed in using for label in _labels(play, character, typed)[:1]),
        ignore=tuple(label for typed in ignore for label in _labels(play, character, typed)),
    )


def _labels(play: Play, character: Character, typed: str) -> list[str]:
    content = play.content
    entries = content.entries(character.edges, character.hindrances, character.ancestry)
    meant = content.entry(typed)
    keys = {edge_key(typed), name_key(meant.label if meant else typed)}
    labels = [
        entry.label
        for entry in entries
        if keys
        & {name_key(n) for e in (entry, *content.included(entry)) for n in (e.name, e.label)}
        or name_key(entry.granted_by) in keys
    ]
    labels += [name for name in (*character.effects, *character.items) if name_key(name) in keys]
    if labels:
        return labels
    if option := content.option(typed):
        return [option.label]
    written = character.edges + character.hindrances
    if any(keys & {edge_key(one), name_key(split_bracket(one)[0])} for one in written):
        if not meant:
            text = f"The table has no numbers for {typed}. Add any with mod=."
            play.tell_numbers(text, character.name)
        return [entry.label for entry in entries if meant and entry.name == meant.name]
    if meant is None:
        own = (entry.label for entry in entries)
        known = [*own, *content.options, *content.edges, *content.hindrances, *content.abilities]
        raise unknown("Edge, Hindrance or ability", typed, known)
    play.forbid(f"{character.name} does not have {meant.label}.")
    return [meant.label]


class Toggle(Struct, frozen=True):
    """Something that a roll card can offer."""

    name: str
    option: Literal["using", "ignore"] | None
    """The option of the line that takes `name`. None for a free reroll that needs no asking for."""
    free_reroll: bool
    note: str


def toggles_for(play: Play, character: Character, occasion: Occasion) -> list[Toggle]:
    """The toggles and free rerolls that would count on this roll, or on an attack's damage."""
    content = play.content
    entries = content.entries(character.edges, character.hindrances, character.ancestry)
    notes = {entry.label: entry.edge.note for entry in entries}
    notes |= {name: option.note for name, option in content.options.items()}
    everything = replace(occasion, using=(*notes, *character.effects))
    other = play.characters.get(occasion.other or "")
    found: dict[str, Toggle] = {}
    for key, term in _terms(play, character, everything):
        if key in _OF_DAMAGE and "attack" not in occasion.facts:
            continue
        asked = replace(everything, kind="damage") if key in _OF_DAMAGE else everything
        label = term.modifier.reason
        toggle = term.clause.toggle
        if (toggle or key == "free_reroll") and holds(play, term, character, other, asked):
            free = key == "free_reroll" or (label in found and found[label].free_reroll)
            option: Literal["using", "ignore"] = "using" if toggle == "off" else "ignore"
            found[label] = Toggle(label, option if toggle else None, free, notes.get(label, ""))
    return list(found.values())


def _terms(play: Play, character: Character, occasion: Occasion) -> Iterator[tuple[str, Term]]:
    index = index_on(play, character, occasion)
    for key, terms in (*index.own.items(), *index.paired.items()):
        yield from ((key, term) for term in terms)
