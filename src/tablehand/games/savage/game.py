"""The object through which the table knows Savage Worlds."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from tablehand.core.game import Game
from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line
from tablehand.core.layouts import controls as screen
from tablehand.core.layouts.arrivals import Readers
from tablehand.core.layouts.builder import Chapter
from tablehand.core.layouts.paper import Sheet
from tablehand.core.layouts.profile import Profile
from tablehand.core.model.effects import Effect
from tablehand.core.model.state import Gain
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted
from tablehand.games.savage import spending
from tablehand.games.savage.aspect_verbs import Hinder, MakeAspect
from tablehand.games.savage.combat import held, lasting, maneuvers
from tablehand.games.savage.combat.attacking.direct import DealDamage
from tablehand.games.savage.combat.attacking.drifting import Drift
from tablehand.games.savage.combat.attacking.free import Threaten, Withdraw
from tablehand.games.savage.combat.attacking.ranges import range_key
from tablehand.games.savage.combat.attacking.volleys import turns_taken
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.bodily.burrowing import Erupt
from tablehand.games.savage.combat.bodily.running import Run
from tablehand.games.savage.combat.bodily.swarms import Split
from tablehand.games.savage.combat.bodily.wrestling import Crush, Grapple, Push, Unhand
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.combat.initiative.surprise import Surprise
from tablehand.games.savage.combat.sequels import Sequels
from tablehand.games.savage.edges.sequels import EdgeSequels
from tablehand.games.savage.edges.testing import TestWithEdges
from tablehand.games.savage.edges.verbs import EDGE_VERBS
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.pack import Pack
from tablehand.games.savage.model.derived.indexes import INDEXED_FIELDS
from tablehand.games.savage.model.derived.traits import skills_of, trait_named, trait_names
from tablehand.games.savage.model.switches import Rules
from tablehand.games.savage.model.table import Marks, Table
from tablehand.games.savage.packs.checks import stack
from tablehand.games.savage.packs.descriptions import describe, full_automation
from tablehand.games.savage.powers import casting, devices, upkeep
from tablehand.games.savage.rolls import bennies, verbs
from tablehand.games.savage.rolls.bennies import BENNIES, overridden_switches
from tablehand.games.savage.rolls.calls import CallTrait
from tablehand.games.savage.rolls.points import POWER_POINTS
from tablehand.games.savage.scenes import healing, rest
from tablehand.games.savage.scenes.chases.repairs import HealOrRepair
from tablehand.games.savage.scenes.hooks import rounds
from tablehand.games.savage.scenes.hooks.verbs import SCENE_VERBS, RollInScene, SupportInScene
from tablehand.games.savage.scenes.injuries import RollInjury
from tablehand.games.savage.screens import cards, moves, overview, status
from tablehand.games.savage.screens.scenes.moves import in_scenes
from tablehand.games.savage.screens.scenes.panels import panels
from tablehand.games.savage.screens.scenes.setups import SCENE_KINDS
from tablehand.games.savage.screens.sheets import advances, builder, printing
from tablehand.games.savage.screens.sheets.profile import profile
from tablehand.games.savage.screens.spells import effect_detail
from tablehand.games.savage.screens.traits import rolls
from tablehand.games.savage.screens.upgrading import upgrade
from tablehand.games.savage.sheet import advancement, conversion, creation, editing, fields, gear
from tablehand.games.savage.sheet.effects import EffectVerb, ItemVerb
from tablehand.games.savage.sheet.everyday import everyday_gear
from tablehand.games.savage.tactics.policy import Tactics


class SavageWorlds(Game[Character, Play]):
    name = "savage"
    title = "Savage Worlds"
    pitch = "Exploding dice, cards for initiative and Bennies, under your own house rules."
    credit = (
        "Savage Worlds is by Shane Lacy Hensley and Pinnacle Entertainment Group. This is "
        "unofficial fan work, and needs their rulebook."
    )
    sample_name = "The Toll at Harrow Bridge"
    sample_packs = ("house",)
    scene_kinds = SCENE_KINDS
    ledger = BENNIES

    ink = "red"

    character = Character
    table = Table
    rules = Rules
    stored_without = MappingProxyType({"automation": 1})
    pack = Pack
    choice = Choice
    marks = Marks
    tactics = Tactics
    start = rounds.StartInScene
    next = rounds.NextInScene
    end = rounds.EndScenes
    session = rest.Session
    effect = EffectVerb
    item = ItemVerb
    sequels: Sequels = EdgeSequels()
    own_verbs = (
        *(RollInScene, Attack, DealDamage, SupportInScene, TestWithEdges, casting.Cast),
        CallTrait,
        *SCENE_VERBS,
        *EDGE_VERBS,
        turns.Shuffle,
        *(maneuvers.Defend, maneuvers.Aim, maneuvers.Hold, maneuvers.Interrupt),
        *(maneuvers.Reload, maneuvers.Limited, Threaten, Withdraw),
        *(Run, Grapple, Crush, Unhand, Push, Drift, Erupt, Split, Surprise),
        *(held.Bind, held.Escape, upkeep.Maintain, upkeep.Dismiss, upkeep.Shrug),
        *(upkeep.SoulDrain, devices.Imbue),
        *(healing.Stabilize, HealOrRepair, healing.Recover, RollInjury, healing.Fatigue),
        *(
            spending.GiveBenny,
            spending.Claim,
            spending.Spend,
            rest.Rest,
            rest.Time,
        ),
        *(gear.AddWeapon, gear.AddPower, advancement.Advance),
        *(spending.Story, MakeAspect, Hinder, verbs.Haggle, verbs.Deceive),
    )
    visible = frozenset(
        (
            *("card", "side", "shaken", "stunned", "distracted", "vulnerable", "held", "threatens"),
            *("incapacitated", "bleeding", "dead", "holding", "defending", "aiming", "prone"),
            *("vehicle", "riding"),
        )
    )
    memo_fields = INDEXED_FIELDS

    @cached_property
    def readers(self) -> Readers[Play]:
        """Imported on first use, so that a command or a worker does not wait for them to load."""
        from tablehand.games.savage.sheet.imports.readers import SavageReaders

        return SavageReaders()

    def grant(self, play: Play, gain: Gain) -> None:
        bennies.grant(play, gain)

    def has_fallen(self, character: Character) -> bool:
        return character.incapacitated

    def held(self, character: Character) -> int:
        return character.bennies

    def is_dead(self, character: Character) -> bool:
        return character.dead

    def stack(self, packs: tuple[Pack, ...]) -> Content:
        return stack(packs)

    def content_in_force(self, packs: tuple[Pack, ...], rules: Rules) -> Content:
        content: Content = self.content_of(packs)
        return content.first_release if rules.automation == 1 else content

    def conformed(self, play: Play, character: Character, former: Play) -> Character:
        return conversion.conformed(play, character, former)

    def overridden(self, play: Play) -> Iterable[str]:
        return overridden_switches(play)

    def core_names(self, play: Play) -> Mapping[str, tuple[str, ...]]:
        return conversion.core_names(play)

    def unknown(self, play: Play, character: Character) -> Iterable[str]:
        return conversion.unknown(play, character)

    def describe_pack(self, pack: Pack) -> Iterable[screen.Passage]:
        return describe(pack)

    def upgrade(self, play: Play) -> screen.Upgrade | None:
        return upgrade(play)

    def reading(self, play: Play) -> Iterable[screen.Passage]:
        return [*full_automation(play), overview.READINGS]

    def create(self, play: Play, name: str, fields: Mapping[str, str]) -> Character:
        return editing.create(play, name, fields)

    def copy(self, play: Play, original: Character, fields: Mapping[str, str]) -> Character:
        return editing.copy(play, original, fields)

    def edit(self, play: Play, character: Character, fields: Mapping[str, str]) -> Character:
        return editing.edit(play, character, fields)

    def forget(self, play: Play, name: str) -> None:
        editing.forget(play, name)

    def effect_ended(self, play: Play, name: str, effect: Effect) -> None:
        lasting.effect_ended(play, name, effect)

    def effect_detail(self, play: Play, character: Character, title: str) -> str:
        return effect_detail(play, character, title)

    def memory_keys(self, name: str) -> tuple[str, ...]:
        return (range_key(name),)

    def traits(self, play: Play, character: Character | None) -> Iterable[str]:
        return trait_names(play, character)

    def trait_named(self, play: Play, character: Character, typed: str) -> str:
        return trait_named(play, character, typed)

    def fields(self, play: Play, character: Character | None) -> Iterable[Field]:
        return list(editing.fields(play, character))

    def sheet(self, play: Play, character: Character) -> dict[str, str]:
        lacking = (name for name in skills_of(play).core if name not in character.traits)
        return fields.sheet(character) | dict.fromkeys(lacking, "none")

    def outfit(self, play: Play, character: Character) -> Iterable[Line]:
        return *gear.outfit(character), *super().outfit(play, character)

    def everyday_gear(self, play: Play, character: Character) -> Iterable[screen.Section]:
        return everyday_gear(character)

    def audit(self, play: Play, character: Character) -> Iterable[screen.Problem]:
        return creation.audit(play, character)

    def caveats(self, play: Play, character: Character) -> Iterable[str]:
        return creation.caveats(play, character)

    def budgets(self, play: Play, character: Character) -> Iterable[screen.Budget]:
        return () if character.npc or character.vehicle else creation.budgets(play, character)

    def advances(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return advances.advances(play, character)

    def advance_choices(self, play: Play, character: Character) -> Iterable[screen.Passage]:
        return advances.advance_choices(play, character)

    def profile(self, play: Play, character: Character) -> Profile:
        return profile(play, character)

    def chapters(self, play: Play, character: Character) -> Iterable[Chapter]:
        return builder.chapters(play, character)

    def printed_sheet(self, play: Play, character: Character | None) -> Sheet:
        return printing.sheet(play, character)

    def printed_card(self, play: Play, character: Character) -> Sheet:
        return printing.card(play, character)

    def show(self, play: Play, character: Character) -> dict[str, Any]:
        return editing.show(play, character)

    def show_table(self, play: Play) -> dict[str, Any]:
        return overview.show_table(play)

    def status(self, play: Play, character: Character) -> screen.Status:
        return status.status(play, character)

    def rolls(self, play: Play, character: Character) -> tuple[screen.Section, ...]:
        return rolls(play, character)

    def controls(
        self, play: Play, character: Character, target: Character | None
    ) -> screen.Controls:
        return in_scenes(play, character, moves.controls(play, character, target))

    def panels(self, play: Play) -> Iterable[screen.Panel]:
        return panels(play)

    def card(self, play: Play, verb: Verb[Play]) -> screen.Card:
        return cards.card(play, verb)

    def toggles(self, play: Play, verb: Verb[Play]) -> Iterable[screen.Control]:
        return cards.toggles(play, verb)

    def conditions(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return status.conditions(character)

    def amount(self, resource: str, count: int) -> str:
        if resource == BENNIES:
            return counted(count, "Benny", BENNIES)
        return f"{count} {'PP' if resource == POWER_POINTS else resource}"

    def as_ally(self, hero: Character) -> Mapping[str, str]:
        return {**super().as_ally(hero), "side": hero.side}

    def opposed(self, one: Character, other: Character) -> bool:
        return one.side != other.side

    def turns_taken(self, play: Play) -> int:
        return turns_taken(play)

    def table_meters(self, play: Play) -> Iterable[screen.Meter]:
        return overview.table_meters(play)

    def table_buttons(self, play: Play) -> Iterable[screen.Button]:
        return overview.table_buttons(play)

    def due(self, play: Play) -> Iterable[screen.Prompt]:
        return overview.due(play)

    def odds_grids(self, play: Play) -> Iterable[screen.Grid]:
        return overview.odds_grids()
