"""`cast`: which power, at whom, at what price, and the roll for it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Number, Text, Whom
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.names import find, listed, look_up, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.combat.attacking.evading import Evadable, check_evadable
from tablehand.games.savage.combat.attacking.options import Evasion
from tablehand.games.savage.combat.damage import Blow
from tablehand.games.savage.combat.hits import Strike, attack_odds
from tablehand.games.savage.combat.situations import Called, Cover, Drop, Light, Situation
from tablehand.games.savage.model.arms import weapons_of
from tablehand.games.savage.model.character import OVER, UNARMED, Character, Play
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.model.effects import Occasion, between, has, total
from tablehand.games.savage.model.pack import RANKS
from tablehand.games.savage.model.powers import Condition, Power, Rank
from tablehand.games.savage.model.traits import arcane_skill, rank_at, trait_named
from tablehand.games.savage.powers.devices import afford_from_device, device_for, devices_of
from tablehand.games.savage.powers.knowing import (
    Known,
    half_for,
    modified,
    power_named,
    power_names,
    price_of,
    skill_for,
)
from tablehand.games.savage.powers.landing import Casting
from tablehand.games.savage.powers.resisting import rival_at
from tablehand.games.savage.powers.spell import Choices, Spell
from tablehand.games.savage.rolls.acting import (
    Actions,
    Mod,
    Rolled,
    Trait,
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


def _mod_names(play: Play, character: Character | None) -> list[str]:
    return list(play.content.modifiers)


def _edge_names(play: Play, character: Character | None) -> list[str]:
    return list(play.content.edges)


class Cast(Rolled, frozen=True):
    """Cast a power. One that deals damage is a ranged attack on its targets."""

    verb = "cast"
    title = "Cast a power"
    words = ("actor", "power")

    power: Annotated[str, Text(power_names)]
    target: Annotated[Whom, About("Whom it is cast on.")] = ()
    mods: Annotated[
        tuple[str, ...], Items(_mod_names), About("Each adds to the cost.", "Power modifiers")
    ] = ()
    trait: Annotated[Trait | None, About("The trait to boost or lower.")] = None
    against: Annotated[str | None, About("What it guards against: melee, ranged, fire…")] = None
    weapon: Annotated[str | None, About("The target's weapon that it is cast on.")] = None
    edge: Annotated[str | None, Text(_edge_names), About("The Edge that it lends.")] = None
    ends: Annotated[str | None, Text(power_names), About("The power to dispel.")] = None
    effect: Annotated[
        Literal["distracted", "vulnerable"] | None, About("Where the power gives a choice.")
    ] = None
    skill: Annotated[Trait | None, About("In place of their arcane skill.")] = None
    cost: Annotated[int | None, Number(0), About("In place of its usual cost.")] = None
    short: Annotated[int, Number(0), About("Pay this much less, and roll at as much less.")] = 0
    trapping: Annotated[str | None, About("Another type of damage, with the Edge.")] = None
    rig: Annotated[bool, About("Rig up a gadget for it, with the Edge: −2.")] = False
    device: Annotated[bool, About("From an arcane device that they hold.")] = False
    prepared: Annotated[bool, About("After a still round, under No Power Points.")] = False
    mod: Mod = 0
    actions: Actions = 1
    drop: Drop = False
    called: Called = None
    cover: Cover = None
    light: Light = None
    evade: Evasion = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        own_skill = any(power.skill for power in character.powers.values())
        return bool(arcane_skill(play, character) or own_skill or devices_of(character))

    def resolve(self, play: Play) -> None:
        caster = begin_action(play, self.actor)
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

    def spell(self, play: Play) -> tuple[Spell, tuple[str, ...]]:
        """What this line casts, and at whom. It changes nothing."""
        caster = play.characters[self.actor]
        targets = tuple(dict.fromkeys(self.target))
        whole = power_named(play, caster, self.power, self.cost)
        known = half_for(play, caster, whole, targets)
        if not targets and (self.trait or known.power.range == "self"):
            targets = (self.actor,)
        device = device_for(caster, known.name, whole.name) if self.device else ""
        stored = caster.effects[device].details if device else {}
        usual = int(stored.get("cost", known.power.cost))
        power = modified(play, known, self.mods)
        power = replace(
            power,
            cost=usual if self.cost is None else self.cost,
            type=self.trapping or power.type,
            inflicts=power.inflicts + self._picked(known),
        )
        skill = trait_named(play, caster, self.skill) if self.skill else stored.get("skill")
        choices = Choices(
            source=known.source,
            price=price_of(power, len(targets)) + bool(self.trapping),
            skill=str(skill or skill_for(play, caster, power) or ""),
            subject=self._subject(play, caster, known, targets),
            sizes=power.sizes * max(1, power.cost // max(1, _listed_cost(play, known))),
            device=device,
            rigged=self.rig,
        )
        trait = self._trait(play, whole, power, targets)
        spell = Spell(caster=self.actor, name=known.name, power=power, trait=trait, choices=choices)
        return spell, targets

    def _trait(self, play: Play, whole: Known, power: Power, targets: tuple[str, ...]) -> str:
        if self.trait and not power.shifts:
            raise Refusal("bad_value", f"{whole.name} changes no trait. Leave out trait=.")
        if whole.power.shifts and targets and not self.trait:
            raise Refusal("bad_value", f"{whole.name} needs to know which trait. Add trait=.")
        return trait_named(play, play.characters[targets[0]], self.trait) if self.trait else ""

    def _picked(self, known: Known) -> tuple[Condition, ...]:
        picks = known.power.picks
        if self.effect and self.effect not in picks:
            raise Refusal("bad_value", f"{known.name} gives no such choice. Leave out effect=.")
        return (self.effect,) if self.effect else picks[:1]

    def _subject(
        self, play: Play, caster: Character, known: Known, targets: tuple[str, ...]
    ) -> str:
        power = known.power
        asked = "ends" if power.dispels else power.asks
        for key in ("against", "weapon", "edge", "ends"):
            if getattr(self, key) and key != asked:
                raise Refusal("bad_value", f"{known.name} does not take {key}=. Leave it out.")
        if self.weapon and targets:
            return _weapon_among(play, targets, self.weapon)
        if self.edge:
            return _edge_to_lend(play, caster, power, self.edge)
        if self.ends:
            running = (one.power for other in play.characters.values() for one in other.active)
            hidden = find(self.ends, running)
            return hidden or look_up("power", self.ends, power_names(play, caster))
        if asked == "against" and power.answers:
            answer = find(self.against or power.answers[0], power.answers)
            if answer is None:
                either = listed(power.answers, "or")
                raise Refusal("bad_value", f'against cannot be "{self.against}". Use {either}.')
            return answer
        return self.against or ""

    def _check_edges(self, play: Play, caster: Character, spell: Spell, price: int) -> None:
        if self.trapping and not has(play, caster, "retraps"):
            play.forbid(f"{self.actor} has no Edge for changing a trapping.")
        if self.rig:
            most = total(play, caster, "rigs_pp")
            if not most:
                play.forbid(f"{self.actor} has no Edge for rigging up a gadget.")
            elif price > most:
                play.forbid(f"A rigged gadget costs {most} Power Points at most.")
            _check_rank(play, caster, spell.name, spell.power.rank)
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


def _listed_cost(play: Play, known: Known) -> int:
    return play.content.powers.get(known.source, known.power).cost


def _weapon_among(play: Play, targets: tuple[str, ...], typed: str) -> str:
    """One that some recipient has. A player may not learn an NPC's weapons by guessing."""
    if play.numbers_audience(*targets) > play.clearance:
        return typed
    held = (name for target in targets for name in weapons_of(play, play.characters[target]))
    return look_up("weapon", typed, [*held, UNARMED])


def _edge_to_lend(play: Play, caster: Character, power: Power, typed: str) -> str:
    entry = play.content.entry(typed)
    if entry is None:
        raise unknown("Edge", typed, play.content.edges)
    if power.answers and entry.edge.group not in power.answers:
        play.forbid(f"{entry.name} is not a {listed(power.answers, 'or')} Edge.")
    _check_rank(play, caster, entry.name, entry.edge.rank)
    return entry.label


def _check_rank(play: Play, caster: Character, name: str, rank: Rank) -> None:
    if RANKS.index(rank) > rank_at(caster.advances):
        play.forbid(f"{name} needs a {rank} caster.")
