"""States made for the simulator, which are never stored."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from tablehand.core.chance.sources import Chance, Sampled
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.state import State
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import Draft
from tablehand.table.prep import Encounter, bring_in
from tablehand.table.viewing.viewers import THE_GM


def supposing(game: AnyGame, state: State, lines: Iterable[Line]) -> State:
    """The state as it would be after the GM's `lines`. Their dice always fall alike."""
    draft, chance = Draft(game, state, 0), Sampled(Random(0))
    for each in lines:
        draft.move(each, THE_GM, chance)
    return draft.finish(THE_GM.seat, 0)[1]


def facing(game: AnyGame, state: State, encounter: Encounter) -> State:
    """The party as it now stands, alone with a prepared encounter."""
    state = replace(state, pending=())
    if state.table.round:
        state = supposing(game, state, [line("end", force=True)])
    in_party = game.tactics(Play(game, state, Chance()), Random(0)).in_party
    absent = [name for name, one in state.characters.items() if not in_party(one)]
    state = supposing(game, state, [line("remove", name, force=True) for name in absent])
    return supposing(game, state, bring_in(encounter, Play(game, state, Chance())))


def party_of(game: AnyGame, state: State) -> list[str]:
    """Who fights on the heroes' side. Refuses a fight that is over before it starts."""
    tactics = game.tactics(Play(game, state, Chance()), Random(0))
    for side, problem in (
        (tactics.party, "No hero is standing in this fight. Add one, or heal one."),
        (
            tactics.foes,
            "No foe is standing in this fight. Add or reveal one, or pick an encounter.",
        ),
    ):
        if not any(tactics.standing(state.characters[name]) for name in side):
            raise Refusal("bad_value", problem)
    return tactics.party
