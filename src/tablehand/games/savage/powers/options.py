"""All that a line can say of a casting, and the spell that it makes."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Number, Text, Whom
from tablehand.core.names import find, listed, look_up, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import Evasion
from tablehand.games.savage.combat.situations import Called, Cover, Drop, Light
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.defined.pack import RANKS
from tablehand.games.savage.model.defined.powers import Condition, Power, Rank
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.derived.traits import rank_at, trait_named
from tablehand.games.savage.powers.devices import device_for
from tablehand.games.savage.powers.knowing import (
    Known,
    half_for,
    modified,
    power_named,
    power_names,
    price_of,
    skill_for,
)
from tablehand.games.savage.powers.spell import Choices, Spell
from tablehand.games.savage.rolls.acting import (
    Actions,
    Mod,
    Rolled,
    Trait,
)


def _mod_names(play: Play, character: Character | None) -> list[str]:
    return list(play.content.modifiers)


def _edge_names(play: Play, character: Character | None) -> list[str]:
    return list(play.content.edges)


class CastOptions(Rolled, frozen=True):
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


def _listed_cost(play: Play, known: Known) -> int:
    return play.content.powers.get(known.source, known.power).cost


def _weapon_among(play: Play, targets: tuple[str, ...], typed: str) -> str:
    """One that some recipient has. A player may not learn an NPC's weapons by guessing."""
    if not play.knows_numbers(*targets):
        return typed
    held = (name for target in targets for name in weapons_of(play, play.characters[target]))
    return look_up("weapon", typed, [*held, UNARMED])


def _edge_to_lend(play: Play, caster: Character, power: Power, typed: str) -> str:
    entry = play.content.entry(typed)
    if entry is None:
        raise unknown("Edge", typed, play.content.edges)
    if power.answers and entry.edge.group not in power.answers:
        play.forbid(f"{entry.name} is not a {listed(power.answers, 'or')} Edge.")
    check_rank(play, caster, entry.name, entry.edge.rank)
    return entry.label


def check_rank(play: Play, caster: Character, name: str, rank: Rank) -> None:
    if RANKS.index(rank) > rank_at(caster.advances):
        play.forbid(f"{name} needs a {rank} caster.")
