"""The object through which the table knows Savage Worlds."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablehand.core import controls as screen
from tablehand.core.fields import Field
from tablehand.core.game import Game
from tablehand.core.line import Line
from tablehand.games.savage import (
    advancement,
    characters,
    clock,
    controls,
    equipment,
    healing,
    held,
    maneuvers,
    overview,
    positions,
    powers,
    rounds,
    sheets,
    spending,
    status,
    tasks,
)
from tablehand.games.savage.attacks import Attack
from tablehand.games.savage.bennies import BENNIES
from tablehand.games.savage.content import Content
from tablehand.games.savage.damage import DealDamage
from tablehand.games.savage.model import Character, Choice, Play, Table
from tablehand.games.savage.opposed import Test
from tablehand.games.savage.pack_tables import Pack
from tablehand.games.savage.stacking import describe, stack
from tablehand.games.savage.support import Support
from tablehand.games.savage.switches import Rules
from tablehand.games.savage.tactics import Tactics


class SavageWorlds(Game[Character, Table, Rules, Content]):
    name = "savage"
    title = "Savage Worlds"
    pitch = "Exploding dice, cards for initiative and Bennies, under your own house rules."
    credit = (
        "Savage Worlds is by Shane Lacy Hensley and Pinnacle Entertainment Group. This is "
        "unofficial fan work, and needs their rulebook."
    )
    sample_name = "The Toll at Harrow Bridge"
    sample_packs = ("house",)
    ledger = BENNIES

    character, table, rules, pack, choice, tactics = Character, Table, Rules, Pack, Choice, Tactics
    verbs = (
        *(tasks.RollTrait, Attack, DealDamage, Support, Test, powers.Cast),
        *(rounds.Start, rounds.Next, rounds.End, rounds.Shuffle),
        *(maneuvers.Defend, maneuvers.Aim, maneuvers.Hold, maneuvers.Interrupt),
        *(maneuvers.Reload, maneuvers.Limited, positions.Threaten, positions.Withdraw),
        *(held.Bind, held.Escape, powers.Maintain, powers.Dismiss, powers.Shrug),
        *(healing.Stabilize, healing.Heal, healing.Recover, healing.RollInjury, healing.Fatigue),
        *(
            spending.GiveBenny,
            spending.Claim,
            spending.Spend,
            clock.Rest,
            clock.Time,
            clock.Session,
        ),
        *(equipment.AddWeapon, equipment.AddPower, advancement.Advance),
        *(spending.Story, spending.MakeAspect, spending.Hinder, tasks.Haggle, tasks.Deceive),
    )
    visible = frozenset(
        (
            *("card", "side", "shaken", "stunned", "distracted", "vulnerable", "held", "threatens"),
            *("incapacitated", "bleeding", "dead", "holding", "defending", "aiming"),
        )
    )

    def stack(self, packs: tuple[Pack, ...]) -> Content:
        return stack(packs)

    def adjust(self, play: Play) -> None:
        characters.adjust(play)

    def describe_pack(self, pack: Pack) -> Iterable[screen.Passage]:
        return describe(pack)

    def reading(self, play: Play) -> Iterable[screen.Passage]:
        return [overview.READINGS]

    def create(self, play: Play, name: str, fields: Mapping[str, str]) -> Character:
        return characters.create(play, name, fields)

    def edit(self, play: Play, character: Character, fields: Mapping[str, str]) -> Character:
        return characters.edit(play, character, fields)

    def forget(self, play: Play, name: str) -> None:
        characters.forget(play, name)

    def fields(self, play: Play, character: Character | None) -> Iterable[Field]:
        return list(characters.fields(play, character))

    def sheet(self, play: Play, character: Character) -> dict[str, str]:
        return sheets.sheet(character)

    def outfit(self, play: Play, character: Character) -> Iterable[Line]:
        return equipment.outfit(character)

    def audit(self, play: Play, character: Character) -> Iterable[screen.Problem]:
        return advancement.audit(play, character)

    def budgets(self, play: Play, character: Character) -> Iterable[screen.Budget]:
        return () if character.npc else advancement.budgets(play, character)

    def advances(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return controls.advances(play, character)

    def show(self, play: Play, character: Character) -> dict[str, Any]:
        return characters.show(play, character)

    def show_table(self, play: Play) -> dict[str, Any]:
        return overview.show_table(play)

    def status(self, play: Play, character: Character) -> screen.Status:
        return status.status(play, character)

    def rolls(self, play: Play, character: Character) -> tuple[screen.Section, ...]:
        return controls.rolls(play, character)

    def controls(
        self, play: Play, character: Character, target: Character | None
    ) -> screen.Controls:
        return controls.controls(play, character, target)

    def opposed(self, one: Character, other: Character) -> bool:
        return one.side != other.side

    def table_meters(self, play: Play) -> Iterable[screen.Meter]:
        return overview.table_meters(play)

    def table_buttons(self, play: Play) -> Iterable[screen.Button]:
        return overview.table_buttons(play)

    def due(self, play: Play) -> Iterable[screen.Prompt]:
        return overview.due(play)

    def odds_grids(self, play: Play) -> Iterable[screen.Grid]:
        return overview.odds_grids()
