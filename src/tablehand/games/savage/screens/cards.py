"""How each command is presented as a move and on its roll card."""

from tablehand.core.layouts.controls import Card, Control, values
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted
from tablehand.games.savage.combat.attacking.wielding import is_melee, wielded
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.situations import BANDS
from tablehand.games.savage.combat.testing import Test
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.effects import Occasion, has
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.rolls.support import Support
from tablehand.games.savage.rolls.verbs import RollTrait
from tablehand.games.savage.screens import edges
from tablehand.games.savage.screens.aiming import allies, foes
from tablehand.games.savage.screens.moves import testing_skills
from tablehand.games.savage.screens.spells import cast_card

_ICONS = {
    "escape": "unlink",
    "heal": "heart-pulse",
    "stabilize": "heart-pulse",
    "recover": "heart-pulse",
    "spend": "coins",
    "reload": "refresh-cw",
    "maintain": "hourglass",
    "dismiss": "x",
    "interrupt": "hand",
    "damage": "skull",
}


def card(play: Play, verb: Verb[Play]) -> Card:
    match verb:
        case Attack():
            return _attack(play, verb)
        case Cast():
            return cast_card(play, verb)
        case RollTrait():
            return _roll(play, verb)
        case Test():
            return _test(play, verb)
        case Support():
            return _support(play, verb)
    return edges.card(play, verb) or Card(icon=_ICONS.get(verb.verb, "dices"))


def _trained(character: Character) -> list[str]:
    return sorted(character.traits, key=lambda trait: (trait not in ATTRIBUTES, trait))


def _damage(damage: str, ap: int) -> str:
    return f"{damage} · AP {ap}" if ap else damage


def _attack(play: Play, attack: Attack) -> Card:
    attacker = play.characters[attack.actor]
    name, weapon = wielded(play, attacker, attack.weapon)
    melee = is_melee(play, weapon)
    several = attack.sweep or attack.frenzy or attack.area or attack.rof > 1
    controls = [Control("targets", values(foes(play, attacker)), "At", many=several)]
    omits = ["weapon", "frenzy", "sweep", "engage", "distance", "band", "rof"]
    if weapon.range:
        controls.append(Control("band", values(BANDS)))
    if weapon.rof > 1:
        controls.append(Control("rof", values(map(str, range(1, weapon.rof + 1)))))
    if not melee:
        omits.append("gangup")
    if not play.rules.mook_cap:
        omits.append("nocap")
    ammo = "" if weapon.ammo is None else f" · {counted(weapon.ammo, 'shot')}"
    edge = "Sweep: " if attack.sweep else "Frenzy: " if attack.frenzy else ""
    return Card(
        title=edge + name[:1].upper() + name[1:],
        icon="refresh-cw" if attack.sweep else "sword" if melee else "bow-arrow",
        detail=_damage(weapon.damage, weapon.ap) + ammo,
        controls=tuple(controls),
        omits=tuple(omits),
    )


def _roll(play: Play, roll: RollTrait) -> Card:
    character = play.characters[roll.actor]
    omits = [] if roll.vs else ["resist"]
    omits += [] if play.rules.following_support else ["after"]
    omits += [] if character.npc else ["against"]
    return Card(
        title=roll.trait,
        action="Roll",
        controls=(Control("trait", values(_trained(character))),),
        omits=tuple(omits),
    )


def _test(play: Play, test: Test) -> Card:
    character = play.characters[test.actor]
    controls = (
        Control("target", values(foes(play, character)), "At"),
        Control("skill", values(testing_skills(play, character)), "With"),
        *edges.further_foes(play, character, test.skill, test.target),
    )
    omits: tuple[str, ...] = ("also", "aspect" if play.rules.aspects == "none" else "effect")
    if play.rules.aspects == "none":
        controls += (Control("effect", label="To leave them"),)
    if not has(play, character, "feints", Occasion(kind="test", trait=test.skill)):
        omits += ("resist",)
    return Card(icon="eye", action="Test", controls=controls, omits=omits)


def _support(play: Play, support: Support) -> Card:
    character = play.characters[support.actor]
    controls = (
        Control("ally", values(allies(play, character)), "For"),
        Control("trait", values(_trained(character)), "With"),
        *edges.further_allies(play, character, support.trait, support.ally),
    )
    return Card(icon="handshake", controls=controls, omits=("also",))
