"""Character Advancement, Trait Balance, and the game nights that they follow."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Who, Whom
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, listed, look_up
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import NewNight
from tablehand.games.five_by_five.model.character import Character, Play, heroes
from tablehand.games.five_by_five.model.dice import LEGENDARY, RANKS, TARGET_NUMBERS
from tablehand.games.five_by_five.sheet.editing import (
    AnyUse,
    edit,
    natural_use,
    own_traits,
    trait_key,
)


def price(character: Character, trait: str) -> int:
    """A rank costs its Target Number in XP."""
    return TARGET_NUMBERS[character.rank(trait) + 1]


class Session(NewNight[Play], frozen=True):
    """Mark the start of a new game night. Karma carries over."""


class Award(Verb[Play], frozen=True):
    """Give XP to those named, or to every hero who is not away."""

    verb = "award"
    awards = True
    title = "Award XP"
    words = ("xp", "*names")

    xp: Annotated[int, Number(1), About(label="XP")]
    names: Whom = ()

    def resolve(self, play: Play) -> None:
        for character in heroes(play, self.names):
            if character.away and not self.names:
                continue
            play.change(character.name, xp=character.xp + self.xp)
            play.tell_numbers(f"{character.name} gains {self.xp} XP.", character.name, tone="good")
        play.change_table(awarded=play.table.night)


class Advance(Verb[Play], frozen=True):
    """Spend XP to raise a trait one rank, or to add a new one at Novice."""

    verb = "advance"
    title = "Advance"
    words = ("actor", "trait")
    by = "actor"

    actor: Who
    trait: Annotated[str, Text(own_traits)]
    new: Annotated[bool, About("It is not on the sheet yet.")] = False
    use: AnyUse = None

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        if find(self.trait, [character.trouble or ""]):
            raise Refusal("bad_value", "A Trouble has no rank to raise. Advance another trait.")
        if self.new and find(self.trait, character.traits):
            raise Refusal("bad_value", f"{self.trait} is already on the sheet. Leave out new=.")
        name = self.trait if self.new else look_up("trait", self.trait, character.traits)
        if character.rank(name) == LEGENDARY:
            raise Refusal("bad_value", f"{name} is Legendary already. Advance another trait.")
        cost = price(character, name)
        rank = RANKS[character.rank(name) + 1]
        if cost > character.xp:
            message = f"{rank} costs {cost} XP, and {self.actor} has {character.xp}. Earn more."
            raise Refusal("cannot_afford", message)
        use = self.use or (natural_use(name) if self.new else character.traits[name].use)
        play.store(edit(character, {trait_key(name): f"{rank}:{use}"}))
        play.change(self.actor, xp=character.xp - cost, advanced=True)
        play.tell_numbers(
            f"{self.actor} is now {rank} at {name}, for {cost} XP.", self.actor, story="advance"
        )


def balance(play: Play, character: Character) -> dict[str, Any]:
    traits = character.traits
    names = [name for name, trait in traits.items() if trait.use not in ("weapon", "armor")]
    names += [character.trouble] if character.trouble else []
    uses = {name: character.uses.get(name, 0) for name in names}
    rolls = sum(uses.values())
    judged = uses if rolls >= play.rules.balance_after else {}
    broad = character.bound_to("task", "magic")
    return {
        "uses": uses,
        "rolls": rolls,
        "overused": [name for name in broad if 2 * judged.get(name, 0) > rolls],
        "unused": [name for name, count in judged.items() if not count],
    }


class Balance(Verb[Play], frozen=True):
    """Count the rolls made with each trait, to find one that is too broad or never used."""

    verb = "balance"
    title = "Trait Balance"
    words = ("actor",)
    by = "actor"
    changes_nothing = True

    actor: Who

    def resolve(self, play: Play) -> None:
        report = play.reply["balance"] = balance(play, play.characters[self.actor])
        counts = ", ".join(f"{name} {count}" for name, count in report["uses"].items())
        lines = [f"{self.actor}'s rolls: {counts or 'none'}."]
        if report["overused"]:
            lines.append(f"{listed(report['overused'])} may be too general: think of narrowing it.")
        if report["unused"]:
            lines.append(f"Never rolled, so perhaps worth replacing: {listed(report['unused'])}.")
        for text in lines:
            play.tell_numbers(text, self.actor)
