"""States made for the simulator, which are never stored."""

from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.simulation import tactics_for
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.state import State
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import state_after
from tablehand.table.prep.encounters import Encounter, bring_in, encounter_of, npc_groups


def state_with_encounter(game: AnyGame, state: State, encounter: Encounter) -> State:
    """The party as it now stands, alone with a prepared encounter."""
    state = replace(state, pending=())
    if state.table.round:
        state = state_after(game, state, [line("end", force=True)])
    in_party = tactics_for(game, state).in_party
    absent = [name for name, one in state.characters.items() if not in_party(one)]
    state = state_after(game, state, [line("remove", name, force=True) for name in absent])
    return state_after(game, state, bring_in(encounter, Play(game, state, Chance())))


def state_with_hidden(game: AnyGame, state: State) -> State:
    """As it would be if every hidden character were revealed, and joined any fight."""
    hidden = [name for name, one in state.characters.items() if one.hidden and not one.away]
    lines = [line("set", name, hidden=False) for name in hidden]
    waiting = [name for name in hidden if name not in state.table.roster]
    if state.table.round and waiting:
        lines.append(line("start", *waiting))
    return state_after(game, state, lines)


def resizing(play: AnyPlay, group: str, count: int, *, hidden: bool, joining: bool) -> list[Line]:
    """The lines that replace a group with `count` copies of its first member who still stands."""
    members = npc_groups(play)[group]
    standing = tactics_for(play.game, play.state()).standing
    model = next((name for name in members if standing(play.characters[name])), members[0])
    [foe] = encounter_of(play, group, [model]).foes
    removal = line("remove", *members)
    without = Play(play.game, state_after(play.game, play.state(), [removal]), Chance())
    resized = Encounter(group, (replace(foe, name=group, count=count),))
    joins = [line("start", group)] if joining else []
    return [removal, *bring_in(resized, without, hidden=hidden), *joins]


def party_of(game: AnyGame, state: State) -> list[str]:
    """Who fights on the heroes' side. Refuses a fight that is over before it starts."""
    tactics = tactics_for(game, state)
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
