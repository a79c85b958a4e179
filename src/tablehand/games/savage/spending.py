"""The verbs that give, claim and spend Bennies."""

from typing import Annotated, Any, Literal

from tablehand.core.chance.cards import JOKERS, card_name
from tablehand.core.language.fields import About
from tablehand.core.language.values import Name, Number, Prose, Who
from tablehand.core.model.steps import Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.conditions import unshake
from tablehand.games.savage.combat.initiative import dealing, turns
from tablehand.games.savage.edges import conviction
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import total
from tablehand.games.savage.model.derived.traits import max_pp_of
from tablehand.games.savage.rolls import bennies
from tablehand.games.savage.rolls.acting import Deed, require
from tablehand.games.savage.rolls.points import restore_points
from tablehand.games.savage.scenes.rest import HOUR, move_clock

POINTS_PER_BENNY = 5

_MEDITATION = 5
_REASONS = {
    "unshake": "Unshake",
    "pp": "Power Points",
    "card": "New card",
    "story": "The story",
    "extend": conviction.CONVICTION,
}


class GiveBenny(Verb[Play], frozen=True):
    """Give Bennies, or with a negative n take them. GM is the GM's pool."""

    verb = "benny"
    title = "Give a Benny"
    words = ("names",)

    names: Annotated[tuple[str, ...], Name(many=True, also=(GM,))]
    n: Annotated[int, Number(-99, 99), About("Negative takes them away.", "How many")] = 1

    def resolve(self, play: Play) -> None:
        for name in dict.fromkeys(self.names):
            if self.n > 0:
                bennies.gain(play, name, self.n, "From the GM")
            elif (held := bennies.held_by(play, name)) < -self.n:
                raise Refusal("cannot_afford", f"{name} has only {held}. Take no more than that.")
            elif self.n:
                bennies.adjust(play, name, self.n, "Taken by the GM")


class Claimed(Question[Play], frozen=True):
    kind = "claim"

    hero: Who
    why: str

    def options(self, play: Play) -> tuple[str, ...]:
        return "decline", "approve"

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "approve":
            bennies.gain(play, name=self.hero, amount=1, reason="Hindrance", rule="Hindrance Benny")
        else:
            play.tell(f"The GM declines {self.hero}'s claim.", self.hero)

    def prompt(self, play: Play) -> str:
        if not play.sees(self.hero):
            return "Someone claims a Benny."
        return f"{self.hero} claims a Benny for {self.why or 'playing a Hindrance'}."


class Claim(Deed, frozen=True):
    """Ask the GM for a Benny for playing a Hindrance."""

    verb = "claim"
    title = "Claim a Benny"

    why: Annotated[str, Prose(), About("The Hindrance, or what it made them do.")] = ""

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return character.hero

    def resolve(self, play: Play) -> None:
        if not play.characters[self.actor].hero:
            raise Refusal("bad_value", "Only a hero claims a Benny. To give one, use benny.")
        claim = Claimed(GM, self.actor, self.why)
        play.tell(claim.prompt(play), self.actor)
        play.ask(claim)


def why_no_points(play: Play, character: Character) -> str:
    if character.pp >= max_pp_of(play, character):
        return f"{character.name} has all their Power Points."
    if play.rules.pp_benny == "rest" and character.rested < HOUR:
        return "A Benny buys Power Points only after an hour of rest."
    if play.rules.pp_benny == "meditate" and play.table.round:
        return "A Benny buys Power Points only by meditation, outside a fight."
    return ""


def has_benny(play: Play, character: Character) -> bool:
    """Whether `spend` could pay for them."""
    pool = character.npc and play.table.gm_bennies
    return bool(character.bennies or pool or bennies.lender_of(play, character))


class Spend(Deed, frozen=True):
    """Spend a Benny: to end Shaken, for 5 Power Points, for a new card, or on the story.

    Under that setting rule, spend a point of Conviction, or a Benny to extend it.
    """

    verb = "spend"
    title = "Spend a Benny"
    words = ("actor", "on")
    deals = True

    on: Literal["unshake", "pp", "card", "story", "conviction", "extend"]
    n: Annotated[int, Number(1, 99), About("How many Bennies.", "How many")] = 1
    against: Annotated[Who | None, About("The hero it is spent against.", gm=True)] = None

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has_benny(play, character) or bool(play.rules.conviction and character.conviction)

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        self._check(play, character)
        if self.on == "conviction":
            conviction.spend(play, self.actor)
            return
        for _ in range(self.n):
            bennies.pay(play, self.actor, _REASONS[self.on], self.against)
        if self.on == "unshake":
            unshake(play, self.actor)
        elif self.on == "extend":
            conviction.take_heart(play, self.actor)
        elif self.on == "card":
            self._redraw(play, character)
        elif self.on == "pp":
            restore_points(play, self.actor, POINTS_PER_BENNY * self.n, "A Benny")
            if play.rules.pp_benny == "meditate":
                play.tell(f"{self.actor} meditates.", self.actor, rule="House rule: meditation")
                move_clock(play, _MEDITATION)

    def _check(self, play: Play, character: Character) -> None:
        if self.on in ("conviction", "extend"):
            require(play, "conviction", conviction.CONVICTION)
            if self.n > 1:
                raise Refusal("bad_value", "Conviction is spent a round at a time. Leave out n=.")
        if self.on == "extend" and not character.conviction_lapsed:
            raise Refusal(
                "bad_value", "A Benny extends Conviction in the turn when it runs out. Keep it."
            )
        if self.on == "unshake" and not character.shaken:
            raise Refusal("bad_value", f"{self.actor} is not Shaken. Keep the Benny.")
        if self.on == "unshake" and self.n > 1:
            raise Refusal("bad_value", "One Benny ends Shaken. Leave out n=.")
        if self.on == "pp" and (reason := why_no_points(play, character)):
            play.forbid(reason)
        if self.on == "card" and not (character.card and self.actor in play.table.order):
            raise Refusal("bad_value", f"{self.actor} has no card to replace. Deal one first.")
        if self.on == "card" and play.table.passed:
            play.forbid("A Benny buys a new card only before the round's first turn has passed.")

    def _redraw(self, play: Play, character: Character) -> None:
        deal = dealing.Deal(play)
        old = character.card or ""
        drawn = [deal.draw(self.actor) for _ in range(self.n)]
        deal.close()
        best = max(drawn, key=dealing.WORTH.__getitem__)
        if dealing.WORTH[best] <= dealing.WORTH[old]:
            play.tell(
                f"{self.actor} draws {card_name(best)}, and keeps {card_name(old)}.", self.actor
            )
            return
        names = dealing.sharing(play, character)
        dealing.give_card(play, names, best, drawn)
        if best in JOKERS:
            dealing.jokers_wild(play, character)
        turns.reorder(play, names)


class Story(Verb[Play], frozen=True):
    """Give every hero a Benny for finishing an act of the story (a draft rule)."""

    verb = "story"
    title = "Story Benny"

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return play.rules.story_benny and character is None

    def resolve(self, play: Play) -> None:
        require(play, "story_benny", "the Story Benny")
        first = play.table.story_night < play.table.night
        play.change_table(story_night=play.table.night)
        play.tell("An act of the story ends.")
        for hero in bennies.heroes(play):
            lucky = total(play, hero, "story_bennies") if first else 0
            bennies.gain(
                play, hero.name, amount=1 + lucky, reason="Story", rule="Draft rule: Story Benny"
            )
