"""What a power leaves on its target: effects, a trait's steps, and the caster's timer."""

from msgspec.structs import replace

from tablehand.core.model.effects import Effect
from tablehand.core.names import counted, find
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.lasting import LASTS, begin_power
from tablehand.games.savage.model.character import UNARMED, Active, Character, Play
from tablehand.games.savage.model.defined.entries import name_key
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.derived.effects import has, total
from tablehand.games.savage.model.derived.traits import size_of
from tablehand.games.savage.model.dice import Damage, read_damage
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.scenes.rest import duration

LINGERING = "Lingering"

_SMALLEST = -2
_Details = dict[str, int | str]


def bestow(play: Play, spell: Spell, name: str, *, raised: bool) -> None:
    power = spell.power
    steps = 1 + raised if spell.trait else 0
    if power.shifts and not steps:
        return
    own = _effect(play, spell, play.characters[name], raised=raised)
    riders = _riders(spell, raised=raised)
    if power.shifts == "down":
        lowered = play.characters[name].lowered
        lowered = lowered | {spell.trait: max(lowered.get(spell.trait, 0), steps)}
        play.change(name, lowered=lowered)
    if power.lasts:
        up = steps if power.shifts == "up" else 0
        gives = {spell.source: own} | riders
        timed = replace(timer(play, spell), target=name, trait=spell.trait, steps=up, gives=gives)
        begin_power(play, spell.caster, timed)
    else:
        if "shed" in own.details:
            _put_unless_weaker(play, name, spell.source, own)
        elif power.clauses(raised=raised):
            riders = {spell.source: own} | riders
        for title, rider in riders.items():
            _put_briefly(play, name, title, rider)
    if steps:
        text = f"{name}'s {spell.trait} goes {power.shifts} {counted(steps, 'step')}."
        play.tell_numbers(text, name, spell.caster)
    if power.lingers and power.damage:
        linger(play, name, replace(own, details=_harm(spell, power.damage)))


def timer(play: Play, spell: Spell) -> Active:
    """The entry in `active` of a casting made now, with no target."""
    times = 2 if has(play, play.characters[spell.caster], "double_duration") else 1
    rounds = spell.power.rounds * times
    minutes = 0 if rounds else spell.power.minutes * times
    return Active(
        power=spell.name,
        target=None,
        until=(play.table.round or 1) + rounds - 1,
        rounds=rounds,
        minutes=minutes,
        ends=play.table.clock + minutes if minutes else 0,
        rigged=spell.choices.rigged,
    )


def time_left(play: Play, power: Active) -> str:
    """Completes "lasts"."""
    if power.minutes:
        return f"for {duration(power.ends - play.table.clock)}"
    return f"through round {power.until}"


def _effect(play: Play, spell: Spell, target: Character, *, raised: bool) -> Effect:
    power = spell.power
    details: _Details = {"raised": 1} if raised else {}
    if power.asks == "edge":
        if spell.choices.subject:
            lent = spell.choices.subject
            details["edge"] = _improved(play, lent) if raised else lent
    elif subject := _subject(play, spell, target):
        details["subject"] = subject
    if power.shifts == "down":
        details |= {"lowers": 1, "shed": "Spirit"}
    elif power.shed and (power.hostile or spell.against(play, target.name)):
        details |= {"shed": power.shed, "sheds": power.sheds}
    if power.resist and "shed" in details:
        details["resist"] = power.resist
    if power.field:
        details |= _harm(spell, power.field) | {"field": 1}
    return Effect(source=spell.source, by=spell.caster, details=details)


def _subject(play: Play, spell: Spell, target: Character) -> str:
    if sizes := spell.choices.sizes:
        natural = size_of(play, target) - total(play, target, "size", sheet=False)
        return f"{max(sizes, min(0, _SMALLEST - natural)):+}"
    if spell.power.asks == "weapon":
        held = [*weapons_of(play, target), UNARMED]
        return find(spell.choices.subject, held) or held[0]
    return spell.choices.subject if spell.power.asks else ""


def _improved(play: Play, lent: str) -> str:
    entry = play.content.entry(lent)
    for name, edge in play.content.edges.items():
        if entry and edge.replaces and name_key(edge.replaces) == name_key(entry.name):
            return replace(entry, name=name).label
    return lent


def _riders(spell: Spell, *, raised: bool) -> dict[str, Effect]:
    """A modifier that has effects shows as an effect of its own."""
    return {
        word.capitalize(): Effect(
            source=spell.source,
            by=spell.caster,
            details={"mod": word, "raised": 1} if raised else {"mod": word},
        )
        for word, mod in spell.power.mods.items()
        if mod.clauses(raised=raised)
    }


def _effect_titled(play: Play, name: str, title: str) -> Effect | None:
    effects = play.characters[name].effects
    return effects.get(find(title, effects) or title)


def _put_unless_weaker(play: Play, name: str, title: str, effect: Effect) -> None:
    old = _effect_titled(play, name, title)
    if not (old and "raised" in old.details and "raised" not in effect.details):
        put_effect(play, name, title, effect)


def _put_briefly(play: Play, name: str, title: str, effect: Effect) -> None:
    """It does not cut short the same effect of a lasting power."""
    old = _effect_titled(play, name, title)
    if not (old and old.source) or LASTS in old.details:
        put_effect(
            play, name, title, replace(effect, details=effect.details | {LASTS: "next_turn"})
        )


def _harm(spell: Spell, damage: str) -> _Details:
    """What an effect keeps of a power in order to deal damage later."""
    power = spell.power
    kept: _Details = {"damage": damage, "ap": power.ap, "type": power.type}
    kept |= {"heavy": int(power.heavy), "lingers": int(power.lingers)}
    return {key: value for key, value in kept.items() if value}


def linger(play: Play, name: str, cause: Effect) -> None:
    """The same damage will come again, a die type lower, or from a d4 with one die fewer."""
    damage = read_damage(str(cause.details["damage"]))
    sides = damage.sides
    weaker = tuple(max(4, die - 2) if die else die for die in sides)
    weaker = sides[:-1] if weaker == sides else weaker
    if weaker:
        details: _Details = {
            key: cause.details[key] for key in ("ap", "type", "heavy") if key in cause.details
        }
        details |= {"damage": str(Damage(weaker, damage.plus)), "mod": "lingering", LASTS: "fight"}
        put_effect(play, name, LINGERING, replace(cause, details=details))
