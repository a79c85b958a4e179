"""The kinds of scene that a GM can set up: the game's own, and those of every game."""

from tablehand.core.game import AnyGame
from tablehand.core.language.line import line
from tablehand.core.layouts.controls import values
from tablehand.core.layouts.setups import Dials, SceneKind, Setup
from tablehand.core.play import AnyPlay


def _fight(play: AnyPlay, dials: Dials) -> Setup:
    standing = (one for one in play.characters.values() if not play.game.has_fallen(one))
    parties = {one.group or one.name: one for one in standing}
    present = tuple(party for party, one in parties.items() if not (one.hidden or one.away))
    names = dials.many("who", "Who", values(parties), present)
    # With no names, a saved fight takes in whoever is there on the night.
    return Setup(line("start", *(() if names == present else names)))


def _counter(play: AnyPlay, dials: Dials) -> Setup:
    title = dials.text("title", "Called", f"Counter {len(play.table.counters) + 1}")
    goal = dials.number("goal", "Goal, or 0 for none", 4, least=0, most=999) or None
    hidden = dials.switch("hidden", "Hidden from the players")
    return Setup(line("counter", title, goal=goal, hidden=hidden), title)


def scene_kinds(game: AnyGame) -> dict[str, SceneKind]:
    common = (
        SceneKind("Fight", "Choose who is in it", "swords", _fight),
        SceneKind("Counter", "A tally or a countdown", "hourglass", _counter),
    )
    return {kind.title: kind for kind in (*game.scene_kinds, *common)}
