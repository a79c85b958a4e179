"""How each command is presented as a move and on its roll card."""

from msgspec.structs import replace

from tablehand.core.layouts.controls import Card, Control, values
from tablehand.core.model.verbs import Verb
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.bodily.burrowing import Erupt
from tablehand.games.savage.combat.bodily.wrestling import Grapple, Push
from tablehand.games.savage.combat.held import Escape
from tablehand.games.savage.combat.testing import Test
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import Occasion, has
from tablehand.games.savage.model.derived.traits import skill_named
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.rolls.acting import Rolled
from tablehand.games.savage.rolls.support import Support
from tablehand.games.savage.rolls.verbs import RollTrait
from tablehand.games.savage.screens import edges
from tablehand.games.savage.screens.aiming import allies, foes
from tablehand.games.savage.screens.moves import testing_skills
from tablehand.games.savage.screens.spells import cast_card
from tablehand.games.savage.screens.striking import attack_card, attack_toggles
from tablehand.games.savage.screens.toggling import TOGGLE_KEYS, toggle_controls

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
    "crush": "hand",
    "run": "footprints",
    "move": "footprints",
    "flee": "footprints",
    "bump": "footprints",
    "evade": "shield",
    "force": "hand",
    "ram": "zap",
    "clash": "swords",
}


def card(play: Play, verb: Verb[Play]) -> Card:
    plain = _card(play, verb)
    if isinstance(verb, Rolled) and _occasion(play, verb):
        return replace(plain, omits=(*plain.omits, *TOGGLE_KEYS))
    return plain


def toggles(play: Play, verb: Verb[Play]) -> list[Control]:
    if isinstance(verb, Attack):
        return attack_toggles(play, verb)
    if isinstance(verb, Rolled) and (occasion := _occasion(play, verb)):
        return toggle_controls(play, _roller(play, verb), verb, occasion)
    return []


def _roller(play: Play, verb: Rolled) -> Character:
    return play.characters[verb.roller(play) if isinstance(verb, RollTrait) else verb.actor]


def _occasion(play: Play, verb: Rolled) -> Occasion | None:
    """As much of the roll as says which toggles could count. An attack's card finds its own."""
    match verb:
        case RollTrait():
            kind, typed = "trait", verb.trait
        case Test():
            kind, typed = "test", verb.skill
        case Support() | Push() | Escape():
            kind, typed = verb.verb, verb.trait
        case Grapple():
            kind, typed = "grapple", "Athletics"
        case _:
            return None
    other = verb.vs if isinstance(verb, RollTrait) else verb.opposed_by()
    facts: tuple[RollFact, ...] = ("opposed",) if other else ()
    facts += ("test",) if kind == "test" else ()
    return Occasion(kind, skill_named(play, typed) or typed, other, facts=facts)


def _card(play: Play, verb: Verb[Play]) -> Card:
    match verb:
        case Attack():
            return attack_card(play, verb)
        case Cast():
            return cast_card(play, verb)
        case RollTrait():
            return _roll(play, verb)
        case Test():
            return _test(play, verb)
        case Support():
            return _support(play, verb)
        case Grapple() | Push() | Erupt():
            aimed = Control("target", values(foes(play, play.characters[verb.actor])), "At")
            return Card(icon="hand", controls=(aimed, Control("trait", label="With")))
    return edges.card(play, verb) or Card(icon=_ICONS.get(verb.verb, "dices"))


def _trained(character: Character) -> list[str]:
    return sorted(character.traits, key=lambda trait: (trait not in ATTRIBUTES, trait))


def _roll(play: Play, roll: RollTrait) -> Card:
    character = _roller(play, roll)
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
