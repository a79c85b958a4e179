"""The plain trait roll, and the draft rules that are one: haggling and deception."""

from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Mention, Name, Number, Text, Who
from tablehand.core.model.steps import Forecast
from tablehand.core.names import find, look_up
from tablehand.core.refusal import Refusal
from tablehand.core.rules.counters import CounterTitle, add_successes, counter_named
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.model.character import Character, Lead, Play
from tablehand.games.savage.model.choice import open_aspects
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls import aspects, support
from tablehand.games.savage.rolls.acting import (
    Actions,
    Mod,
    Rolled,
    TargetNumber,
    Trait,
    begin_acting,
    effort,
    require,
)
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.opposed import Contest
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait


class Task(Purpose, frozen=True):
    expert: bool = False
    rival: Mention | None = None
    leader: Who | None = None
    contest: Contest | None = None
    clears: str | None = None
    counter: str | None = None

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.raises or self.contest is not None

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        facts = self.contest.tells if self.contest else ()
        return replace(super().occasion(given, trait), facts=facts, other=self.opposed_by())

    def bargains(self) -> bool:
        return self.leader is None

    def against(self, play: Play) -> str | None:
        return self.rival

    def opposed_by(self) -> str | None:
        return self.contest.other if self.contest else None

    def helps(self, name: str) -> bool:
        return name == self.leader

    def judged(self, play: Play, roll: TraitRoll) -> None:
        if self.leader:
            support.follow(play, roll, self.leader)
        if self.leader != roll.actor:
            lead = Lead(
                roll.attempt.trait, roll.total, roll.tn, success=roll.success, crit=roll.crit
            )
            play.change(roll.actor, last_roll=lead)
        if play.characters[roll.actor].hero and not self.leader:
            fresh = not (roll.success or play.secret or self.contest)
            play.change_table(failed=roll.actor if fresh else None)

    def land(self, play: Play, roll: TraitRoll) -> None:
        add_successes(play, self.counter, roll.success + roll.raises)
        if self.clears and roll.success:
            aspects.remove(play, self.clears)
        if self.contest:
            self.contest.begin(play, roll)
        if self.leader and (lead := support.lead_keys(play, self.leader)):
            result = "succeeds" if lead["success"] else "still fails"
            text = f"{self.leader}'s roll comes to {lead['total']}, and {result}."
            rule = "House rule: following rolls are Support"
            play.tell_numbers(text, self.leader, roll.actor, rule=rule)

    def others(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.leader, self.opposed_by())))

    def reads(self) -> tuple[str, ...]:
        return (self.leader,) if self.leader else ()

    def deed(self, roll: TraitRoll, trait: str) -> str:
        deed = super().deed(roll, trait)
        if self.contest:
            return f"{deed} against {self.contest.other}"
        return deed + (f" in support of {self.leader}" if self.leader else "")

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        lead = support.lead_keys(play, self.leader) if self.leader and not veiled else None
        return {"expert": self.expert, "lead": lead} | ({"margin": None} if self.contest else {})


def _topics(play: Play, character: Character | None) -> tuple[str, ...]:
    return character.expertise + character.terrains if character else ()


class _Tasked(Rolled, frozen=True, kw_only=True):
    """`roll`, or a verb that is a `roll` of a given skill and so takes all its options."""

    mod: Mod = 0
    actions: Actions = 1
    tn: TargetNumber = TARGET_NUMBER
    vs: Annotated[Who | None, About("Who opposes it.", "Opposed by")] = None
    resist: Annotated[Trait | None, About("Their trait, if not the same.", "Resisted with")] = None
    after: Annotated[Who | None, About("Whose failed roll this follows.", "Following")] = None
    against: Annotated[Who | None, About("Whom a reroll is spent against.", gm=True)] = None
    topic: Annotated[str | None, Text(_topics), About("A topic or terrain it concerns.")] = None
    clear: Annotated[
        str | None, Text(open_aspects), About("An Aspect that a success removes.", "Clears")
    ] = None
    counter: CounterTitle = None

    def attempt(self, play: Play, typed: str, purpose: Task) -> None:
        name = self.roller(play)
        begin_acting(play, name)
        leader = self.after if play.rules.following_support else None
        if leader:
            support.begin_following(play, name, leader)
        character = play.characters[name]
        trait = trait_named(play, character, typed)
        if self.topic and play.rules.skills != "house":
            play.forbid("This campaign does not use Expertise. The switch is skills.")
        if self.clear:
            aspects.require_aspects(play)
        task = replace(
            purpose,
            expert=bool(self.topic and find(self.topic, _topics(play, character))),
            rival=self.against or self.vs,
            leader=leader,
            contest=self.contest(play, name, trait),
            clears=self.clear and look_up("Aspect", self.clear, open_aspects(play)),
            counter=counter_named(play, self.counter),
        )
        modifiers = effort(play, character, trait, self.mod, self.actions)
        modifiers += task.circumstances(play, name)
        roll_trait(
            play,
            character,
            trait,
            purpose=task,
            modifiers=modifiers,
            tn=self.tn,
            wild=name != self.actor,
            occasion=self.toggles(play, name),
        )

    def roller(self, play: Play) -> str:
        return self.actor if self.actor in play.characters else play.members(self.actor)[0]

    def contest(self, play: Play, name: str, trait: str) -> Contest | None:
        if self.vs is None:
            if self.resist:
                raise Refusal("bad_value", "resist= needs someone to resist. Add vs=NAME.")
            return None
        if self.vs == name:
            raise Refusal("bad_value", f"{name} cannot oppose themselves. Name another.")
        other = play.characters[self.vs]
        return Contest(
            name, self.vs, trait_named(play, other, self.resist) if self.resist else trait
        )

    def forecast(self, play: Play) -> Forecast:
        name = self.roller(play)
        return with_win(RollOdds((name,)), name, self.vs)


class RollTrait(_Tasked, frozen=True):
    """Roll an attribute or a skill. A group rolls once, with a Wild Die."""

    verb = "roll"
    title = "Roll a trait"
    words = ("actor", "trait")

    actor: Annotated[str, Name(group=True)]
    trait: Trait

    def resolve(self, play: Play) -> None:
        self.attempt(play, self.trait, Task())


class Haggling(Task, frozen=True):
    kind = "haggle"

    price: int = 0
    sell: bool = False

    def agreed(self, roll: TraitRoll) -> int:
        better = -2 if roll.crit else 2 if roll.raises else 1 if roll.success else -1
        return (self.price * (10 + (better if self.sell else -better)) + 5) // 10

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"haggles {self.price} to {self.agreed(roll)}"

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return super().keys(play, roll, veiled=veiled) | {"price": self.agreed(roll)}


class Deceiving(Task, frozen=True):
    kind = "deceive"
    doing = "deceive"


class Haggle(_Tasked, frozen=True):
    """Move a price by a tenth, or a fifth, with Persuasion (a draft rule)."""

    verb = "haggle"
    title = "Haggle"

    price: Annotated[int, Number(0), About("The price asked.")]
    sell: Annotated[bool, About("They are selling, not buying.", "Selling")] = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return play.rules.haggling

    def resolve(self, play: Play) -> None:
        require(play, "haggling", "haggling")
        self.attempt(play, "Persuasion", Haggling(price=self.price, sell=self.sell))


class Deceive(_Tasked, frozen=True):
    """Lie with Persuasion, or keep up a long deception with Performance (a draft rule)."""

    verb = "deceive"
    title = "Deceive"

    long: Annotated[bool, About("A role or a disguise, not a quick lie.")] = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return play.rules.deception

    def resolve(self, play: Play) -> None:
        require(play, "deception", "the Deception rule")
        self.attempt(play, "Performance" if self.long else "Persuasion", Deceiving())
