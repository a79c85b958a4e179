"""How each command is presented as a move and on its roll card."""

from msgspec.structs import replace

from tablehand.core.layouts.controls import Card, Control, Value, values
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find
from tablehand.core.rules.answers import Choose
from tablehand.games.pentra.combat.attacks import Attack
from tablehand.games.pentra.model.character import Character, in_words
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import weapon_words, wielded, wound_words
from tablehand.games.pentra.model.pack import Power
from tablehand.games.pentra.powers.casting import Cast, castable, drain_range
from tablehand.games.pentra.rolls.acting import Checking
from tablehand.games.pentra.rolls.rolling import SUPPORT_COST
from tablehand.games.pentra.rolls.usage import range_words
from tablehand.games.pentra.rolls.verbs import RollCheck
from tablehand.games.pentra.screens.moves import bands_within_reach, others
from tablehand.games.pentra.screens.wording import capitalized

_ICONS = {"heal": "heart-pulse", "stabilize": "heart-pulse", "repair": "wrench", "use": "package"}


def card(play: Play, verb: Verb[Play]) -> Card:
    own = _own(play, verb)
    if not isinstance(verb, Checking | Choose) or verb.actor not in play.characters:
        return own
    controls = (
        *own.controls,
        Control("adv", (Value("1", "Advantage"),)),
        Control("dis", (Value("1", "Disadvantage"),)),
    )
    if supporters := _supporters(play, play.characters[verb.actor]):
        support = Control("support", values(supporters), "Supported by", closed=True)
        return replace(own, controls=(*controls, support))
    return replace(own, controls=controls, omits=(*own.omits, "support"))


def _own(play: Play, verb: Verb[Play]) -> Card:
    match verb:
        case Attack():
            return _attack(play, verb)
        case Cast():
            return _cast(play, verb)
        case RollCheck():
            return Card(title=verb.trait, action="Roll")
        case Choose(option="blaze") if verb.actor in play.characters:
            return _blaze(play, play.characters[verb.actor])
    return Card(icon=_ICONS.get(verb.verb, "dices"))


def _supporters(play: Play, character: Character) -> list[str]:
    allies = (play.characters[name] for name in others(play, character, hostile=False))
    return [ally.name for ally in allies if ally.up and ally.edge >= SUPPORT_COST]


def _attack(play: Play, attack: Attack) -> Card:
    attacker = play.characters[attack.actor]
    name, weapon = wielded(play, attacker, attack.weapon)
    controls = [Control("target", values(others(play, attacker, hostile=True)), "At")]
    if weapon.range != "melee":
        bands = tuple(Value(band, in_words(band)) for band in bands_within_reach(weapon))
        controls.append(Control("range", bands))
    return Card(
        title=capitalized(name),
        icon="sword" if weapon.range == "melee" else "crosshair",
        detail=weapon_words(weapon),
        controls=tuple(controls),
        omits=("weapon", "range"),
    )


def _blaze(play: Play, hero: Character) -> Card:
    foes = values(others(play, hero, hostile=True))
    return Card(icon="flame", controls=(Control("target", foes, "At"), Control("weapon")))


def _cast(play: Play, cast: Cast) -> Card:
    caster = play.characters[cast.actor]
    powers = castable(play)
    title = find(cast.power, powers)
    if title is None:
        return Card(icon="sparkles")
    power = powers[title]
    hostile = power.hostile
    likely = others(play, caster, hostile=hostile)
    target = Control("target", values(likely if hostile else [caster.name, *likely]), "At")
    return Card(
        title=title,
        icon="heart-pulse" if power.healing else "zap" if hostile else "sparkles",
        detail=_effects(power, cast.points or power.points),
        controls=(target, Control("points")),
        omits=("power",),
    )


def _effects(power: Power, points: int) -> str:
    parts = (
        wound_words(power.wounds, power.step) if power.wounding else "",
        f"heals {power.healing}" if power.healing else "",
        in_words(power.condition) if power.condition else "",
        f"Drain on {range_words(1, drain_range(points))}",
    )
    return " · ".join(filter(None, parts))
