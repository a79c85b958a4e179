"""The object through which the table knows Pentra."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablehand.core.game import Game
from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line
from tablehand.core.layouts import controls as screen
from tablehand.core.layouts.builder import Chapter
from tablehand.core.layouts.paper import Sheet
from tablehand.core.layouts.profile import Profile, Shelf
from tablehand.core.model.state import Gain
from tablehand.core.model.verbs import Verb
from tablehand.games.pentra.combat import turns
from tablehand.games.pentra.combat.attacks import Attack, range_key
from tablehand.games.pentra.combat.dying import Hurt, Stabilize
from tablehand.games.pentra.model.character import Character, Marks, Table
from tablehand.games.pentra.model.content import Play, Setting, traits_in
from tablehand.games.pentra.model.pack import Pack
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.packs import descriptions
from tablehand.games.pentra.packs.checks import stack
from tablehand.games.pentra.powers.casting import Cast
from tablehand.games.pentra.rolls.acting import Choice
from tablehand.games.pentra.rolls.calls import CallCheck
from tablehand.games.pentra.rolls.rolling import grant_edge
from tablehand.games.pentra.rolls.usage import Grow, Use
from tablehand.games.pentra.rolls.verbs import RollCheck
from tablehand.games.pentra.scenes.healing import Heal, Repair
from tablehand.games.pentra.scenes.rest import Rest
from tablehand.games.pentra.screens import builder, cards, controls, moves, printing, status
from tablehand.games.pentra.screens.profile import profile
from tablehand.games.pentra.screens.shop import shop
from tablehand.games.pentra.sheet import creation, editing, fields, handing
from tablehand.games.pentra.sheet.adjusting import Adjust
from tablehand.games.pentra.sheet.advancement import Advance, Award, Session
from tablehand.games.pentra.sheet.effects import EffectVerb, ItemVerb
from tablehand.games.pentra.sheet.everyday import everyday_gear
from tablehand.games.pentra.sheet.gear import Archetype, Arm, Kit, Wear
from tablehand.games.pentra.sheet.resources import Buy, Reward, Sell
from tablehand.games.pentra.tactics import Tactics


class Pentra(Game[Character, Play]):
    name = "pentra"
    title = "Pentra"
    pitch = "One set of five dice, a target that never moves, and gear that wears down as you go."
    credit = "Pentra, the Five-Dice Engine, is its author's. The Saltglass Road setting is ours."
    sample_name = "The Well at Ninth Mast"
    sample_packs = ("saltglass",)
    ledger = "Edge"
    ink = "green"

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
    effect = EffectVerb
    item = ItemVerb
    own_verbs = (
        *(RollCheck, Attack, Cast, Use, Grow, Stabilize, Heal, Repair, Hurt, Adjust),
        *(CallCheck, turns.RollAhead),
        *(Archetype, Arm, Wear, Kit, Buy, Sell, Reward, Rest, Award, Advance),
    )
    visible = frozenset(("state", "conditions", "size"))

    def grant(self, play: Play, gain: Gain) -> None:
        grant_edge(play, gain)

    def has_fallen(self, character: Character) -> bool:
        return not character.up

    def held(self, character: Character) -> int:
        return character.edge

    def is_dead(self, character: Character) -> bool:
        return character.dead

    def stack(self, packs: tuple[Pack, ...]) -> Setting:
        return stack(packs)

    def conformed(self, play: Play, character: Character, former: Play) -> Character:
        return editing.conformed(character, play.content, play.rules, former.content)

    def core_names(self, play: Play) -> Mapping[str, tuple[str, ...]]:
        return {new: (old,) for new, old in play.content.first_names().items()}

    def describe_pack(self, pack: Pack) -> Iterable[screen.Passage]:
        return descriptions.describe_pack(pack)

    def reading(self, play: Play) -> Iterable[screen.Passage]:
        return [descriptions.WHOSE_RULES]

    def create(self, play: Play, name: str, fields: Mapping[str, str]) -> Character:
        return editing.create(play, name, fields)

    def copy(self, play: Play, original: Character, fields: Mapping[str, str]) -> Character:
        return editing.copy(play, original, fields)

    def edit(self, play: Play, character: Character, fields: Mapping[str, str]) -> Character:
        return editing.edit(character, fields, play.content, play.rules)

    def forget(self, play: Play, name: str) -> None:
        turns.forget(play, name)

    def memory_keys(self, name: str) -> tuple[str, ...]:
        return (range_key(name),)

    def traits(self, play: Play, character: Character | None) -> Iterable[str]:
        return traits_in(play).names

    def trait_named(self, play: Play, character: Character, typed: str) -> str:
        return traits_in(play).look_up(typed)

    def fields(self, play: Play, character: Character | None) -> Iterable[Field]:
        return list(fields.fields(play, character))

    def sheet(self, play: Play, character: Character) -> dict[str, str]:
        return fields.sheet(play, character)

    def outfit(self, play: Play, character: Character) -> Iterable[Line]:
        return *fields.outfit(character), *super().outfit(play, character)

    def everyday_gear(self, play: Play, character: Character) -> Iterable[screen.Section]:
        return everyday_gear(play, character)

    def equipment(self, play: Play, held: Any) -> Iterable[str]:
        return handing.equipment(play, held)

    def hand_over(self, play: Play, name: str, giver: str, to: str) -> None:
        handing.hand_over(play, name, giver, to)

    def audit(self, play: Play, character: Character) -> Iterable[screen.Problem]:
        return creation.audit(play, character)

    def budgets(self, play: Play, character: Character) -> Iterable[screen.Budget]:
        # Once Karma has been spent, the sheet is no longer a new hero's.
        return () if character.karma_spent else creation.budgets(play, character)

    def advances(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return controls.advances(play, character)

    def profile(self, play: Play, character: Character) -> Profile:
        return profile(play, character)

    def shop(self, play: Play, character: Character) -> Iterable[Shelf]:
        return shop(play, character)

    def chapters(self, play: Play, character: Character) -> Iterable[Chapter]:
        return builder.chapters(play, character)

    def printed_sheet(self, play: Play, character: Character | None) -> Sheet:
        return printing.sheet(play, character)

    def printed_card(self, play: Play, character: Character) -> Sheet:
        return printing.card(play, character)

    def show(self, play: Play, character: Character) -> dict[str, Any]:
        return fields.show(play, character)

    def show_table(self, play: Play) -> dict[str, Any]:
        return {"initiative": turns.show_initiative(play)}

    def status(self, play: Play, character: Character) -> screen.Status:
        return status.status(play, character)

    def rolls(self, play: Play, character: Character) -> tuple[screen.Section, ...]:
        return controls.rolls(play, character)

    def controls(
        self, play: Play, character: Character, target: Character | None
    ) -> screen.Controls:
        return moves.controls(play, character, target)

    def card(self, play: Play, verb: Verb[Play]) -> screen.Card:
        return cards.card(play, verb)

    def conditions(self, play: Play, character: Character) -> Iterable[screen.Button]:
        return status.conditions(character)

    def table_buttons(self, play: Play) -> Iterable[screen.Button]:
        return controls.table_buttons(play)

    def due(self, play: Play) -> Iterable[screen.Prompt]:
        return controls.due(play)

    def odds_grids(self, play: Play) -> Iterable[screen.Grid]:
        return controls.odds_grids(play)
