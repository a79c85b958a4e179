"""Which power a name means, what it can take, and what it costs."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.names import find, listed, nearest, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.entries import name_key, split_bracket
from tablehand.games.savage.model.defined.powers import Power, PowerMod
from tablehand.games.savage.model.derived.traits import arcane_skill, skill_named

_OWN_KEYS = ("damage", "ap", "rounds", "shifts", "skill", "type")


class Known(Struct, frozen=True):
    """A power as one character casts it."""

    name: str
    source: str
    """Its name in the content. A sheet's name may add a remark: `Bolt (ice)`."""
    power: Power


def power_names(play: Play, character: Character | None) -> list[str]:
    return list(dict.fromkeys((*(character.powers if character else ()), *play.content.powers)))


def for_sheet(power: Power) -> Power:
    """A sheet keeps only what a `power` line can give, so the rest follows the content."""
    return Power(cost=power.cost, **{key: getattr(power, key) for key in _OWN_KEYS})


def source_of(play: Play, name: str) -> str | None:
    return source_in(play.content, name)


def source_in(content: Content, name: str) -> str | None:
    powers = content.powers
    if name in powers:
        return name
    return find(name, powers, name_key) or find(split_bracket(name)[0], powers, name_key)


def _known(play: Play, name: str, own: Power | None) -> Known:
    source = source_of(play, name)
    if source is None:
        assert own
        return Known(name, name, own)
    power = play.content.powers[source]
    if own:
        given = {key: value for key in _OWN_KEYS if (value := getattr(own, key))}
        power = replace(power, cost=own.cost, **given)
        power = replace(power, minutes=0) if own.rounds else power
    return Known(name, source, power)


def halves_of(play: Play, character: Character, known: Known) -> list[Known]:
    """What can be cast by knowing this: itself, or each half of a two-sided power."""
    own = character.powers
    halves = (
        _known(play, half, own.get(half) or own.get(known.name)) for half in known.power.halves
    )
    return list(halves) or [known]


def sheet_powers(play: Play, character: Character) -> Iterator[Known]:
    """All that their sheet lets them cast."""
    for name, own in character.powers.items():
        yield from halves_of(play, character, _known(play, name, own))


def look_up_power(play: Play, character: Character, typed: str) -> Known | None:
    """The sheet's before the content's."""
    own = character.powers
    if name := typed if typed in own else find(typed, own) or find(typed, own, name_key):
        return _known(play, name, own[name])
    source = find(typed, play.content.powers, name_key)
    if source is None:
        return None
    same = (known for known in sheet_powers(play, character) if known.source == source)
    return next(same, None) or _known(play, source, None)


def power_named(play: Play, character: Character, typed: str, cost: int | None = None) -> Known:
    """With a cost, any name will do."""
    if known := look_up_power(play, character, typed):
        return known
    if cost is None:
        refusal = unknown("power", typed, power_names(play, character))
        message = f"{refusal} To cast another, give its cost=."
        raise Refusal(refusal.code, message, nearest=refusal.nearest)
    return Known(typed, typed, Power(cost=cost))


def half_for(play: Play, caster: Character, known: Known, targets: tuple[str, ...]) -> Known:
    """Of a two-sided power, the hostile half for a foe and the other for anyone else."""
    halves = halves_of(play, caster, known)
    at_foe = bool(targets) and play.characters[targets[0]].side != caster.side
    return next((half for half in halves if half.power.hostile == at_foe), halves[0])


def skill_for(play: Play, caster: Character, power: Power) -> str | None:
    if power.skill:
        return skill_named(play, power.skill) or power.skill
    return arcane_skill(play, caster)


def mods_for(play: Play, power: Power) -> dict[str, PowerMod]:
    """Its own modifiers, then the common ones that it takes as it is or with one of its own."""
    forms = [power, *(power.with_mods({word: mod}) for word, mod in power.mods.items())]
    return power.mods | {
        word: mod
        for word, mod in play.content.modifiers.items()
        if word not in power.mods and any(form.takes(mod) for form in forms)
    }


def modified(play: Play, known: Known, typed: Iterable[str]) -> Power:
    """The power with these modifiers, if it takes them all together."""
    if not typed:
        return known.power.with_mods({})
    offered = mods_for(play, known.power)
    chosen: dict[str, PowerMod] = {}
    for one in typed:
        word = find(one, offered)
        if word is None:
            near = nearest(one, offered)
            advice = f'Did you mean "{near}"?' if near else f"Use {listed(offered, 'or')}."
            raise Refusal(
                "bad_value", f'{known.name} does not take "{one}". {advice}', nearest=near
            )
        group = offered[word].group
        for other, mod in chosen.items():
            if other == word or (group and group == mod.group):
                raise Refusal("bad_value", f"{word} cannot be taken with {other}. Keep one.")
        chosen[word] = offered[word]
    power = known.power.with_mods(chosen)
    for word, mod in chosen.items():
        if not power.takes(mod):
            message = f"Cast this way, {known.name} has no {mod.needs} for {word}. Leave it out."
            raise Refusal("bad_value", message)
    return power


def price_of(power: Power, recipients: int) -> int:
    """Of a power that has been `modified`."""
    further = power.more * max(0, recipients - 1)
    return power.cost + further + sum(mod.cost for mod in power.mods.values())
