"""The object through which the table knows Five by Five."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablehand.core.game import Game
from tablehand.core.language.fields import Field
from tablehand.core.layouts import controls as screen
from tablehand.core.layouts.builder import Chapter
from tablehand.core.layouts.paper import Sheet
from tablehand.core.layouts.profile import Profile
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import Gain
from tablehand.core.model.verbs import Verb
from tablehand.core.rules.belongings import SetItem
from tablehand.core.rules.effects import SetEffect
from tablehand.games.five_by_five.combat import turns
from tablehand.games.five_by_five.combat.attacks import Attack
from tablehand.games.five_by_five.model.character import (
    Character,
    Choice,
    Marks,
    Pack,
    Play,
    Table,
    Template,
)
from tablehand.games.five_by_five.model.dice import RANKS
from tablehand.games.five_by_five.model.switches import Rules
from tablehand.games.five_by_five.packs import descriptions
from tablehand.games.five_by_five.packs.checks import stack
from tablehand.games.five_by_five.rolls.calls import CallTask
from tablehand.games.five_by_five.rolls.challenges import SetChallenge
from tablehand.games.five_by_five.rolls.rolling import move_karma
from tablehand.games.five_by_five.rolls.verbs import RollTask, trait_named, trait_names
from tablehand.games.five_by_five.scenes.rest import Rest
from tablehand.games.five_by_five.screens import builder, cards, controls, moves, printing, status
from tablehand.games.five_by_five.screens.controls import Rung
from tablehand.games.five_by_five.screens.profile import profile
from tablehand.games.five_by_five.sheet import creation, editing, fields
from tablehand.games.five_by_five.sheet.advancement import Advance, Award, Balance, Session
from tablehand.games.five_by_five.sheet.everyday import everyday_gear
from tablehand.games.five_by_five.sheet.naming import NameTrait
from tablehand.games.five_by_five.tactics import Tactics


class FiveByFive(Game[Character, Play]):
    name = "five-by-five"
    title = "Five by Five"
    pitch = "Five traits of your own invention, two dice multiplied, and Karma from bad luck."
    credit = "Five by Five is by Jeff Moore (CC-BY-3.0). Combat and magic are our reconstruction."
    sample_name = "The Drowned Bell"
    scene_kinds = controls.SCENE_KINDS
    ledger = "Karma"
    ink = "blue"

    character = Character
    table = Table
    rules = Rules
    pack = Pack
    choice = Choice
    marks = Marks
    tactics = Tactics
    start = turns.Start
    next = turns.Next
    end = turns.End
    session = Session
    effect: type[SetEffect[Play]] = SetEffect
    item: type[SetItem[Play]] = SetItem
    own_verbs = (
        *(RollTask, Attack, CallTask),
        *(SetChallenge, Rest, NameTrait, Award, Advance, Balance),
    )
    visible = frozenset(("down", "shaken", "defended", "action_spent", "style"))

    def grant(self, play: Play, gain: Gain) -> None:
        move_karma(play, gain.name, gain.amount, gain.reason)

    def has_fallen(self, character: Character) -> bool:
        return character.down

    def held(self, character: Character) -> int:
        return character.karma

    def stack(self, packs: tuple[Pack, ...]) -> dict[str, Template]:
        return stack(packs)

    def describe_pack(self, pack: Pack) -> Iterable[screen.Passage]:
        return descriptions.describe_pack(pack)

    def reading(self, play: Play) -> Iterable[screen.Passage]:
        return [descriptions.WHOSE_RULES]

    def create(self, play: Play, name: str, fields: Mapping[str, str]) -> Character:
        return editing.create(play, name, fields)

    def copy(self, play: Play, original: Character, fields: Mapping[str, str]) -> Character:
        return editing.copy(original, fields)

    def edit(self, play: Play, character: Character, fields: Mapping[str, str]) -> Character:
        return editing.edit(character, fields)

    def forget(self, play: Play, name: str) -> None:
        turns.forget(play, name)

    def traits(self, play: Play, character: Character | None) -> Iterable[str]:
        return trait_names(play, character)

    def trait_named(self, play: Play, character: Character, typed: str) -> str:
        return trait_named(play, character, typed)

    def fields(self, play: Play, character: Character | None) -> Iterable[Field]:
        return fields.fields(play, character)

    def sheet(self, play: Play, character: Character) -> dict[str, str]:
        return fields.sheet(character)

    def everyday_gear(self, play: Play, character: Character) -> Iterable[screen.Section]:
        return everyday_gear(character)

    def audit(self, play: Play, character: Character) -> Iterable[screen.Problem]:
        return creation.audit(character)

    def budgets(self, play: Play, character: Character) -> Iterable[screen.Budget]:
        return creation.budgets(character)

    def advances(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return controls.advances(character)

    def profile(self, play: Play, character: Character) -> Profile:
        return profile(play, character)

    def chapters(self, play: Play, character: Character) -> Iterable[Chapter]:
        return builder.chapters(play, character)

    def printed_sheet(self, play: Play, character: Character | None) -> Sheet:
        return printing.sheet(play, character)

    def printed_card(self, play: Play, character: Character) -> Sheet:
        return printing.card(play, character)

    def show(self, play: Play, character: Character) -> dict[str, Any]:
        return fields.show(character)

    def show_table(self, play: Play) -> dict[str, Any]:
        table = play.table
        unseen = table.contest_unseen and play.clearance is not Audience.GM
        return {"contest": None if unseen else table.contest, "challenges": table.challenges}

    def status(self, play: Play, character: Character) -> screen.Status:
        return status.status(character)

    def rolls(self, play: Play, character: Character) -> tuple[screen.Section, ...]:
        return controls.rolls(character)

    def controls(
        self, play: Play, character: Character, target: Character | None
    ) -> screen.Controls:
        return moves.controls(play, character, target)

    def value_in_words(self, text: str) -> str:
        rank, _, use = text.partition(":")
        if rank not in RANKS:
            return text
        return rank if use in ("", "task") else f"{rank} ({use})"

    def card(self, play: Play, verb: Verb[Play]) -> screen.Card:
        return cards.card(play, verb)

    def conditions(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return status.conditions(character)

    def amount(self, resource: str, count: int) -> str:
        return f"{count} {'MP' if resource == 'Magic Points' else resource}"

    def ladder(self, character: Character) -> list[Rung]:
        """For this game's own `hand.html`."""
        return controls.ladder(character)

    def panels(self, play: Play) -> Iterable[screen.Panel]:
        return controls.panels(play)

    def table_buttons(self, play: Play) -> Iterable[screen.Button]:
        return controls.table_buttons(play)

    def due(self, play: Play) -> Iterable[screen.Prompt]:
        return controls.due(play)

    def odds_grids(self, play: Play) -> Iterable[screen.Grid]:
        return [controls.odds_grid()]
