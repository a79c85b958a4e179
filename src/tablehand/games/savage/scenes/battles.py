"""Mass Battles: the clash of two armies, and their morale."""

from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Number, Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.state import excluding
from tablehand.core.model.steps import Forecast
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice, Ignore, Using
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.model.scenes import Army, MassBattle
from tablehand.games.savage.rolls.acting import Mod, begin_acting
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.results import Attempt, Purpose, TraitRoll
from tablehand.games.savage.scenes.common.asking import AskedRoll, Demanded, roll_supported
from tablehand.games.savage.scenes.common.staging import (
    decide,
    open_scene,
    undecided,
    under_way,
    update,
    wait_for,
)

MOST_TOKENS = 10


class OfBattle:
    """Marks a question or a roll that the next clash must wait for."""

    __slots__ = ()


def known_as(play: Play, battle: MassBattle, commander: str) -> str:
    """What the whole table may call a commander."""
    if not play.characters[commander].hidden:
        return commander
    return "Our commander" if commander == battle.ours else "Their commander"


def change_army(play: Play, battle: MassBattle, commander: str, **fields: int) -> MassBattle:
    army = replace(battle.armies[commander], **fields)
    return update(play, battle, armies=battle.armies | {commander: army})


def _tell_strength(play: Play, battle: MassBattle) -> None:
    sides = (
        f"{known_as(play, battle, name)} has {counted(battle.armies[name].tokens, 'token')}."
        for name in (battle.ours, battle.theirs)
    )
    play.tell(" ".join(sides))


class StartBattle(Verb[Play], frozen=True, kw_only=True):
    """Start a Mass Battle between two commanders."""

    verb = "battle"
    title = "Mass Battle"
    words = ("ours", "theirs")

    ours: Who
    theirs: Who
    tokens: Annotated[
        tuple[str, ...],
        Items(lambda play, character: ("10", "9", "7", "5")),
        About("Each army's, from 1 to 10, such as 10,7."),
    ]

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None and not undecided(play, MassBattle)

    def resolve(self, play: Play) -> None:
        if self.ours == self.theirs:
            raise Refusal("bad_value", "A battle has two commanders. Name another.")
        if len(self.tokens) != 2:
            raise Refusal("bad_value", "tokens needs a number for each army, such as tokens=10,7.")
        counts = (Number(1, MOST_TOKENS).read(text, "tokens") for text in self.tokens)
        armies = {
            name: Army(tokens=count, mustered=count)
            for name, count in zip((self.ours, self.theirs), counts, strict=True)
        }
        battle = open_scene(play, MassBattle, ours=self.ours, theirs=self.theirs, armies=armies)
        _tell_strength(play, battle)


def _advantages(play: Play, battle: MassBattle, commander: str) -> list[Modifier]:
    """What a commander adds to the Battle roll. This uses up their bonus."""
    army = battle.armies[commander]
    larger = max(0, army.tokens - battle.armies[battle.enemy_of(commander)].tokens)
    change_army(play, battle, commander, bonus=0)
    every = Modifier(army.bonus, "deeds in the battle"), Modifier(larger, "larger army")
    return [modifier for modifier in every if modifier.amount]


class Clash(Verb[Play], frozen=True):
    """Roll a round of the Mass Battle: our commander's Battle, and then theirs."""

    verb = "clash"
    title = "Clash"
    by = "actor"
    rolls = True

    mod: Mod = 0
    using: Using = ()
    ignore: Ignore = ()

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        battle = undecided(play, MassBattle)
        return battle is not None and (character is None or character.name == battle.ours)

    def actors(self, play: Play) -> tuple[str, ...]:
        return (play.table.battle.ours,) if play.table.battle else ()

    def resolve(self, play: Play) -> None:
        battle = under_way(play, MassBattle)
        wait_for(play, OfBattle)
        begin_acting(play, battle.ours)
        roll_supported(
            play,
            battle.ours,
            called(play, "Battle"),
            Leading(battle.number, battle.theirs),
            _advantages(play, battle, battle.ours),
            self,
        )

    def forecast(self, play: Play) -> Forecast:
        battle = under_way(play, MassBattle)
        return with_win(RollOdds((battle.ours,)), battle.ours, battle.theirs)


def _score(roll: TraitRoll) -> int:
    return 0 if roll.crit else roll.total


class _Commanding(Demanded, OfBattle, frozen=True):
    scene: int
    enemy: Who

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def against(self, play: Play) -> str:
        return self.enemy

    def opposed_by(self) -> str:
        return self.enemy

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return "leads the army"


class Leading(_Commanding, frozen=True):
    kind = "clash"

    def further_cuts(self, attempt: Attempt, bonus: int) -> range:
        """Even a total below the target number must be beaten."""
        return range(2, min(attempt.tn - bonus, 100))

    def land(self, play: Play, roll: TraitRoll) -> None:
        play.then(MeetClash(self.enemy, self.scene, roll.actor, _score(roll)))


class MeetClash(AskedRoll, OfBattle, frozen=True):
    kind = "resist"

    scene: int
    enemy: Who
    total: int

    def applies(self, play: Play) -> bool:
        return undecided(play, MassBattle, self.scene) is not None

    def trait(self, play: Play) -> str:
        return called(play, "Battle")

    def purpose(self) -> Purpose:
        return Meeting(self.scene, self.enemy)

    def make(self, play: Play, trait: str, choice: Choice) -> None:
        modifiers = _advantages(play, under_way(play, MassBattle), self.actor)
        purpose = self.purpose()
        roll_supported(play, self.actor, trait, purpose, modifiers, choice, tn=self.total)

    def situation(self, play: Play) -> str:
        return "The armies meet: roll for yours."


class Meeting(_Commanding, frozen=True):
    kind = "resist"

    def sets_target(self) -> bool:
        return False

    def further_cuts(self, attempt: Attempt, bonus: int) -> tuple[int]:
        """A tie is no win."""
        return (attempt.tn + 1 - bonus,)

    def others(self) -> tuple[str, ...]:
        return (self.enemy,)

    def reads(self) -> tuple[str, ...]:
        return self.others()

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"margin": None if veiled else roll.tn - _score(roll)}

    def land(self, play: Play, roll: TraitRoll) -> None:
        lead = roll.tn - _score(roll)
        play.mark(winner=self.enemy if lead > 0 else roll.actor if lead else "")
        if battle := undecided(play, MassBattle, self.scene):
            _take_losses(play, battle, {battle.ours: _losses(lead), battle.theirs: _losses(-lead)})


def _losses(lead: int) -> int:
    return 2 if lead < 0 else 1 if lead < RAISE else 0


def _take_losses(play: Play, battle: MassBattle, losses: dict[str, int]) -> None:
    lost = {name: count + battle.armies[name].exposed for name, count in losses.items()}
    for name, count in lost.items():
        tokens = max(0, battle.armies[name].tokens - count)
        battle = change_army(play, battle, name, tokens=tokens, exposed=0)
    _tell_strength(play, battle)
    standing = [name for name in lost if battle.armies[name].tokens]
    if not standing:
        decide(play, battle, "draw", "is a draw: both armies are spent")
    elif len(standing) == 1:
        _win(play, battle, standing[0])
    else:
        battle = update(play, battle, wavering=tuple(name for name in lost if lost[name]))
        for name in battle.wavering:
            play.ask(Morale(name, battle.number))


def _win(play: Play, battle: MassBattle, winner: str) -> None:
    ending = f"is won by {known_as(play, battle, winner)}, in round {battle.round}"
    decide(play, replace(battle, wavering=(), winner=winner), "won", ending)


class Morale(AskedRoll, OfBattle, frozen=True):
    kind = "morale"

    scene: int

    def applies(self, play: Play) -> bool:
        return undecided(play, MassBattle, self.scene) is not None

    def trait(self, play: Play) -> str:
        return "Spirit"

    def purpose(self) -> Purpose:
        return Steadying(self.scene)

    def modifiers(self, play: Play) -> list[Modifier]:
        army = under_way(play, MassBattle).armies[self.actor]
        every = Modifier(army.tokens - army.mustered, "losses"), Modifier(-army.dismay, "dismay")
        return [modifier for modifier in every if modifier.amount < 0]

    def situation(self, play: Play) -> str:
        return "Your army wavers. A failure loses the battle."


class Steadying(Demanded, OfBattle, frozen=True):
    kind = "morale"
    doing = "hold the army together"

    scene: int

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success and undecided(play, MassBattle, self.scene) is not None

    def land(self, play: Play, roll: TraitRoll) -> None:
        battle = undecided(play, MassBattle, self.scene)
        if battle is None:
            return
        if not roll.success:
            _win(play, battle, battle.enemy_of(roll.actor))
            return
        battle = update(play, battle, wavering=excluding(roll.actor, battle.wavering))
        if not battle.wavering:
            armies = {name: replace(army, dismay=0) for name, army in battle.armies.items()}
            update(play, battle, round=battle.round + 1, armies=armies)
            play.announce(f"{battle.name}, round {battle.round + 1}")
