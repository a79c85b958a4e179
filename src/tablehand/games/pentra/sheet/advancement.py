"""Karma, what it buys, and the game nights that earn it."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text
from tablehand.core.model.facts import Tally
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import NewNight
from tablehand.games.pentra.combat.conditions import relieve
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import (
    Play,
    WhomOrParty,
    living_heroes,
    traits_in,
    with_party,
)
from tablehand.games.pentra.model.traits import RANKS, TOP_RANK, TOP_SKILL, bonus_at, named
from tablehand.games.pentra.rolls.acting import Personal
from tablehand.games.pentra.sheet.talents import available, cancelled_by, holding, missing_first

EVENING = 2
MINOR_ARC = 2
MAJOR_ARC = 8
TALENT_STEP = 10
BUY_OFF = 25


def price(play: Play, character: Character, name: str) -> int:
    """The Karma that it costs to raise a trait, buy a talent, or be rid of a hindrance."""
    if name in play.content.talents:
        return talent_price(1 + len(character.talents))
    if name in play.content.hindrances:
        return BUY_OFF
    return rank_price(play, name, character.rank(name) + 1)


def talent_price(nth: int) -> int:
    return TALENT_STEP * nth


def rank_price(play: Play, trait: str, rank: int) -> int:
    return rank if trait in traits_in(play).skills else 2 * bonus_at(rank)


def next_rank(play: Play, character: Character, trait: str) -> str | None:
    """The next rank as the sheet spells it, or None at the highest."""
    rank = character.rank(trait) + 1
    if trait in traits_in(play).skills:
        return str(rank) if rank <= TOP_SKILL else None
    return RANKS[rank] if rank <= TOP_RANK else None


def talent_barred(play: Play, character: Character, talent: str) -> str | None:
    if first := missing_first(character, talent, play.content):
        return f"{talent} needs {first} first."
    if hindrance := cancelled_by(character, talent, play.content):
        return f"{talent} cancels {hindrance}, which must be bought off first."
    return None


def open_advances(play: Play, character: Character | None) -> list[str]:
    if character is None:
        return []
    talents = [t for t in available(play.content.talents, play.rules) if t not in character.talents]
    traits = traits_in(play)
    raisable = [trait for trait in traits.names if next_rank(play, character, trait)]
    untrained = [
        trait for trait in raisable if trait in traits.skills and not character.rank(trait)
    ]
    return [
        *(trait for trait in raisable if trait not in untrained),
        *(talent for talent in talents if not talent_barred(play, character, talent)),
        *character.hindrances,
        *untrained,
    ]


class Advance(Personal, frozen=True):
    """Spend Karma on a rank or a talent, or to buy off a hindrance."""

    verb = "advance"
    title = "Advance"
    words = ("actor", "trait")

    trait: Annotated[str, Text(open_advances)]

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return character.karma > 0

    def resolve(self, play: Play) -> None:
        old = play.characters[self.actor]
        setting = play.content
        shifts = available(setting.talents | setting.hindrances, play.rules)
        name = named("trait, talent or hindrance", self.trait, [*traits_in(play).names, *shifts])
        if name in setting.talents:
            deed = self._gain(play, old, name)
        elif name in setting.hindrances:
            deed = self._buy_off(play, old, name)
        else:
            deed = self._raise(play, old, name)
        cost = price(play, old, name)
        if cost > old.karma:
            message = f"That costs {cost} Karma, and {self.actor} has {old.karma}. Earn more first."
            raise Refusal("cannot_afford", message)
        play.change(self.actor, karma=old.karma - cost)
        play.tell_numbers(
            f"{self.actor} {deed}, for {cost} Karma.", self.actor, tone="good", story="advance"
        )

    def _raise(self, play: Play, old: Character, trait: str) -> str:
        rank = next_rank(play, old, trait)
        if rank is None:
            raise Refusal("bad_value", f"{trait} can go no higher. Advance something else.")
        play.change(old.name, ranks=old.ranks_with({trait: old.rank(trait) + 1}))
        return f"raises {trait} to {rank}"

    def _gain(self, play: Play, old: Character, talent: str) -> str:
        if talent in old.talents:
            raise Refusal("bad_value", f"{old.name} has {talent} already. Choose another.")
        if rule := talent_barred(play, old, talent):
            play.forbid(rule)
        talents = (*old.talents, talent)
        play.store(holding(old, play.content, play.rules, talents=talents))
        return f"gains {talent}"

    def _buy_off(self, play: Play, old: Character, hindrance: str) -> str:
        if hindrance not in old.hindrances:
            raise Refusal("bad_value", f"{old.name} has no {hindrance} to buy off. Choose another.")
        left = tuple(other for other in old.hindrances if other != hindrance)
        play.store(holding(old, play.content, play.rules, hindrances=left))
        return f"buys off {hindrance}"


class Award(Verb[Play], frozen=True):
    """Award Karma to those named, or to the party: every living hero who is not away."""

    verb = "karma"
    awards = True
    title = "Award Karma"
    words = ("names", "karma")

    names: WhomOrParty
    karma: Annotated[
        int,
        Number(1),
        About(f"{EVENING} an evening, {MINOR_ARC} for a minor arc, {MAJOR_ARC} for a major one."),
    ]

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return character is None or not (character.npc or character.dead)

    def resolve(self, play: Play) -> None:
        names = with_party(play, self.names)
        if not names:
            play.tell("There is no hero here to earn Karma.")
        for name in names:
            old = play.characters[name]
            play.change(
                name, karma=old.karma + self.karma, karma_earned=old.karma_earned + self.karma
            )
            play.tell_numbers(f"{name} earns {self.karma} Karma.", name, tone="good")
            if not old.npc:
                play.change_table(awarded=play.table.night)


class Session(NewNight[Play], frozen=True):
    """Begin a game night: heroes return to their starting Edge, and shake off the last one."""

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return character is None

    def resolve(self, play: Play) -> None:
        super().resolve(play)
        for name in play.characters:
            if name not in play.table.roster:
                relieve(play, name, "shaken", "running")
        for hero in living_heroes(play):
            if change := hero.start_edge - hero.edge:
                play.change(hero.name, edge=hero.start_edge)
                text = f"{hero.name} returns to {hero.start_edge} Edge."
                play.tally(Tally(hero.name, "Edge", change, "A new game night", reset=True), text)
