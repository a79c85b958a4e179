"""The attack: by one character or by a group, and what kind of roll that makes."""

from msgspec.structs import replace

from tablehand.core.model.steps import Forecast, Step
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat import positions
from tablehand.games.savage.combat.attacking.evading import Evadable, Stomping, check_evadable
from tablehand.games.savage.combat.attacking.free import Melee, close_in
from tablehand.games.savage.combat.attacking.options import AttackOptions
from tablehand.games.savage.combat.attacking.planning import Plan, one_for_each, plan_attack
from tablehand.games.savage.combat.attacking.ranges import as_remembered, range_key
from tablehand.games.savage.combat.attacking.usage import as_used, rate_of_fire
from tablehand.games.savage.combat.attacking.volleys import able_members, roll_volley
from tablehand.games.savage.combat.attacking.wielding import is_melee
from tablehand.games.savage.combat.hits import Strike, attack_odds, first_hit
from tablehand.games.savage.model.character import NEXT_TURN, UNARMED, Character, Play
from tablehand.games.savage.model.derived.arms import is_breath
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.rolls.acting import begin_action
from tablehand.games.savage.rolls.results import MISS, TraitRoll

_FOR_ONE_ATTACKER = (
    "frenzy",
    "sweep",
    "area",
    "evade",
    "suppress",
    "stomp",
    "tentacles",
    "wild_die",
)


class Touching(Melee, frozen=True):
    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def sequel(self, roll: TraitRoll) -> Step | None:
        return None

    def deed(self, roll: TraitRoll, trait: str) -> str:
        targets = listed(dict.fromkeys(blow.target for blow in self.struck(roll) or self.blows))
        return f"{'touches' if roll.success else 'misses'} {targets}"


class Suppressing(Strike, frozen=True):
    """A success Distracts. A raise hits, with no bonus die, as many as the rate of fire."""

    most: int = 1

    def sequel(self, roll: TraitRoll) -> Step | None:
        hits = [replace(blow, raised=False) for blow in self.struck(roll) if blow.raised]
        return first_hit(roll.actor, roll, tuple(hits[: self.most])) if hits else None

    def land(self, play: Play, roll: TraitRoll) -> None:
        for blow, grade in zip(self.blows, roll.grades, strict=True):
            if grade > MISS:
                play.change(blow.target, distraction=NEXT_TURN)
                play.tell(f"{blow.target} is Distracted.", blow.target, tone="bad")

    def deed(self, roll: TraitRoll, trait: str) -> str:
        targets = listed(blow.target for blow in self.struck(roll) or self.blows)
        return f"{'pins down' if roll.success else 'fails to pin down'} {targets}"


class Attack(AttackOptions, frozen=True):
    """Attack with the first weapon on the sheet, or the one named. A group rolls a die each."""

    verb = "attack"
    title = "Attack"
    words = ("actor", "*targets")

    def resolve(self, play: Play) -> None:
        if self.actor not in play.characters:
            self._by_group(play)
            return
        how, weapon, plan = self._planned(play)
        plan.roll(play, how._purpose(play, weapon, plan))

    def spelled_out(self) -> "Attack":
        """With the options that a stomp stands for."""
        return replace(self, area=True, weapon=UNARMED, skill="Athletics") if self.stomp else self

    def _planned(self, play: Play) -> tuple["Attack", Weapon, Plan]:
        """With the options as the weapon leaves them."""
        attacker = begin_action(play, self.actor, actions=self.actions)
        if self.stomp and not has(play, attacker, "stomps"):
            play.forbid(f"{self.actor} is not big enough to stomp.")
        how = self.spelled_out()
        name, weapon = as_used(play, attacker, how)
        if weapon.blast:
            if how.actions > 1 and is_breath(play, attacker, name):
                play.forbid("Breathing takes the whole turn.")
            how = replace(how, area=True, evade=True)
        if how.evade:
            check_evadable(area=how.area)
        if how.engage and attacker.engaged != how.targets:
            attacker = how._engage(play, attacker, weapon)
        plan = plan_attack(play, attacker, how, name, weapon)
        if play.narrate:
            target = self.targets[0]
            ranged = {range_key(target): as_remembered(weapon, self.band)}
            play.remember(self.actor, target=target, weapon=name, adrift="", **ranged)
        return how, weapon, plan

    def _engage(self, play: Play, attacker: Character, weapon: Weapon) -> Character:
        if not is_melee(play, weapon):
            return attacker
        others = tuple([target for target in self.targets if target != self.actor])
        close_in(play, attacker, others)
        return positions.engage(play, attacker, others)

    def _purpose(self, play: Play, weapon: Weapon, plan: Plan) -> Strike:
        blows = plan.blows
        if self.stomp:
            return Stomping(blows)
        if self.evade:
            return Evadable(blows)
        if self.suppress:
            return Suppressing(blows, most=rate_of_fire(weapon, self))
        if self.using and _touches(play, plan):
            return Touching(blows)
        return Melee(blows) if self._with_fighting(play, plan) else Strike(blows)

    def _with_fighting(self, play: Play, plan: Plan) -> bool:
        if self.skill:
            return plan.occasion.trait == called(play, "Fighting")
        return "melee" in plan.occasion.facts

    def _by_group(self, play: Play) -> None:
        if self.rof > 1 or any(getattr(self, key) for key in _FOR_ONE_ATTACKER):
            raise self._not_for_a_group()
        members = able_members(play, self.actor)
        if not members:
            play.forbid(f"No one in {self.actor} can take an action.")
            members = list(play.members(self.actor))
        pairs = zip(members, one_for_each(self.targets, len(members)), strict=True)
        attacks = [replace(self, actor=name, targets=(target,)) for name, target in pairs]
        # All close in before any strikes, so that each has the Gang Up of the rest.
        for attack in attacks if self.engage else ():
            member = play.characters[attack.actor]
            attack._engage(play, member, as_used(play, member, attack)[1])
        plans = []
        for attack in attacks:
            how, _, plan = attack._planned(play)
            if how.area or _touches(play, plan):
                raise self._not_for_a_group()
            plans.append(plan)
        roll_volley(play, plans, fighting=self._with_fighting(play, plans[0]))

    def _not_for_a_group(self) -> Refusal:
        advice = "Name one of its members for that."
        return Refusal("bad_value", f"A group makes one blow or shot each. {advice}")

    def actors(self, play: Play) -> tuple[str, ...]:
        if self.actor in play.characters:
            return (self.actor,)
        return tuple(able_members(play, self.actor)) or play.members(self.actor)

    def forecast(self, play: Play) -> Forecast:
        # A Sweep's allies are heroes or NPCs as the attacker is, so they hide no further numbers.
        first, *others = self.actors(play)
        return attack_odds(play, first, self.targets, *others)


def _touches(play: Play, plan: Plan) -> bool:
    return has(play, plan.attacker, "only_touches", plan.occasion)
