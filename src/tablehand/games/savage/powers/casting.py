"""`cast`: the price of a power, and the roll for it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.combat.attacking.evading import Evadable, check_evadable
from tablehand.games.savage.combat.harming.damage import Blow
from tablehand.games.savage.combat.hits import Strike, attack_odds
from tablehand.games.savage.combat.situations import Situation
from tablehand.games.savage.model.character import OVER, Character, Play
from tablehand.games.savage.model.derived.effects import Occasion, between, has, total
from tablehand.games.savage.model.derived.traits import arcane_skill
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.powers.devices import afford_from_device, devices_of
from tablehand.games.savage.powers.landing import Casting
from tablehand.games.savage.powers.options import CastOptions, check_rank
from tablehand.games.savage.powers.resisting import rival_at
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.rolls.acting import (
    begin_action,
    effort,
    require,
)
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.points import afford_points
from tablehand.games.savage.rolls.results import Mark
from tablehand.games.savage.rolls.rolling import roll_trait

_RIGGED = Modifier(-2, "a rigged gadget")
_PREPARING_CANCELS = 2


class Cast(CastOptions, frozen=True):
    """Cast a power. One that deals damage is a ranged attack on its targets."""

    verb = "cast"
    title = "Cast a power"
    words = ("actor", "power")

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        own_skill = any(power.skill for power in character.powers.values())
        return bool(arcane_skill(play, character) or own_skill or devices_of(character))

    def resolve(self, play: Play) -> None:
        caster = begin_action(play, self.actor, actions=self.actions)
        spell, targets = self.spell(play)
        if not spell.choices.skill:
            play.forbid(f"{self.actor} has no arcane skill, such as Faith or Spellcasting.")
            spell = replace(spell, choices=replace(spell.choices, skill="Spellcasting"))
        choices = spell.choices
        price = choices.price or 0
        self._check_edges(play, caster, spell, price)
        rival = _first_rival(play, spell, targets)
        casting = Casting(
            spell.name,
            spell.power,
            cost=self._payable(play, caster, spell, price),
            targets=targets,
            trait=spell.trait,
            shorted=self.short > 0,
            second_chance=play.rules.shorting_reroll,
            choices=choices,
            rival=rival,
        )
        if self.evade:
            area = len(targets) > 1 or spell.power.area is not None
            check_evadable(area=area and bool(spell.power.damage))
        toggles = self.toggles(play)
        opposed = rival and spell.power.opposed
        occasion = spell.occasion("one_die", "opposed") if opposed else spell.occasion("one_die")
        occasion = replace(
            occasion,
            kind="cast",
            trait=choices.skill,
            using=toggles.using,
            ignore=toggles.ignore,
            wild_sides=toggles.wild_sides,
        )
        modifiers = effort(play, caster, choices.skill, self.mod, self.actions, occasion)
        modifiers += self._modifiers(play, caster, spell, price, rival)
        if choices.device and "step" in (details := caster.effects[choices.device].details):
            caster = replace(caster, traits=caster.traits | {choices.skill: int(details["step"])})
        if spell.power.damage and targets:
            self._strike(play, caster, spell, casting, modifiers, occasion)
            return
        marks = _marks_apart(play, caster, targets, occasion)
        if targets and not marks:
            occasion = replace(occasion, other=targets[0])
        roll_trait(play, caster, choices.skill, casting, modifiers, marks=marks, occasion=occasion)

    def _check_edges(self, play: Play, caster: Character, spell: Spell, price: int) -> None:
        if self.trapping and not has(play, caster, "retraps"):
            play.forbid(f"{self.actor} has no Edge for changing a trapping.")
        if self.rig:
            most = total(play, caster, "rigs_pp")
            if not most:
                play.forbid(f"{self.actor} has no Edge for rigging up a gadget.")
            elif price > most:
                play.forbid(f"A rigged gadget costs {most} Power Points at most.")
            check_rank(play, caster, spell.name, spell.power.rank)
        if self.prepared:
            require(play, "no_power_points", "No Power Points")

    def _payable(self, play: Play, caster: Character, spell: Spell, price: int) -> int:
        if self.short and (self.device or play.rules.no_power_points):
            raise Refusal("bad_value", "This casting cannot be shorted. Leave out short=.")
        if self.short > price:
            raise Refusal(
                "bad_value", f"{spell.name} costs {price}. Short it by no more than that."
            )
        if play.rules.no_power_points:
            return 0
        if spell.choices.device:
            afford_from_device(caster, spell.choices.device, price)
        else:
            afford_points(caster, price - self.short)
        return price - self.short

    def _modifiers(
        self, play: Play, caster: Character, spell: Spell, price: int, rival: str | None
    ) -> Iterator[Modifier]:
        power = spell.power
        if self.short:
            yield Modifier(-self.short, "shorted")
        if self.rig:
            yield _RIGGED
        if power.roll:
            yield Modifier(power.roll, spell.name)
        theirs = power.across and rival and arcane_skill(play, play.characters[rival])
        if theirs and theirs != spell.choices.skill:
            yield Modifier(power.across, "another kind of magic")
        if play.rules.no_power_points:
            strain = -(-price // 2)
            if strain:
                yield Modifier(-strain, f"a cost of {price}")
            if strain and self.prepared:
                yield Modifier(min(strain, _PREPARING_CANCELS), "prepared")
            if kept := {one.power for one in caster.active if one.maintained}:
                yield Modifier(-len(kept), "maintained powers")

    def _strike(
        self,
        play: Play,
        caster: Character,
        spell: Spell,
        casting: Casting,
        modifiers: list[Modifier],
        occasion: Occasion,
    ) -> None:
        targets = casting.targets
        situation = Situation(
            melee=False,
            area=len(targets) > 1 or spell.power.area is not None,
            drop=self.drop,
            cover=self.cover,
            light=self.light,
            called=self.called,
        ).of(occasion)
        struck = [play.characters[target] for target in targets]
        marks = tuple(situation.mark(play, caster, one) for one in struck)
        blows = tuple(
            Blow(
                one.name,
                spell.damage(),
                spell.power.ap + situation.pierces(play, one),
                situation.damage(play, one),
                was_down=one.incapacitated,
                occasion=situation.occasion,
            )
            for one in struck
        )
        play.change(self.actor, aim=OVER)
        play.remember(self.actor, target=targets[0], weapon=spell.name)
        roll_trait(
            play,
            character=caster,
            trait=spell.choices.skill,
            purpose=(Evadable if self.evade else Strike)(blows, casting),
            modifiers=modifiers,
            marks=marks,
            occasion=situation.occasion,
        )

    def forecast(self, play: Play) -> Forecast | None:
        spell, targets = self.spell(play)
        if targets and spell.power.damage:
            return attack_odds(play, self.actor, targets)
        occasion = replace(spell.occasion(), kind="cast", trait=spell.choices.skill)
        marks = _marks_apart(play, play.characters[self.actor], targets, occasion)
        odds = RollOdds((self.actor, *(mark.target for mark in marks)))
        return with_win(odds, self.actor, _first_rival(play, spell, targets))


def _first_rival(play: Play, spell: Spell, targets: tuple[str, ...]) -> str | None:
    return next(filter(None, (rival_at(play, spell, name) for name in targets)), None)


def _marks_apart(
    play: Play, caster: Character, targets: tuple[str, ...], occasion: Occasion
) -> tuple[Mark, ...]:
    """A mark for each target, if some are harder than others or an NPC's numbers count."""
    each = [tuple(between(play, caster, play.characters[n], "roll", occasion)) for n in targets]
    if len(set(each)) < 2 and not (any(each) and any(play.characters[n].npc for n in targets)):
        return ()
    marks = (
        Mark(
            target=name,
            tn=TARGET_NUMBER,
            bonus=sum(modifier.amount for modifier in modifiers),
            modifiers=modifiers,
            gangup=0,
            was_down=play.characters[name].incapacitated,
        )
        for name, modifiers in zip(targets, each, strict=True)
    )
    return tuple(
        replace(mark, apparent=replace(mark, bonus=0, modifiers=()))
        if play.characters[mark.target].npc
        else mark
        for mark in marks
    )
