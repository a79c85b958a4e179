"""Initiative, and what happens as a turn ends."""

from collections.abc import Sequence
from contextlib import suppress

from tablehand.core.chance.dice import Die, Throw
from tablehand.core.chance.sources import Recorded
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import EndFight, PassTurn, StartFight, count_round
from tablehand.games.pentra.combat.attacks import range_key
from tablehand.games.pentra.combat.conditions import relieve
from tablehand.games.pentra.combat.dying import end_dying
from tablehand.games.pentra.combat.wounds import resist, wound
from tablehand.games.pentra.model.character import Character, Initiative
from tablehand.games.pentra.model.content import Play, WhomOrParty, with_party
from tablehand.games.pentra.model.dice import SIDES, Size, stepped
from tablehand.games.pentra.rolls.acting import Personal


def initiative_die(play: Play, name: str) -> Size:
    """A 1 or a top face moves the die for this fight only."""
    last = play.table.initiative.get(name)
    return last.die if last else play.characters[name].initiative


def _throw(play: Play, names: Sequence[str]) -> dict[str, Initiative]:
    if not names:
        return {}
    sizes = [initiative_die(play, name) for name in names]
    dice = tuple(Die(SIDES[size], label=name) for name, size in zip(names, sizes, strict=True))
    rolled = {}
    for name, size, face in zip(names, sizes, play.chance.roll(Throw(dice)), strict=True):
        steps = (face == SIDES[size]) - (face == 1)
        own = rolled[name] = Initiative(face, stepped(size, steps, floor="d4"))
        if play.narrate:
            moved = f" Their die is now a {own.die}." if own.die != size else ""
            text = f"{name} rolls {face} for Initiative: {counted(own.actions, 'action')}.{moved}"
            play.tell_numbers(text, name)
    return rolled


def _throw_for_player(play: Play, names: Sequence[str]) -> dict[str, Initiative]:
    """A player may open the round, but may neither choose the table's dice nor learn of them."""
    with suppress(Refusal):
        rolled = _throw(play, names)
        chance = play.chance
        if not (isinstance(chance, Recorded) and any(draw.real for draw in chance.draws)):
            return rolled
    message = "Only the GM can key in the whole table's Initiative. End your turn without dice."
    raise Refusal("forbidden", message)


def _roll_for(play: Play, names: Sequence[str]) -> None:
    ahead = play.table.ahead
    throw = _throw if play.clearance is Audience.GM else _throw_for_player
    rolled = throw(play, [name for name in names if name not in ahead])
    rolled |= {name: ahead[name] for name in names if name in ahead}
    still_ahead = {name: roll for name, roll in ahead.items() if name not in rolled}
    play.change_table(initiative=play.table.initiative | rolled, ahead=still_ahead)


def _living(play: Play, names: Sequence[str]) -> list[str]:
    return [name for name in names if not play.characters[name].dead]


def _rolls_next_round(play: Play, name: str) -> bool:
    return play.rules.reroll_initiative or name not in play.table.initiative


def _open_round(play: Play) -> None:
    living = _living(play, play.table.roster)
    count_round(play)
    _roll_for(play, [name for name in living if _rolls_next_round(play, name)])
    rolls = play.table.initiative
    order = sorted(living, key=lambda name: (-rolls[name].roll, play.characters[name].npc))
    play.change_table(order=tuple(order), turns_begun=0)
    _begin_turn(play)


def _begin_turn(play: Play) -> bool:
    """Begin the next turn. Returns False if no one living is left to act in this round."""
    order = play.table.order
    for place in range(play.table.turns_begun, len(order)):
        name = order[place]
        character = play.characters[name]
        if not character.dead:
            play.change_table(turn=name, turns_begun=place + 1)
            if character.shaken:
                play.change(name, rallying=True)
            play.tell_turn(name)
            return True
    return False


def _end_turn(play: Play, character: Character) -> None:
    name = character.name
    if character.rallying:
        play.change(name, rallying=False)
        relieve(play, name, "shaken")
    if character.state == "dying":
        play.change(name, down=character.down + 1)
        play.tell_numbers(f"{name} has been dying for {counted(character.down + 1, 'turn')}.", name)
    relieve(play, name, "running")
    if character.burning and character.up:
        wound(play, name, 1, "Burning")
    if character.poisoned:
        resist(play, name, "poisoned")


class Start(StartFight[Play], frozen=True):
    """Open a fight, with everyone if no one is named, or join one. `party` names the heroes."""

    rolls = True

    names: WhomOrParty = ()

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        if character is None:
            return not play.table.round
        return bool(play.table.round) and not (
            character.dead or character.name in play.table.roster
        )

    def called(self, play: Play) -> tuple[str, ...]:
        return with_party(play, self.names) if self.names else super().called(play)

    def can_fight(self, play: Play, name: str) -> bool:
        return not play.characters[name].dead

    def begin(self, play: Play) -> None:
        play.change_table(fired=())
        _open_round(play)

    def join(self, play: Play, names: tuple[str, ...]) -> None:
        living = _living(play, names)
        for name in living:
            play.tell(f"{name} joins the fight.", name)
        _roll_for(play, living)
        play.change_table(order=(*play.table.order, *living))


class Next(PassTurn[Play], frozen=True):
    """End this turn and begin the next. After the last, roll Initiative for a new round."""

    rolls = True

    def end_turn(self, play: Play, name: str) -> None:
        _end_turn(play, play.characters[name])

    def move_on(self, play: Play) -> None:
        if not _begin_turn(play):
            _open_round(play)


class End(EndFight[Play], frozen=True):
    """Close the fight. The dying become stable, and no one is shaken or running."""

    def clear_up(self, play: Play) -> None:
        for name in play.table.roster:
            if play.change(name, shaken=False, rallying=False, running=False).state == "dying":
                end_dying(play, name, "stable")


class RollAhead(Personal, frozen=True):
    """Roll your own Initiative for the coming round or fight. The table then leaves it be."""

    verb = "initiative"
    title = "Roll Initiative ahead"
    words = ("actor",)
    rolls = True

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        name = character.name
        return not (character.dead or name in play.table.ahead) and _rolls_next_round(play, name)

    def resolve(self, play: Play) -> None:
        if not self.offered_to(play, play.characters[self.actor]):
            raise Refusal("bad_value", f"{self.actor} has no Initiative to roll now. Play on.")
        play.change_table(ahead=play.table.ahead | _throw(play, [self.actor]))


def show_initiative(play: Play) -> dict[str, dict[str, int | str]]:
    rolls = play.table.initiative
    return {
        name: {"roll": rolls[name].roll, "actions": rolls[name].actions, "die": rolls[name].die}
        for name in play.table.roster
        if name in play.table.order and play.knows_numbers(name)
    }


def forget(play: Play, name: str) -> None:
    for other in list(play.characters.values()):
        if range_key(name) in other.remembered:
            kept = {k: text for k, text in other.remembered.items() if k != range_key(name)}
            play.change(other.name, remembered=kept)
