"""The attack: who is struck at, with what, and with how many dice."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Whom
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat import positions, pursuit
from tablehand.games.savage.combat.damage import Blow, NoCap
from tablehand.games.savage.combat.hits import Strike, attack_odds
from tablehand.games.savage.combat.situations import (
    MOST_GANG_UP,
    Band,
    Called,
    Cover,
    Drop,
    Light,
    Situation,
    distance_in,
    range_penalty,
)
from tablehand.games.savage.model.arms import bare_hands, is_natural, weapons_of
from tablehand.games.savage.model.character import NEXT_TURN, OVER, Character, Play, Weapon
from tablehand.games.savage.model.character import UNARMED as UNARMED
from tablehand.games.savage.model.effects import Occasion, has, total
from tablehand.games.savage.model.traits import called, step_of
from tablehand.games.savage.model.vocabulary import RollFact
from tablehand.games.savage.rolls.acting import (
    Actions,
    Mod,
    Rolled,
    begin_action,
    effort,
    require,
    use_limited,
)
from tablehand.games.savage.rolls.rolling import roll_trait

AMMO_USED = (1, 5, 10, 20, 40, 50)

_WILD_ATTACK = Modifier(2, "Wild Attack")


def weapon_names(play: Play, character: Character | None) -> list[str]:
    return list(weapons_of(play, character)) if character else []


def wielded(play: Play, character: Character, typed: str | None) -> tuple[str, Weapon]:
    """The weapon named, else the first, else bare hands."""
    weapons = weapons_of(play, character) if character.has_clauses else character.weapons
    name = typed or next(iter(weapons), UNARMED)
    if name not in weapons:
        name = look_up("weapon", name, [*weapons, UNARMED])
    return name, weapons.get(name) or bare_hands(play, character)


def is_melee(play: Play, weapon: Weapon) -> bool:
    return weapon.skill == called(play, "Fighting")


def strength_lacking(play: Play, character: Character, weapon: Weapon) -> int:
    """How many die steps the wielder's Strength falls short of the weapon's minimum."""
    strength = step_of(play, character, "Strength") or 0
    return max(0, weapon.min_str - total(play, character, "min_str") - strength)


class Attack(Rolled, frozen=True):
    """Attack with a weapon: the first on the sheet, unless another is named."""

    verb = "attack"
    title = "Attack"
    words = ("actor", "*targets")

    targets: Whom
    weapon: Annotated[str | None, Text(weapon_names), About("One on the sheet, or unarmed.")] = None
    mod: Mod = 0
    actions: Actions = 1
    wild: Annotated[
        bool, About("+2 to hit and damage, but Vulnerable.", "Wild Attack", toggle=True, quick=True)
    ] = False
    drop: Drop = False
    called: Called = None
    cover: Cover = None
    light: Light = None
    gangup: Annotated[
        int | None, Number(0, MOST_GANG_UP), About("In place of the bonus counted.", "Gang Up")
    ] = None
    distance: Annotated[int | None, Number(0), About("Held against the weapon's range.")] = None
    band: Annotated[Band | None, About("In place of a distance.", "Range")] = None
    rof: Annotated[int, Number(1, len(AMMO_USED)), About("Dice fired.", "Rate of fire")] = 1
    area: Annotated[bool, About("One roll against 4 hits every target.", "Area attack")] = False
    frenzy: Annotated[bool, About("A further Fighting die, with the Edge.")] = False
    sweep: Annotated[bool, About("One roll at everyone in reach, with the Edge.")] = False
    engage: Annotated[bool, About("Mark attacker and target as next to each other.")] = False
    nocap: NoCap = False

    def resolve(self, play: Play) -> None:
        attacker = begin_action(play, self.actor)
        name, weapon = wielded(play, attacker, self.weapon)
        melee = is_melee(play, weapon)
        if melee and play.table.seats:
            weapon = replace(weapon, skill=pursuit.mounted_skill(play, attacker, weapon.skill))
        occasion = self._occasion(play, attacker, name, weapon)
        modifiers = effort(play, attacker, weapon.skill, self.mod, self.actions, occasion)
        count = self._dice(play, attacker, weapon, occasion, melee=melee, modifiers=modifiers)
        if self.engage and melee:
            named = self.targets
            if self.actor in named:
                named = tuple(target for target in named if target != self.actor)
            attacker = positions.engage(play, attacker, named)
        targets = self._targets(play, attacker, count)
        lacking = weapon.min_str and strength_lacking(play, attacker, weapon)
        if lacking and not melee:
            modifiers.append(Modifier(-lacking, "too heavy"))
        distance = self.distance
        if distance is None and self.band and weapon.range:
            distance = distance_in(weapon, self.band)
        reach = None if distance is None else range_penalty(play, attacker, weapon, distance)
        situation = Situation(
            melee,
            area=self.area,
            drop=self.drop,
            cover=self.cover,
            light=self.light,
            called=self.called,
            range=reach,
            gangup=self.gangup,
        ).of(occasion)
        wild = self._wild(play, melee=melee) if self.wild else ()
        modifiers += wild
        heavy = bool(lacking and melee)
        marks = []
        blows = []
        for aimed_at in targets:
            target = play.characters[aimed_at]
            if play.table.chase:
                pursuit.begin_attack(play, self.actor)
                across = pursuit.distance_on_track(play, self.actor, aimed_at, melee=melee)
                if distance is None and weapon.range:
                    reach = range_penalty(play, attacker, weapon, across or 0)
                    situation = replace(situation, range=reach)
            marks.append(situation.mark(play, attacker, target))
            added = wild + situation.damage(play, target)
            down = target.incapacitated
            blows.append(
                Blow(
                    target=target.name,
                    damage=weapon.damage,
                    ap=weapon.ap,
                    modifiers=added,
                    raised=False,
                    too_heavy=heavy,
                    nocap=self.nocap,
                    was_down=down,
                    occasion=situation.occasion,
                )
            )
        self._use_up(play, attacker, name, weapon, melee=melee)
        strike = Strike(tuple(blows))
        roll_trait(
            play,
            character=attacker,
            trait=weapon.skill,
            purpose=strike,
            modifiers=modifiers,
            marks=tuple(marks),
            count=count,
            occasion=situation.occasion,
        )

    def _occasion(self, play: Play, attacker: Character, name: str, weapon: Weapon) -> Occasion:
        facts: list[RollFact] = [] if self.frenzy or self.rof > 1 else ["one_die"]
        facts.append("melee" if is_melee(play, weapon) else "ranged")
        if self.wild:
            facts.append("wild_attack")
        if name == UNARMED or (attacker.has_clauses and is_natural(play, attacker, name)):
            facts.append("unarmed")
        elif weapon.skill == called(play, "Athletics"):
            facts.append("thrown")
        toggles = self.toggles(play)
        return replace(toggles, kind="attack", trait=weapon.skill, weapon=name, facts=tuple(facts))

    def _dice(
        self,
        play: Play,
        attacker: Character,
        weapon: Weapon,
        occasion: Occasion,
        *,
        melee: bool,
        modifiers: list[Modifier],
    ) -> int:
        """How many trait dice are thrown, and what Frenzy, Sweep and rate of fire ask for it."""
        if weapon.limited:
            use_limited(play, self.actor)
        if not (self.frenzy or self.sweep or self.rof > 1):
            return 1
        frenzy_dice = total(play, attacker, "frenzy_dice", occasion)
        for edge, used, held in (
            ("Frenzy", self.frenzy, frenzy_dice),
            ("Sweep", self.sweep, has(play, attacker, "sweep", occasion)),
        ):
            if used and not held:
                play.forbid(f"{self.actor} does not have {edge}.")
            if used and not melee:
                play.forbid(f"{edge} is for a melee weapon.")
            if used:
                use_limited(play, self.actor)
        if self.rof > weapon.rof:
            play.forbid(f"That weapon's rate of fire is {weapon.rof}.")
        if self.frenzy + self.sweep + (self.rof > 1) + self.area > 1:
            raise Refusal("bad_value", "Use only one of frenzy=, sweep=, rof= and area= at a time.")
        if self.sweep and weapon.hands < 2:
            modifiers.append(Modifier(-2, "Sweep"))
        if self.rof > 1 and not has(play, attacker, "no_recoil", occasion):
            modifiers.append(Modifier(-2, "recoil"))
        return max(frenzy_dice, 2) if self.frenzy else self.rof

    def _targets(self, play: Play, attacker: Character, count: int) -> tuple[str, ...]:
        """The attack's targets: one for each die, or those listed for a Sweep or an area."""
        targets = self.targets
        if self.actor in targets and not self.area:
            raise Refusal("bad_value", f"{self.actor} cannot attack themselves. Name another.")
        if len(targets) == count and not (self.sweep or self.area):
            return targets
        if self.sweep and not has(play, attacker, "spares_allies"):
            targets += tuple(
                name
                for name, other in play.characters.items()
                if name in attacker.threatens
                and other.side == attacker.side
                and not other.incapacitated
            )
        if self.sweep or self.area:
            return tuple(dict.fromkeys(targets))
        if len(targets) > count:
            raise Refusal(
                "bad_value",
                f"This attack has {counted(count, 'target')} at most, so it cannot reach "
                f"{targets[count]}. Name fewer, or use Frenzy, Sweep, rof= or area=.",
            )
        return targets + targets[-1:] * (count - len(targets))

    def _wild(self, play: Play, *, melee: bool) -> tuple[Modifier, ...]:
        if not melee:
            play.forbid("A Wild Attack is made in melee.")
        play.change(self.actor, exposure=NEXT_TURN)
        play.tell(f"{self.actor} attacks wildly, and is Vulnerable.", self.actor)
        return (_WILD_ATTACK,)

    def _use_up(
        self, play: Play, attacker: Character, name: str, weapon: Weapon, *, melee: bool
    ) -> None:
        if self.nocap:
            require(play, "mook_cap", "the Mook Cap")
        if weapon.ammo is not None:
            used = AMMO_USED[self.rof - 1]
            if used > weapon.ammo:
                left = counted(weapon.ammo, "shot")
                raise Refusal("cannot_afford", f"{name} has {left} left and needs {used}. Reload.")
            spent = replace(weapon, ammo=weapon.ammo - used)
            play.change(self.actor, weapons=attacker.weapons | {name: spent})
        in_hand = name if name in attacker.weapons else UNARMED
        if in_hand != attacker.wields:
            play.change(self.actor, in_hand=in_hand)
        if attacker.aim and not melee:
            play.change(self.actor, aim=OVER)
        if play.narrate:
            ranged = {f"range to {self.targets[0]}": self.band} if self.band else {}
            play.remember(self.actor, target=self.targets[0], weapon=name, **ranged)

    def forecast(self, play: Play) -> Forecast:
        # A Sweep's allies are heroes or NPCs as the attacker is, so they hide no further numbers.
        return attack_odds(play, self.actor, self.targets)
