"""Conviction, a setting rule: a d6 on every trait and damage roll for a round."""

from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Tally
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.lasting import LASTS, end_brief
from tablehand.games.savage.model.character import Play

CONVICTION = "Conviction"


def spend(play: Play, name: str) -> None:
    character = play.characters[name]
    if not character.conviction:
        raise Refusal("cannot_afford", f"{name} has no Conviction. The GM awards it.")
    if CONVICTION in character.effects:
        play.forbid(f"{name}'s Conviction is already at work.")
    play.change(name, conviction=character.conviction - 1)
    play.tally(Tally(name, CONVICTION, -1, "Spent"), f"{name} spends Conviction.")
    take_heart(play, name)


def take_heart(play: Play, name: str) -> None:
    play.change(name, conviction_lapsed=False)
    put_effect(play, name, CONVICTION, Effect(source=CONVICTION, details={LASTS: "turn_begins"}))


def lapse(play: Play, name: str) -> None:
    """Their turn begins."""
    held = CONVICTION in play.characters[name].effects
    end_brief(play, name, "turn_begins")
    if held and CONVICTION not in play.characters[name].effects:
        play.change(name, conviction_lapsed=True)
