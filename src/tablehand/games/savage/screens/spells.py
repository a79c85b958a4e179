"""Powers by tapping: a caster's moves, the card of a casting, and what is running or due."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Card, Control, Prompt, Value, values
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.lasting import LASTS, powers_on
from tablehand.games.savage.model.character import Active, Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import called, rank_at
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.powers.devices import Imbue, devices_of
from tablehand.games.savage.powers.knowing import (
    Known,
    halves_of,
    look_up_power,
    mods_for,
    sheet_powers,
    skill_for,
)
from tablehand.games.savage.powers.results import dispellable, has_fresh_wounds, suffered
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.powers.upkeep import (
    SHRUGGED,
    SoulDrain,
    active_names,
    sheddable,
    upkeep_of,
)
from tablehand.games.savage.rolls.points import STORED
from tablehand.games.savage.scenes.rest import duration
from tablehand.games.savage.screens.aiming import BEST, POSSIBLE, PRESSING, USUAL, allies, foes

POWERS = "Powers"

_ASKED = ("trait", "against", "weapon", "edge", "ends", "effect", "rig", "device")
_MOD_LABELS = {
    "ap1": "AP 2",
    "ap2": "AP 4",
    "ap3": "AP 6",
    "range2": "Range ×2",
    "range3": "Range ×3",
}
_MOD_CHIPS = 4
_SHORT_OF_POINTS = 2


def castings(
    play: Play, caster: Character, target: Character | None
) -> Iterator[tuple[Power, Button]]:
    """A move for each power that they can cast. Only the first that deals damage is pressed."""
    struck = False
    for known, from_device in _castable(play, caster):
        power = known.power
        whom, likely = _aim(play, caster, known, target)
        if not (from_device or play.rules.no_power_points) and power.cost > caster.pp:
            likely = 0
        if power.damage and likely:
            likely = USUAL if struck else likely
            struck = True
        cast = line("cast", caster.name, known.name, target=whom, device=from_device or None)
        if whom:
            cast = cast.having(_usual_choices(play, power, play.characters[whom]))
        label = f"{known.name} (device)" if from_device else known.name
        unsure = (
            whom is None or power.asks == "edge" or (power.asks == "against" and not power.answers)
        )
        yield power, Button(label, cast, ask=unsure, likely=likely, kind=POWERS)


def _usual_choices(play: Play, power: Power, target: Character) -> dict[str, str]:
    """Spelt out, so that the card shows them as chosen."""
    if power.shifts:
        return {"trait": called(play, "Fighting")}
    if power.picks:
        return {"effect": power.picks[0]}
    if power.asks == "against" and power.answers:
        return {"against": power.answers[0]}
    if power.asks == "weapon" and target.weapons:
        return {"weapon": target.wields}
    return {}


def _castable(play: Play, caster: Character) -> Iterator[tuple[Known, bool]]:
    """Each with whether a device holds it."""
    for known in sheet_powers(play, caster):
        if skill_for(play, caster, known.power):
            yield known, False
    for device in devices_of(caster).values():
        if whole := look_up_power(play, caster, str(device.details["power"])):
            yield from ((half, True) for half in halves_of(play, caster, whole))


def _friends(play: Play, caster: Character) -> list[str]:
    return [caster.name, *allies(play, caster)]


def _aim(
    play: Play, caster: Character, known: Known, foe: Character | None
) -> tuple[str | None, int]:
    """The likeliest target, or None if the card must ask; and how likely the move is."""
    power = known.power
    if power.range == "self":
        return caster.name, POSSIBLE
    if power.hostile:
        if foe is None:
            return None, POSSIBLE
        spent = power.dispels or known.source in foe.effects or (power.holds and foe.held)
        return foe.name, BEST if power.damage else POSSIBLE if spent else USUAL
    if power.purpose == "heal":
        patient = max(_needy(play, caster, power), key=lambda one: one.wounds, default=None)
        return (patient.name, PRESSING) if patient else (None, 0)
    if power.purpose == "story":
        borne = power.more or (power.lasts and not power.story)
        return (caster.name if borne else None), 0 if play.table.round else POSSIBLE
    wanted = play.table.round and power.rounds and known.name not in active_names(play, caster)
    return caster.name, USUAL if wanted else POSSIBLE


def _needy(play: Play, caster: Character, power: Power) -> Iterator[Character]:
    """The friends whom a healing power would help, as far as the viewer can tell."""
    for name in _friends(play, caster):
        one = play.characters[name]
        hurt = play.knows_numbers(name) and has_fresh_wounds(play, one)
        if (power.heals and hurt) or suffered(one, power.clears or ()):
            yield one


def upkeep(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    for title in sheddable(character):
        yield Button(f"Shrug off {title}", line("shrug", name, title))
    for title in active_names(play, character):
        yield Button(f"Maintain {title}", line("maintain", name, title), kind=POWERS)
        yield Button(f"Dismiss {title}", line("dismiss", name, title), kind=POWERS)
    if SoulDrain.offered(play, character):
        likely = USUAL if character.pp < _SHORT_OF_POINTS else 0
        yield Button("Trade Fatigue for points", line("drain", name), likely=likely, kind=POWERS)
    if Imbue.offered(play, character):
        yield Button("Make a device", line("imbue", name), ask=True, kind=POWERS)
    if has(play, character, "rigs_pp"):
        yield Button("Rig up a gadget", line("cast", name, rig=True), ask=True, kind=POWERS)


def cast_card(play: Play, cast: Cast) -> Card:
    caster = play.characters[cast.actor]
    try:
        spell, targets = cast.spell(play)
    except Refusal:
        return Card(icon="sparkles")
    power = spell.power
    controls = [] if power.range == "self" else [_recipients(play, caster, power, targets)]
    controls += _choices(play, caster, spell, targets)
    controls.append(_mods(play, caster, spell))
    omits = [*_ASKED, *([] if cast.rig else ["power"])]
    omits += ["target"] if power.range == "self" else []
    omits += [] if power.damage and has(play, caster, "retraps") else ["trapping"]
    omits += ["short"] if play.rules.no_power_points else ["prepared"]
    return Card(
        title=spell.name,
        icon="zap" if power.damage else "heart-pulse" if power.heals else "sparkles",
        detail=_detail(spell),
        action="Cast",
        controls=tuple(controls),
        omits=tuple(omits),
    )


def _recipients(play: Play, caster: Character, power: Power, targets: tuple[str, ...]) -> Control:
    """The card starts on one foe or on the caster, and a tap on someone else replaces them."""
    likely = foes(play, caster) if power.hostile else _friends(play, caster)
    names = list(dict.fromkeys((*likely, *targets)))
    price = f"+{power.more} PP" if power.more and not play.rules.no_power_points else ""
    label = "At" if power.hostile else "On"
    picked = power.more and not power.hostile and targets not in ((), (caster.name,))
    if power.area or picked or targets[1:]:
        priced = (Value(name, detail="" if name in targets[:1] else price) for name in names)
        return Control("target", tuple(priced), label, many=True)
    further = (
        Value(name, f"{name} as well, {price}".removesuffix(", "), adds=True)
        for name in names
        if power.hostile and power.more and targets and name not in targets
    )
    return Control("target", values(names), label, rarer=tuple(further))


def _choices(
    play: Play, caster: Character, spell: Spell, targets: tuple[str, ...]
) -> Iterator[Control]:
    """What this power needs to be told."""
    power = spell.power
    first = play.characters[targets[0]] if targets else caster
    known = [play.characters[n] for n in targets if play.knows_numbers(n)]
    if power.shifts:
        yield Control("trait", values((called(play, "Fighting"), *ATTRIBUTES)))
    if power.picks:
        yield Control("effect", values(power.picks), "To leave them")
    if power.asks == "against":
        yield Control("against", values(power.answers), closed=bool(power.answers))
    if power.asks == "weapon" and any(one.weapons for one in known):
        arms = (name for one in known for name in weapons_of(play, one))
        yield Control("weapon", values(dict.fromkeys(arms)), closed=True)
    if power.asks == "edge":
        ranks = RANKS[: rank_at(caster.advances) + 1]
        lendable = (
            name
            for name, edge in play.content.edges.items()
            if edge.group in power.answers and edge.rank in ranks and not edge.replaces
        )
        yield Control("edge", values(lendable), closed=bool(power.answers))
    if power.dispels:
        unchosen = replace(spell, choices=replace(spell.choices, subject=""))
        borne = (
            one.power
            for _, one in dispellable(play, unchosen, first.name)
            if one.target == first.name
        )
        if names := dict.fromkeys(borne):
            yield Control("ends", values(names), closed=True)


def _mods(play: Play, caster: Character, spell: Spell) -> Control:
    """The power's own and a few that suit it are chips, and the rest drop down."""
    power = spell.power
    known = look_up_power(play, caster, spell.name)
    usual = known.power if known else power
    taken = {mod.group for mod in power.mods.values() if mod.group}
    chips: list[Value] = []
    rarer: list[Value] = []
    groups: set[str] = set()
    for word, mod in mods_for(play, usual).items():
        if word not in power.mods and (mod.group in taken or not power.takes(mod)):
            continue
        label = _MOD_LABELS.get(word, word.capitalize())
        price = f"+{mod.cost} PP" if mod.cost else "free"
        suits = mod.helps != power.hostile and not mod.story and mod.group not in groups
        if word in usual.mods or word in power.mods or (suits and len(chips) < _MOD_CHIPS):
            chips.append(Value(word, label, price))
            groups |= {mod.group} - {""}
        else:
            rarer.append(Value(word, f"{label}, {price}"))
    return Control("mods", tuple(chips), many=True, closed=True, rarer=tuple(rarer))


def _detail(spell: Spell) -> str:
    power = spell.power
    lasts = counted(power.rounds, "round") if power.rounds else ""
    parts = (
        spell.damage() if power.damage else "",
        f"AP {power.ap}" if power.ap else "",
        f"{spell.trait} {power.shifts}" if spell.trait else "",
        "" if power.damage or power.shifts else power.note,
        *(mod.note or mod.story for mod in power.mods.values()),
        f"{power.area} area" if power.area else "",
        lasts or (duration(power.minutes) if power.minutes else ""),
    )
    return " · ".join(part.removesuffix(".") for part in parts if part)


def _left(play: Play, power: Active) -> str:
    if power.minutes:
        return duration(power.ends - play.table.clock)
    return counted(power.until - (play.table.round or 1) + 1, "round")


def effect_detail(play: Play, character: Character, title: str) -> str:
    """The traits that an effect boosts, and how much is left of it."""
    known = play.knows_numbers(character.name)
    powers = (power for _, power in powers_on(play, character.name) if known and power.steps)
    boosts = dict.fromkeys(one.trait for one in powers if next(iter(one.gives), None) == title)
    return " · ".join(filter(None, (", ".join(boosts), _effect_left(play, character, title))))


def _effect_left(play: Play, character: Character, title: str) -> str:
    """How much is left of an effect that the rules time, if the viewer may know."""
    details = character.effects[title].details
    if play.knows_numbers(character.name) and STORED in details:
        return f"{details[STORED]} PP"
    if "shed" in details and "lowers" not in details and title not in _given(play, character):
        return "until shrugged off"
    if details.get(LASTS) in ("next_turn", "this_turn"):
        return "1 turn"
    timers = [
        power
        for caster, power in powers_on(play, character.name)
        if title in power.gives and play.knows_numbers(caster)
    ]
    last = max(timers, key=lambda power: (power.ends, power.until), default=None)
    return _left(play, last) if last else ""


def _given(play: Play, character: Character) -> set[str]:
    return {title for _, power in powers_on(play, character.name) for title in power.gives}


def kept_up(play: Play, caster: Character) -> Iterator[Badge]:
    """A power that its caster bears shows among their effects instead."""
    borne = {one.power for one in caster.active if one.target == caster.name and one.gives}
    elsewhere = (one for one in caster.active if one.power not in borne)
    for title, power in {one.power: one for one in elsewhere}.items():
        label = f"Keeping up {title} · {_left(play, power)}"
        yield Badge(label, "good", line("dismiss", caster.name, title), Audience.NUMBERS)


def due(play: Play, character: Character) -> Iterator[Prompt]:
    name = character.name
    table = play.table
    turn_ending = table.turn == name or table.finished[-1:] == (name,)
    if turn_ending and not (character.incapacitated or SHRUGGED in character.counted):
        for title, effect in sheddable(character).items():
            if effect.details.get("sheds") != "raise":
                shrug = Button(f"Roll {effect.details['shed']}", line("shrug", name, title))
                yield Prompt(f"{name} can try to shrug off {title}.", (shrug,), name)
    in_rounds = (power for power in character.active if not power.minutes)
    ending = (power for power in in_rounds if table.round and power.until == table.round)
    for title, power in {power.power: power for power in ending}.items():
        cost = upkeep_of(play, character, title)
        keep = Button("Maintain", line("maintain", name, title), f"{cost} PP" if cost else "")
        dismiss = Button("Dismiss", line("dismiss", name, title))
        buttons = (dismiss,) if cost > character.pp or power.rigged else (keep, dismiss)
        yield Prompt(f"{name}'s {title} runs out this round.", buttons, name)
