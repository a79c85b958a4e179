"""What a leader does for their troops: Support for all of them, and spare Action Cards."""

from collections.abc import Hashable

from tablehand.core.chance.cards import JOKERS, card_name
from tablehand.core.language.values import Mention
from tablehand.core.model.steps import Question
from tablehand.core.names import signed
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import require_fight
from tablehand.games.savage.combat.initiative import dealing, turns
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has, troops_of
from tablehand.games.savage.model.derived.traits import called, trait_named
from tablehand.games.savage.rolls.acting import (
    Actions,
    Deed,
    Mod,
    Rolled,
    Trait,
    begin_action,
    effort,
    use_limited,
)
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.rolls.support import support_from


class Inspiring(Purpose, frozen=True):
    kind = "support"
    doing = "inspire the troops"

    troops: tuple[Mention, ...]
    trait: str
    source: str

    def helps(self, name: str) -> bool:
        return name in self.troops

    def land(self, play: Play, roll: TraitRoll) -> None:
        bonus = support_from(roll)
        if not bonus:
            return
        for name in play.characters.keys() & self.troops:
            held = play.characters[name].inspired
            play.change(name, inspired=held | {self.trait: held.get(self.trait, 0) + bonus})
        text = f"{roll.actor}'s troops have {signed(bonus)} on their next {self.trait} roll."
        play.tell_numbers(text, roll.actor, rule=self.source)


class Inspire(Rolled, frozen=True):
    """Roll Battle to Support one trait of all their troops, with the Edge."""

    verb = "inspire"
    title = "Inspire"
    words = ("actor", "trait")

    trait: Trait
    mod: Mod = 0
    actions: Actions = 1

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "inspires") and bool(troops_of(play, character))

    def resolve(self, play: Play) -> None:
        leader = begin_action(play, self.actor, actions=self.actions)
        source = call_on(play, self.actor, "inspires", "inspire troops")
        troops = tuple(troops_of(play, leader))
        if not troops:
            raise Refusal("bad_value", f"{self.actor} has no troops at hand. Support one ally.")
        use_limited(play, self.actor)
        purpose = Inspiring(troops, trait_named(play, leader, self.trait), source.reason)
        battle = called(play, "Battle")
        modifiers = effort(play, leader, battle, self.mod, self.actions)
        roll_trait(play, leader, battle, purpose, modifiers, occasion=self.toggles(play))


def _takers(play: Play, leader: Character) -> dict[str, str]:
    """For each hand that could take a spare card, what it is called and its first member."""
    table = play.table
    takers: dict[str, str] = {}
    for name in () if table.passed else troops_of(play, leader):
        one = play.characters[name]
        if name in table.order and not one.hidden:
            takers.setdefault(one.group or name, name)
    return takers


class DrawSpares(Deed, frozen=True):
    """Draw this round's spare Action Cards to offer to their troops, with the Edge."""

    verb = "tactics"
    title = "Draw spare cards"
    deals = True

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        fit = character.name in play.table.roster and not character.incapacitated
        return fit and has(play, character, "spare_cards") and bool(_takers(play, character))

    def resolve(self, play: Play) -> None:
        require_fight(play)
        leader = play.characters[self.actor]
        if leader.incapacitated or self.actor not in play.table.roster:
            play.forbid(f"{self.actor} is out of the fight, and cannot lead.")
        source = call_on(play, self.actor, "spare_cards", "draw spare cards")
        if not _takers(play, leader):
            raise Refusal(
                "bad_value",
                "A spare card goes to their troops before the round's first turn has passed. "
                "No one can take one now.",
            )
        deal = dealing.Deal(play)
        for _ in range(source.amount):
            card = deal.draw(self.actor)
            text = f"{self.actor} draws a spare card: {card_name(card)}."
            play.tell(text, self.actor, rule=source.reason)
            play.ask(SpareCard(self.actor, card))
        deal.close()


class SpareCard(Question[Play], frozen=True):
    kind = "spare"
    rolling = ()

    card: str

    def about(self) -> Hashable:
        return self.card

    def options(self, play: Play) -> tuple[str, ...]:
        return "discard", *_takers(play, play.characters[self.actor])

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "discard":
            return
        taker = play.characters[_takers(play, play.characters[self.actor])[option]]
        names = dealing.sharing(play, taker)
        dealing.give_card(play, names, self.card)
        if self.card in JOKERS:
            dealing.jokers_wild(play, taker)
        turns.reorder(play, names)

    def yields(self, play: Play) -> bool:
        return True

    def automatic(self, play: Play) -> bool:
        return False

    def prompt(self, play: Play) -> str:
        return f"Who takes {card_name(self.card)} in place of their card?"

    def label(self, play: Play, option: str) -> str:
        if option == "discard":
            return "No one"
        held = play.characters[_takers(play, play.characters[self.actor])[option]].card
        return f"{option}, on {card_name(held)}" if held else option
