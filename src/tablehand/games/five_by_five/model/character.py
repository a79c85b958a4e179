"""Characters, the table and packs, as they are stored."""

from typing import Annotated, Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core import play
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Whom
from tablehand.core.model import state
from tablehand.core.model.state import excluding
from tablehand.games.five_by_five.model.dice import TARGET_NUMBERS, UNSKILLED
from tablehand.games.five_by_five.model.switches import Rules

CombatRoll = Literal["interrupt", "attack", "defend", "resist"]
Use = Literal["task", CombatRoll, "weapon", "armor", "magic"]
Style = Literal["plain", "board", "dual", "all-out", "area"]
Verdict = Literal["open", "won", "lost", "tie"]

COMBAT_ROLLS: tuple[CombatRoll, ...] = get_args(CombatRoll)
USES: dict[Use, str] = {
    "task": "Tasks",
    "attack": "Attacking",
    "defend": "Defending",
    "resist": "Resisting harm",
    "interrupt": "Acting first",
    "magic": "Magic",
    "weapon": "A special weapon",
    "armor": "Special armor",
}
STYLES: dict[Style, str] = {
    "plain": "Plain",
    "board": "Sword and Board",
    "dual": "Dual Wielding",
    "all-out": "All out Attack",
    "area": "Area Attack",
}
GRADES = ("none", "light", "medium", "heavy", "fabled")
"""Of a weapon or of armor, by its number on the sheet."""
FABLED = GRADES.index("fabled")

_GRADE_WORDS = tuple((str(number), grade) for number, grade in enumerate(GRADES))
_GRADE = About(
    f"{', '.join(map(' '.join, _GRADE_WORDS))}.", section="Fighting", choices=_GRADE_WORDS
)


class Trait(Struct, frozen=True):
    rank: int
    use: Use = "task"


class Character(state.Character, frozen=True, kw_only=True):
    traits: dict[str, Trait] = {}
    trouble: str | None = None
    weapon: Annotated[int, Number(0, FABLED), _GRADE] = 0
    armor: Annotated[int, Number(0, FABLED), _GRADE] = 0
    style: Annotated[
        Style, About("How they attack.", section="Fighting", choices=tuple(STYLES.items()))
    ] = "plain"
    max_wounds: Annotated[
        int, Number(1, 99), About("They fall at this many.", "Falls at", "Fighting")
    ] = 4
    wounds: Annotated[int, Number(0, 99), About("Wounds taken.", section="Condition")] = 0
    karma: Annotated[int, Number(0), About("Each buys a rank.", section="Condition")] = 0
    mp: Annotated[int, Number(0), About("Left to spend.", "Magic Points", "Condition")] = 0
    xp: Annotated[int, Number(0), About("Spent to raise traits.", "XP", "Condition")] = 0
    help: Annotated[
        int,
        Number(-1, 2),
        About("Ranks on their next task or attack.", "Assisted", section="Condition"),
    ] = 0
    shaken: Annotated[bool, About("Rolls lower for a turn.", section="Condition")] = False
    defended: Annotated[bool, About("Has Defended since their turn.", section="Condition")] = False
    action_spent: Annotated[bool, About("Loses their next turn.", section="Condition")] = False
    treated: Annotated[bool, About("Has had first aid since resting.", section="Condition")] = False
    advanced: Annotated[
        bool, About("Has spent XP, so is past the creation rules.", section="Condition")
    ] = False
    uses: dict[str, int] = {}
    """Rolls made with each trait, for Trait Balance."""

    @property
    def down(self) -> bool:
        return self.wounds >= self.max_wounds

    @property
    def max_mp(self) -> int:
        return TARGET_NUMBERS[self.rank(self.best("magic"))]

    def best(self, use: Use) -> str | None:
        """The highest trait bound to `use`, the earliest on a tie."""
        return max(self.bound_to(use), key=self.rank, default=None)

    def rank(self, trait: str | None) -> int:
        return self.traits[trait].rank if trait in self.traits else UNSKILLED

    def bound_to(self, *uses: Use) -> list[str]:
        return [name for name, trait in self.traits.items() if trait.use in uses]


class Challenge(Struct, frozen=True):
    need: int
    limit: int
    successes: int = 0
    failures: int = 0
    state: Verdict = "open"


class Table(state.OrderedTable, frozen=True, kw_only=True):
    interrupting: Whom = ()
    """Those who will be in the turn order, while it waits on Interrupt rolls."""
    interrupted: Whom = ()
    contest: Verdict | None = None
    contests: int = 0
    contest_unseen: bool = False
    """Whether the latest contest was rolled secretly, or by someone hidden."""
    challenges: dict[str, Challenge] = {}
    played: int = 0
    """The last game night on which a hero rolled a trait."""
    awarded: int = 0
    """The last game night on which XP was awarded."""

    def without(self, name: str) -> Self:
        return replace(
            super().without(name),
            interrupting=excluding(name, self.interrupting),
            interrupted=excluding(name, self.interrupted),
        )


class FirstRoll(Struct, frozen=True):
    """An action's first roll as it fell, before any Karma."""

    success: bool
    doubles: bool
    karma_would_do: bool


class Marks(state.Marks, frozen=True):
    first: FirstRoll | None = None
    hit: tuple[str, ...] = ()


class Choice(Struct, frozen=True):
    mod: Annotated[int | None, About("Ranks up or down.", "Ranks")] = None


Template = dict[str, str | int | bool]


class Pack(state.Pack, frozen=True, kw_only=True):
    npcs: dict[str, Template] = {}
    """Each is the fields of `add`, and becomes a template."""


Play = play.Play[Character, Table, Rules, dict[str, Template], Marks]


def heroes(play: Play, names: tuple[str, ...] = ()) -> list[Character]:
    """Those named, or else every hero."""
    named = [play.characters[name] for name in dict.fromkeys(names)]
    return named or [character for character in play.characters.values() if not character.npc]
