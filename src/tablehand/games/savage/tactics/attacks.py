"""Which attack is best against whom, by the exact odds of the real rules."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.odds import exact_odds
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat import positions
from tablehand.games.savage.combat.attacking.wielding import is_melee, is_throwable
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.derived.arms import bare_hands, weapons_of
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.powers.knowing import sheet_powers, skill_for

HEADS = {None: 1, "small": 2, "medium": 3, "large": 4, "cone": 3}
"""How many an area catches when there is no map."""
WORTH_A_PENALTY = 1.2
"""Further actions must promise this many times the harm, since the sum ignores their cost."""
_MOST_ACTIONS = 3
_HARM_TO_AN_EXTRA = {"shaken": 0.4, "wounded": 0.7, "incapacitated": 1.0}
_HARM_TO_A_WILD_CARD = {"shaken": 0.4, "wounded": 1.2, "incapacitated": 3.0}


class Means(Struct, frozen=True):
    """A weapon or a damaging power."""

    name: str
    weapon: Weapon | None = None
    power: Power | None = None
    melee: bool = False
    heads: int = 1
    repeatable: bool = True

    def at(self, actor: str, targets: tuple[str, ...], actions: int = 1) -> Attack | Cast:
        if self.power:
            return Cast(actor, self.name, targets, actions=actions)
        return Attack(actor, targets, self.name, actions=actions, engage=self.melee)


class Tactic(Struct, frozen=True):
    means: Means
    actions: int = 1
    harm: float = 1.0
    """What a turn of it does to each target, on average."""


def means_of(play: Play, character: Character) -> Iterator[Means]:
    weapons = weapons_of(play, character) or {UNARMED: bare_hands(play, character)}
    for name, weapon in weapons.items():
        # Only its first throw could be made, so what can be swung is swung.
        melee = is_melee(play, weapon) or is_throwable(play, weapon)
        heads = HEADS["cone"] if weapon.blast else 1
        repeatable = not (weapon.limited or weapon.blast)
        yield Means(name, weapon, melee=melee, heads=heads, repeatable=repeatable)
    for known in sheet_powers(play, character):
        if known.power.damage and skill_for(play, character, known.power):
            yield Means(known.name, power=known.power, heads=HEADS[known.power.area])


def tactics_against(start: Play, actor: Character, target: str, *, close: bool) -> list[Tactic]:
    """One for each weapon and damaging power. Only a Wild Card takes several actions."""
    means = list(means_of(start, actor))
    if len(means) == 1 and not actor.wild:
        return [Tactic(means[0])]
    return [_best_use(start, actor, target, one, close=close) for one in means]


def _best_use(start: Play, actor: Character, target: str, means: Means, *, close: bool) -> Tactic:
    best = Tactic(means, harm=_harm(start, means.at(actor.name, (target,)), target, close=close))
    for actions in range(2, _MOST_ACTIONS + 1) if actor.wild and means.repeatable else ():
        each = _harm(start, means.at(actor.name, (target,), actions), target, close=close)
        if each * actions <= best.harm * WORTH_A_PENALTY:
            break
        best = Tactic(means, actions, each * actions)
    return best


def _harm(start: Play, attack: Attack | Cast, target: str, *, close: bool) -> float:
    play: Play = type(start)(start.game, replace(start.state(), pending=()), Chance())
    play.forced = True
    if close:
        positions.join(play, attack.actor, target)
    worth = _HARM_TO_A_WILD_CARD if play.characters[target].wild else _HARM_TO_AN_EXTRA
    try:
        forecast = attack.forecast(play)
        odds = exact_odds(play, attack, forecast) if forecast else {}
    except Refusal:  # It cannot be paid for, or its odds are too long to work out.
        return 0.0
    return sum(float(odds.get(outcome, 0)) * amount for outcome, amount in worth.items())
