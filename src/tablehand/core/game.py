"""The one object that a game supplies. Nothing else asks which game is being played."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any, Generic

from msgspec import Struct

from tablehand.core.language.fields import Field, settable, write_fields
from tablehand.core.language.line import Line, line
from tablehand.core.layouts.arrivals import Readers
from tablehand.core.layouts.builder import Chapter
from tablehand.core.layouts.controls import (
    Budget,
    Button,
    Card,
    Control,
    Controls,
    Grid,
    Meter,
    Panel,
    Passage,
    Problem,
    Prompt,
    Section,
    Status,
    Upgrade,
)
from tablehand.core.layouts.paper import Ink, Sheet
from tablehand.core.layouts.profile import Profile, Shelf
from tablehand.core.layouts.setups import SceneKind
from tablehand.core.model.effects import Effect
from tablehand.core.model.state import C, Gain, Marks, Pack, State, Table
from tablehand.core.model.steps import P
from tablehand.core.model.tactics import Tactics
from tablehand.core.model.verbs import Verb

_STACKS_KEPT = 256


class Game(Generic[C, P]):
    """Generic in its character and its play.

    Its folder also holds `sample.txt`, `adventure.toml` and `new-pack.toml`, and may hold
    `packs/*.toml` and `templates/`.
    """

    name: str
    title: str
    pitch: str
    credit: str
    sample_name: str
    sample_packs: tuple[str, ...] = ()
    scene_kinds: tuple[SceneKind, ...] = ()
    ledger: str
    """The resource whose comings and goings the GM can review."""

    character: type[C]
    table: type[Table]
    rules: type[Struct]
    """Each field is a switch."""
    stored_without: Mapping[str, Any] = MappingProxyType({})
    """What a switch is in a campaign stored before it existed, if that is not its default."""
    pack: type[Pack]
    choice: type[Struct]
    """Every key that `choose` may take, each with a default."""
    marks: type[Marks]
    own_verbs: tuple[type[Verb[P]], ...]
    start: type[Verb[P]]
    next: type[Verb[P]]
    end: type[Verb[P]]
    session: type[Verb[P]]
    """These four are subclasses of those in `core.rules.fights`."""
    effect: type[Verb[P]]
    item: type[Verb[P]]
    """The core's `SetEffect` and `SetItem`, or subclasses that add the game's numbers."""
    tactics: type[Tactics[C, P]]
    ink: Ink
    """The colour of its printed sheets."""
    visible: frozenset[str]
    """The keys of `show` that players see of an NPC. All others are the GM's."""
    memo_fields: frozenset[str] = frozenset()
    """The fields of a character that whatever it keeps in `Play.memo` follows from."""

    def __init__(self) -> None:
        self._stacks: dict[int, tuple[tuple[Any, ...], Any]] = {}

    @cached_property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def readers(self) -> Readers[P] | None:
        return None

    @cached_property
    def no_choice(self) -> Struct:
        return self.choice()

    @cached_property
    def no_marks(self) -> Any:
        return self.marks()

    @cached_property
    def verbs(self) -> tuple[type[Verb[P]], ...]:
        return (
            *self.own_verbs,
            self.start,
            self.next,
            self.end,
            self.session,
            self.effect,
            self.item,
        )

    @property
    def folder(self) -> Traversable:
        return files(self.package)

    def empty(self) -> State[Any, Any, Any]:
        return State({}, self.table(), self.rules())

    def grant(self, play: P, gain: Gain) -> None:
        """Add to someone's count of the `ledger` resource, as far as the rules let it rise."""
        raise NotImplementedError

    def held(self, character: C) -> int:
        """Their count of the `ledger` resource."""
        raise NotImplementedError

    def has_fallen(self, character: C) -> bool:
        """Whether they are out of the fight. Anyone watching can tell."""
        raise NotImplementedError

    def is_dead(self, character: C) -> bool:
        """Anyone watching can tell. Where the rules leave death to the story, no one is."""
        return False

    # Packs and switches

    def stack(self, packs: tuple[Any, ...]) -> Any:
        """The content of the core rules with these packs over it. Refuses what does not fit."""
        raise NotImplementedError

    def content_of(self, packs: tuple[Any, ...]) -> Any:
        # Packs hold dicts and cannot be hashed, so a stack is kept alive and known by identity.
        kept = self._stacks.get(id(packs))
        if kept is None:
            if len(self._stacks) >= _STACKS_KEPT:
                self._stacks.clear()
            kept = self._stacks[id(packs)] = packs, self.stack(packs)
        return kept[1]

    def content_in_force(self, packs: tuple[Any, ...], rules: Any) -> Any:
        """For a game in which a switch chooses the content that the packs stack over."""
        return self.content_of(packs)

    def conformed(self, play: P, character: C, former: P) -> C:
        """A sheet that suited the switches and packs of `former`, brought into line with `play`."""
        return character

    def overridden(self, play: P) -> Iterable[str]:
        """The switches that do nothing, because a pack has a rule of its own in their place."""
        return ()

    def core_names(self, play: P) -> Mapping[str, tuple[str, ...]]:
        """Each trait that a switch or a pack has renamed, with the core's traits that it covers."""
        return {}

    def unknown(self, play: P, character: C) -> Iterable[str]:
        """What is on a sheet although the rules in force make nothing of it."""
        return ()

    def describe_pack(self, pack: Any) -> Iterable[Passage]:
        """A pack's content, but for its switches, in plain words."""
        return ()

    def upgrade(self, play: P) -> Upgrade | None:
        """For the GM of a campaign that is on older rules than a new one would be."""
        return None

    def reading(self, play: P) -> Iterable[Passage]:
        """What the Rules screen says besides switches and packs."""
        return ()

    # Sheets

    def create(self, play: P, name: str, fields: Mapping[str, str]) -> C:
        raise NotImplementedError

    def copy(self, play: P, original: C, fields: Mapping[str, str]) -> C:
        """`original`, which has its new name, with no harm done or points spent, then edited."""
        raise NotImplementedError

    def edit(self, play: P, character: C, fields: Mapping[str, str]) -> C:
        raise NotImplementedError

    def forget(self, play: P, name: str) -> None:
        """Take a character who is leaving off others' sheets. `Table.without` does the rest."""

    def memory_keys(self, name: str) -> tuple[str, ...]:
        """The keys of `remembered` under which others keep something about this character."""
        return ()

    def traits(self, play: P, character: C | None) -> Iterable[str]:
        """What this character, or with None anyone, can roll."""
        raise NotImplementedError

    def trait_named(self, play: P, character: C, typed: str) -> str:
        """The spelling of a trait that they can roll, or a refusal that suggests the nearest."""
        raise NotImplementedError

    def effect_ended(self, play: P, name: str, effect: Effect) -> None:
        """End whatever went with an effect that has just left `name`."""

    def effect_detail(self, play: P, character: C, title: str) -> str:
        """In a few words, what the game's own rules know of an effect, such as the time left."""
        return ""

    def fields(self, play: P, character: C | None) -> Iterable[Field]:
        """What a form offers for this character, or for a new one."""
        return settable(self.character)

    def sheet(self, play: P, character: C) -> dict[str, str]:
        """The fields with which `add` makes this character again."""
        return write_fields(character)

    def value_in_words(self, text: str) -> str:
        """A value that `sheet` gives, as the feed should say it."""
        return text

    def outfit(self, play: P, character: C) -> Iterable[Line]:
        """The lines after `add` that complete it, such as its weapons. Each names it first."""
        return [
            line("item", character.name, name, **{k: v for k, v in item.keys().items() if v})
            for name, item in character.items.items()
        ]

    def everyday_gear(self, play: P, character: C) -> Iterable[Section]:
        """Ready weapons and armor. Each button puts one on the sheet."""
        raise NotImplementedError

    def equipment(self, play: P, held: Any) -> Iterable[str]:
        """What a character or the stash holds that `give` must leave to `hand_over`."""
        return ()

    def hand_over(self, play: P, name: str, giver: str, to: str) -> None:
        """Move one piece of `equipment`, with its numbers. Either holder may be the stash."""
        raise NotImplementedError

    def audit(self, play: P, character: C) -> Iterable[Problem]:
        raise NotImplementedError

    def caveats(self, play: P, character: C) -> Iterable[str]:
        """What on this sheet the audit does not vouch for, in sentences."""
        return ["An NPC is not checked against the creation rules."] if character.npc else []

    def budgets(self, play: P, character: C) -> Iterable[Budget]:
        raise NotImplementedError

    def advances(self, play: P, character: C) -> Iterable[Button]:
        """The ways in which the character could improve next, each with its cost."""
        raise NotImplementedError

    def advance_choices(self, play: P, character: C) -> Iterable[Passage]:
        """The further ways that take a choice and so have no button, each with what is open."""
        return ()

    def profile(self, play: P, character: C) -> Profile:
        """The sheet on a screen, to read."""
        raise NotImplementedError

    def shop(self, play: P, character: C) -> Iterable[Shelf]:
        """Nothing, unless the game has rules for trade."""
        return ()

    def chapters(self, play: P, character: C) -> Iterable[Chapter]:
        """The sheet on a screen, to edit. A field that they leave out is drawn as declared."""
        return ()

    def printed_sheet(self, play: P, character: C | None) -> Sheet:
        """A full page, or with None a blank one. The notes are added below it."""
        raise NotImplementedError

    def printed_card(self, play: P, character: C) -> Sheet:
        """What the GM needs to run a character in a fight, in half a page's width."""
        raise NotImplementedError

    # Replies

    def show(self, play: P, character: C) -> dict[str, Any]:
        """The game's own keys of an entry in `characters`."""
        raise NotImplementedError

    def show_table(self, play: P) -> dict[str, Any]:
        """The game's own keys of `table`, as far as `play.clearance` may see them."""
        return {}

    # Screens. Each is given the viewer's `play.clearance`, and names no one hidden from it.

    def status(self, play: P, character: C) -> Status:
        raise NotImplementedError

    def rolls(self, play: P, character: C) -> tuple[Section, ...]:
        raise NotImplementedError

    def controls(self, play: P, character: C, target: C | None) -> Controls:
        """`attacks` is empty when there is no `target`."""
        raise NotImplementedError

    def card(self, play: P, verb: Verb[P]) -> Card:
        """How a move and its roll card present a command, which the rules may yet refuse."""
        raise NotImplementedError

    def toggles(self, play: P, verb: Verb[P]) -> Iterable[Control]:
        """Further controls of its roll card, too costly to work out for every move on a page."""
        return ()

    def conditions(self, play: P, character: C) -> Iterable[Button]:
        """The conditions that one tap can put on them."""
        raise NotImplementedError

    def amount(self, resource: str, count: int) -> str:
        """A cost or a gain in few words."""
        return f"{count} {resource}"

    def panels(self, play: P) -> Iterable[Panel]:
        return ()

    def as_ally(self, hero: C) -> Mapping[str, str]:
        """The fields to set on an NPC who is given to this hero's player to run."""
        return {"npc": "no"}

    def opposed(self, one: C, other: C) -> bool:
        """Whether `other` is a likely target for `one`."""
        return one.npc != other.npc

    def turns_taken(self, play: P) -> int:
        """How many turns the GM's button passes: several, once a group has acted as one."""
        return 1

    def table_meters(self, play: P) -> Iterable[Meter]:
        return ()

    def table_buttons(self, play: P) -> Iterable[Button]:
        """The GM's one-tap commands for the whole table, such as resting."""
        return ()

    def due(self, play: P) -> Iterable[Prompt]:
        return ()

    def odds_grids(self, play: P) -> Iterable[Grid]:
        raise NotImplementedError


AnyGame = Game[Any, Any]
