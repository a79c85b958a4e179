"""States made for the simulator, which are never stored."""

from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.drivers.simulation import tactics_for
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.state import State
from tablehand.core.names import look_up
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


class Resizing:
    """Replaces a group with any number of copies of its first member who still stands."""

    def __init__(self, play: AnyPlay, group: str) -> None:
        groups = npc_groups(play)
        self.group = look_up("group of NPCs", group, groups)
        members = groups[self.group]
        self.first = play.characters[members[0]]
        standing = tactics_for(play.game, play.state()).standing
        model = next((name for name in members if standing(play.characters[name])), members[0])
        [self._foe] = encounter_of(play, self.group, [model]).foes
        self._game = play.game
        self._in_a_fight = bool(play.table.round)
        self._on_the_roster = members[0] in play.table.roster
        self._removal = line("remove", *members)
        self._without = state_after(play.game, play.state(), [self._removal])

    def state_with(self, count: int) -> State:
        """For the simulator, where the group fights even if it is hidden for now."""
        lines = self._arrival(count, hidden=False, joining=self._in_a_fight)
        return state_after(self._game, self._without, lines)

    def lines(self, count: int) -> list[Line]:
        """For the table, where the group stays hidden, or out of the fight, if it was."""
        arrival = self._arrival(count, hidden=self.first.hidden, joining=self._on_the_roster)
        return [self._removal, *arrival]

    def _arrival(self, count: int, *, hidden: bool, joining: bool) -> list[Line]:
        resized = Encounter(self.group, (replace(self._foe, name=self.group, count=count),))
        lines = bring_in(resized, Play(self._game, self._without, Chance()), hidden=hidden)
        return [*lines, line("start", self.group)] if joining else lines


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
