"""The GM's verbs of a chase: laying it out, and moving someone by hand."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any

from msgspec import field

from tablehand.core.chance.cards import DECK, read_card
from tablehand.core.chance.dice import Die, Throw
from tablehand.core.language.fields import About
from tablehand.core.language.values import Characters, Items, Name, Number
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.riding import riders_of, takes_turns, together
from tablehand.games.savage.model.scenes import Chase, DramaticTask
from tablehand.games.savage.rolls.bennies import heroes
from tablehand.games.savage.scenes.chases.moves import runner
from tablehand.games.savage.scenes.chases.track import BUMP, shift
from tablehand.games.savage.scenes.common.staging import in_view, open_scene, undecided, update

USUAL_TRACK = 9
PARTY = "party"
"""Stands for every hero who is here, so that a prepared chase suits whoever comes."""

_SHUFFLE = Throw((Die(2**48, label="Shuffle of the Chase Cards"),))
"""One throw orders the whole deck, so no later move needs a card, in play or in the odds."""


class _Parties(Name, frozen=True):
    """A list in which a group's name stays as it is."""

    many: bool = True

    def one(self, play: Characters, text: str) -> tuple[str, ...]:
        return Name(group=True, also=(PARTY,)).one(play, text)


def _members(play: Play, party: str) -> Iterable[str]:
    if party == PARTY and party not in play.characters and not play.members(party):
        return (hero.name for hero in heroes(play))
    return play.members(party) or (party,)


class StartChase(turns.Start, frozen=True):
    """Lay out a chase for those named, or else for everyone; or bring latecomers into one."""

    verb = "chase"
    title = "Chase"

    names: Annotated[tuple[str, ...], _Parties()] = ()
    at: Annotated[
        tuple[str, ...] | None,
        Items(lambda play, character: ("1", "2", "3")),
        About("A position for each name or group, such as 3,1.", "Starting at"),
    ] = None
    track: Annotated[
        tuple[str, ...], About("Real Chase Cards, rearmost first.", "Chase Cards")
    ] = ()
    increment: Annotated[int, Number(1), About("The range from one card to the next.")] = 5

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None and not undecided(play, Chase)

    def resolve(self, play: Play) -> None:
        chase = undecided(play, Chase)
        at = self._bring_in(play, chase) if chase else self._lay_out(play)
        table = play.table
        everyone = dict.fromkeys((*at, *(together(play, name)[-1] for name in at)))
        joining = tuple(name for name in everyone if name not in table.roster)
        play.change_table(roster=table.roster + joining)
        if not table.round or table.rounds_for == DramaticTask.key:
            play.change_table(rounds_for=Chase.key)
        if table.round:
            self.join(play, joining)
        else:
            self.begin(play)

    def _lay_out(self, play: Play) -> dict[str, int]:
        """Returns where everyone starts."""
        deck = list(DECK)
        Random(play.chance.roll(_SHUFFLE)[0]).shuffle(deck)
        track = tuple(map(read_card, self.track)) or tuple(deck[:USUAL_TRACK])
        if len(set(track)) < len(track):
            raise Refusal("bad_dice", "A card is on the track twice. Check the cards.")
        at = self._placed(play, Number(1, len(track)))
        left = tuple(card for card in deck if card not in track)
        open_scene(play, Chase, track=track, deck=left, increment=self.increment, at=at)
        return at

    def _bring_in(self, play: Play, chase: Chase) -> dict[str, int]:
        """Returns where the latecomers start."""
        at = self._placed(play, Number(chase.first, chase.first + len(chase.track) - 1))
        if self.track or at.keys() & chase.at.keys():
            raise Refusal(
                "bad_value", "A Chase is under way. Name only latecomers, or close it with end."
            )
        fled = tuple(name for name in chase.fled if name not in at)
        update(play, chase, at=chase.at | at, fled=fled)
        seen = in_view(play, at)
        play.tell(f"{listed(seen)} {'join' if seen[1:] else 'joins'} the chase.", *seen)
        return at

    def _placed(self, play: Play, positions: Number) -> dict[str, int]:
        parties = self.names or self._everyone(play)
        typed = ("1",) * len(parties) if self.at is None else self.at
        if len(typed) != len(parties):
            wanted = counted(len(parties), "position")
            raise Refusal("bad_value", f"at needs {wanted}: one for each name or group, in order.")
        at: dict[str, int] = {}
        for party, text in zip(parties, typed, strict=True):
            place = positions.read(text, "A position")
            for member in _members(play, party):
                for name in riders_of(play, member) or (member,):
                    at.setdefault(name, place)
        at = {name: at[name] for name in at if takes_turns(play, play.characters[name])}
        if not at:
            raise Refusal("bad_value", "There is no one to bring into the chase. Add someone.")
        return self._aboard(play, at)

    def _aboard(self, play: Play, at: dict[str, int]) -> dict[str, int]:
        """All who ride together are in the chase, where the first of them is."""
        placed = dict(at)
        for name in at:
            riders = together(play, name)[:-1]
            placed |= dict.fromkeys(riders, next((at[one] for one in riders if one in at), 0))
        return placed

    def _everyone(self, play: Play) -> tuple[str, ...]:
        present = (play.characters[name] for name in play.roster(()))
        runners = (one for one in present if takes_turns(play, one) and not one.dead)
        return tuple(dict.fromkeys(one.group or one.name for one in runners))


class Bump(Verb[Play], frozen=True):
    """Move someone along the track by hand, with all who move with them."""

    verb = "bump"
    title = "Move on the track"
    words = ("name",)

    name: Annotated[str, Name(group=True)]
    cards: Annotated[int, Number(-99, 99), About("Forward, or if negative back.", "Cards")] = field(
        default=BUMP, name="by"
    )

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        chase = undecided(play, Chase)
        return bool(chase and character and character.name in chase.at)

    def resolve(self, play: Play) -> None:
        name = runner(play, self.name)
        if not self.cards:
            raise Refusal("bad_value", "by=0 moves no one. Use a number such as 1 or -1.")
        shift(play, name, self.cards)
