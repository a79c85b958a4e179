"""Rounds and turns."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from tablehand.core.chance.cards import JOKERS, card_name
from tablehand.core.model.state import FIGHT
from tablehand.core.model.steps import Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import listed
from tablehand.core.rules.effects import end_timed_effects
from tablehand.core.rules.fights import EndFight, PassTurn, StartFight, count_round
from tablehand.games.savage.combat.conditions import (
    Unshake,
    Unstun,
    begin_turn,
    finish_turn,
)
from tablehand.games.savage.combat.harming.dying import Bleed
from tablehand.games.savage.combat.initiative import dealing, surprise
from tablehand.games.savage.combat.initiative.dealing import WORTH, rank_of
from tablehand.games.savage.combat.lasting import round_ends, time_passes
from tablehand.games.savage.combat.sequels import sequels
from tablehand.games.savage.model.character import OVER, Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.riding import driver_of, mount_of, takes_turns
from tablehand.games.savage.rolls.bennies import award, award_for


def _hands(play: Play, names: Iterable[str]) -> list[list[str]]:
    """Who is dealt to, in order: one character, or a group in number order."""
    hands: dict[str, list[str]] = {}
    for name in names:
        one = play.characters[name]
        out = one.holding or one.dead or (one.incapacitated and not one.wild)
        if not out and one.ambush != "surprised" and takes_turns(play, one):
            hands.setdefault(one.group or name, []).append(name)
    for hand in hands.values():
        if hand[1:]:
            hand.sort(key=lambda name: play.characters[name].number)
    return list(hands.values())


def _deal(play: Play, hands: list[list[str]]) -> None:
    deal = dealing.Deal(play)
    jokers = []
    for hand in hands:
        drawer = play.characters[hand[0]]
        card, drawn = deal.hand(drawer)
        dealing.give_card(play, hand, card, drawn)
        if card in JOKERS:
            jokers.append(drawer)
        elif drawn[1:] and drawer.hero and rank_of(card) > 2 and award_for(play, "two"):
            twos = [other for other in drawn if rank_of(other) == 2]
            if twos and not drawer.away:
                play.ask(ChooseCard(drawer.name, max(twos, key=WORTH.__getitem__)))
    deal.close()
    for holder in jokers:
        dealing.jokers_wild(play, holder)


def _open_round(play: Play) -> None:
    table = play.table
    count_round(play)
    if table.joker_drawn:
        dealing.shuffle_after_joker(play)
    if play.table.round == 2:
        surprise.wear_off(play)
    hands = _hands(play, table.roster)
    dealt = set(chain(*hands))
    for name, character in play.characters.items():
        if character.card and name not in dealt:
            play.change(name, card=None)
        if character.counted or character.actions:
            play.change(name, counted=(), actions=())
        if character.active:
            round_ends(play, name, table.round)
    _deal(play, hands)
    hands.sort(key=lambda hand: -WORTH[play.characters[hand[0]].card or ""])
    play.table = play.table.for_new_round()
    play.change_table(order=tuple(chain(*hands)))
    if play.table.round == 1:
        surprise.spring(play)
    give_turn(play, next_up(play))


def next_up(play: Play, besides: str | None = None) -> Character | None:
    """The first in the order who has not finished a turn and is not skipped."""
    finished = play.table.finished
    for name in play.table.order:
        if name not in finished and name != besides:
            one = play.characters[name]
            if not one.incapacitated or (one.bleeding and play.rules.bleeding_out == "turn"):
                return one
    return None


def give_turn(play: Play, character: Character | None) -> None:
    """A turn begins once a round, however often the order changes."""
    table = play.table
    if character is None:
        play.change_table(turn=None)
        return
    name = character.name
    if play.narrate and name != table.turn:
        play.tell_turn(name)
    if name in table.begun:
        play.change_table(turn=name)
        return
    play.change_table(turn=name, begun=(*table.begun, name))
    _begin(play, character)
    if table.seats and (mount := _mount_led_by(play, name)):
        _begin(play, mount)


def _mount_led_by(play: Play, name: str) -> Character | None:
    """What is ridden shares its first rider's turn."""
    mount = mount_of(play, name)
    return mount if mount and driver_of(play, mount.name) == name else None


def _begin(play: Play, character: Character) -> None:
    name = character.name
    begin_turn(play, character)
    if character.bleeding and play.rules.bleeding_out == "turn":
        play.ask(Bleed(name))
    if character.stunned:
        play.ask(Unstun(name), Unshake(name))
    elif character.shaken:
        play.ask(Unshake(name))
    if character.effects or play.table.chase:
        sequels(play).turn_begins(play, name)


def reorder(play: Play, names: list[str]) -> None:
    """Move `names` to the place of their new card, and give the turn to whoever is next."""
    play.change_table(order=dealing.placed(play, play.table.order, names))
    give_turn(play, next_up(play))


class ChooseCard(Question[Play], frozen=True):
    kind = "card"

    two: str

    def options(self, play: Play) -> tuple[str, ...]:
        dealt = play.characters[self.actor].card and self.actor in play.table.order
        return ("best", "two") if dealt and award_for(play, "two") else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "two":
            names = dealing.sharing(play, play.characters[self.actor])
            dealing.give_card(play, names, self.two)
            reorder(play, names)

    def yields(self, play: Play) -> bool:
        return True

    def prompt(self, play: Play) -> str:
        return "Your Edge passed over a 2. Act late for a Benny?"

    def label(self, play: Play, option: str) -> str:
        if option == "two":
            return f"Take {card_name(self.two)} and a Benny"
        return f"Keep {card_name(play.characters[self.actor].card or self.two)}"


class Start(StartFight[Play], frozen=True):
    """Open a fight, with everyone if no one is named; or deal newcomers into one."""

    deals = True

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None or character.name not in play.table.roster

    def begin(self, play: Play) -> None:
        self.enter(play, play.table.roster)
        _open_round(play)

    def join(self, play: Play, names: tuple[str, ...]) -> None:
        self.enter(play, names)
        hands = _hands(play, names)
        _deal(play, [hand for hand in hands if not self._joins_group(play, hand)])
        order = play.table.order
        for hand in hands:
            order = dealing.placed(play, order, hand)
        play.change_table(order=order)
        give_turn(play, next_up(play))

    def enter(self, play: Play, names: tuple[str, ...]) -> None:
        play.change_table(failed=None)
        for name in names if play.table.rounds_for == FIGHT else ():
            one = play.characters[name]
            if one.rested or one.ran or one.spent:
                one = play.change(name, rested=0, ran=False, spent=())
            award(play, "fight_start", one)

    def _joins_group(self, play: Play, hand: list[str]) -> bool:
        """Newcomers to a group that is already fighting share its card."""
        group = play.characters[hand[0]].group
        fellows = play.members(group) if group else ()
        card = next(filter(None, (play.characters[name].card for name in fellows)), None)
        if card:
            dealing.give_card(play, hand, card)
        return bool(card)


class Next(PassTurn[Play], frozen=True):
    """Pass the turn. After the last, deal the next round."""

    deals = True

    def close_questions(self, play: Play) -> None:
        """Passing the turn counts as its holder acting; if it ends the round, as all acting."""
        turn = play.table.turn
        if play.pending:
            if turn:
                play.act(turn)
            if next_up(play, besides=turn) is None:
                play.act(*play.characters)

    def end_turn(self, play: Play, name: str) -> None:
        if play.characters[name].effects:
            sequels(play).turn_ends(play, name)
        finish_turn(play, play.characters[name])
        if play.table.seats and (mount := _mount_led_by(play, name)):
            finish_turn(play, mount)
        play.change_table(finished=(*play.table.finished, name), passed=True)

    def move_on(self, play: Play) -> None:
        if character := next_up(play):
            give_turn(play, character)
        elif bleeding := _due_to_bleed(play):
            play.change_table(turn=None, bottom=True)
            play.tell("It is the bottom of the round.", rule="House rule: Bleeding Out")
            for name in bleeding:
                play.ask(Bleed(name))
        else:
            self.end_round(play)

    def end_round(self, play: Play) -> None:
        _open_round(play)


def _due_to_bleed(play: Play) -> list[str]:
    """Those who have yet to roll at the bottom of this round."""
    table = play.table
    if play.rules.bleeding_out != "round" or table.bottom:
        return []
    fighters = [play.characters[name] for name in table.roster]
    return [one.name for one in fighters if one.bleeding and one.bleeding_since < table.round]


class End(EndFight[Play], frozen=True):
    """Close the fight."""

    def close_questions(self, play: Play) -> None:
        play.act(*play.characters)
        if bleeding := [name for name, one in play.characters.items() if one.bleeding]:
            play.forbid(f"The fight goes on while anyone is Bleeding Out: {listed(bleeding)}.")

    def clear_up(self, play: Play) -> None:
        for name in play.table.roster:
            award(play, "fight_end", play.characters[name])
        _stand_down(play)


def _stand_down(play: Play) -> None:
    for name in play.characters:
        time_passes(play, name)
        play.change(name, card=None, shaken=False, support=0, threatens=(), engaged=())
        play.change(name, distraction=OVER, exposure=OVER, aim=OVER, bleeding_since=0)
        play.change(name, defending=False, holding=False, counted=(), ran=False, burst=None)
        play.change(name, actions=(), ambush=None)


def take_in_cards(play: Play) -> None:
    """End rounds that were not a fight's."""
    _stand_down(play)
    end_timed_effects(play)
    play.table = play.table.after_fight()


class Shuffle(Verb[Play], frozen=True):
    """Shuffle every card back into the deck."""

    verb = "shuffle"
    title = "Shuffle the deck"

    def resolve(self, play: Play) -> None:
        dealing.shuffle(play)
