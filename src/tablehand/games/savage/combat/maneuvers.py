"""Defend, Aim, Hold, reloading and limited actions."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.names import look_up
from tablehand.core.refusal import Refusal
from tablehand.core.rules.fights import require_fight
from tablehand.games.savage.combat.attacking.wielding import is_melee
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.model.character import NEXT_TURN, Character, Play
from tablehand.games.savage.model.derived.traits import DEFEND_BONUS, called
from tablehand.games.savage.rolls.acting import (
    Deed,
    Mod,
    Rolled,
    begin_action,
    hindered_by,
    use_limited,
)
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.opposed import Contest, Wrestling
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait

_ON_THE_RUN = Modifier(-2, "running")


class Defend(Deed, frozen=True):
    """Add 4 to Parry until their next turn begins."""

    verb = "defend"
    title = "Defend"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(play.table.round) and not (character.defending or hindered_by(character))

    def resolve(self, play: Play) -> None:
        begin_action(play, self.actor, actions=1)
        play.change(self.actor, defending=True)
        play.tell(f"{self.actor} Defends: +{DEFEND_BONUS} Parry until their next turn.", self.actor)


class Aim(Deed, frozen=True):
    """Their next ranged attack ignores up to 4 points of penalties, or gains +2."""

    verb = "aim"
    title = "Aim"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        shoots = any(not is_melee(play, weapon) for weapon in character.weapons.values())
        casts = any(power.damage for power in character.powers.values())
        return (shoots or casts) and not (character.aim or hindered_by(character))

    def resolve(self, play: Play) -> None:
        begin_action(play, self.actor, actions=1)
        play.change(self.actor, aim=NEXT_TURN)
        play.tell(f"{self.actor} takes Aim.", self.actor)


class Hold(Deed, frozen=True):
    """Leave the order, to interrupt later. If it is their turn, it passes."""

    verb = "hold"
    title = "Hold"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        waiting = character.name in play.table.order and character.name not in play.table.finished
        return waiting and not hindered_by(character)

    def resolve(self, play: Play) -> None:
        require_fight(play)
        name = self.actor
        begin_action(play, name)
        if name not in play.table.order:
            raise Refusal(
                "bad_value", f"{name} has no turn to hold. Wait for a card, or interrupt."
            )
        play.change(name, holding=True)
        play.change_table(order=tuple(other for other in play.table.order if other != name))
        play.tell(f"{name} goes on Hold.", name)
        if play.table.turn == name:
            # After the last turn no one has it: those on Hold may still act before `next` deals.
            turns.give_turn(play, turns.next_up(play))


def _step_in(play: Play, name: str, after: str | None = None) -> None:
    table = play.table
    if name not in table.roster:
        return
    order = [other for other in table.order if other != name]
    finished = tuple(other for other in table.finished if other != name)
    if after and (after not in order or after in finished):
        after = table.turn
    if after in order:
        at = order.index(after) + 1
    else:
        at = order.index(table.turn) if table.turn in order else len(order)
    play.change_table(order=(*order[:at], name, *order[at:]), finished=finished)
    turns.give_turn(play, turns.next_up(play))


class Interrupting(Contest, frozen=True):
    def win(self, play: Play, margin: int) -> None:
        _step_in(play, self.actor)

    def lose(self, play: Play) -> None:
        play.tell(f"{self.actor} acts just after {self.other}.", self.actor, self.other)
        _step_in(play, self.actor, self.other)


class Interrupt(Rolled, frozen=True):
    """Come off Hold and take the turn. Against someone, it takes opposed Athletics to go first."""

    verb = "interrupt"
    title = "Interrupt"

    vs: Annotated[Who | None, About("Whose action they try to beat.", "Opposed by")] = None
    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return character.holding

    def resolve(self, play: Play) -> None:
        if not play.characters[self.actor].holding:
            raise Refusal("bad_value", f"{self.actor} is not on Hold. Hold first.")
        if self.vs == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot oppose themselves. Name another.")
        character = play.change(self.actor, holding=False)
        play.tell(f"{self.actor} comes off Hold.", self.actor)
        if self.vs is None:
            _step_in(play, self.actor)
            return
        athletics = called(play, "Athletics")
        purpose = Wrestling(Interrupting(self.actor, self.vs, athletics), "interrupt")
        roll_trait(
            play,
            character,
            trait=athletics,
            purpose=purpose,
            modifiers=given(self.mod),
            occasion=self.toggles(play),
        )

    def opposed_by(self) -> str | None:
        return self.vs

    def forecast(self, play: Play) -> Forecast | None:
        return super().forecast(play) if self.vs else None


def _loadable(play: Play, character: Character | None) -> list[str]:
    return [name for name, weapon in character.weapons.items() if weapon.shots] if character else []


def _load(play: Play, name: str, title: str) -> None:
    weapons = play.characters[name].weapons
    if weapon := weapons.get(title):
        play.change(name, weapons=weapons | {title: replace(weapon, ammo=weapon.shots)})
        play.tell(f"{name} reloads.", name)


class Reloading(Purpose, frozen=True):
    doing = "reload on the run"

    weapon: str

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            _load(play, roll.actor, self.weapon)


class Reload(Deed, frozen=True):
    """Fill a weapon with all its shots. After running, it takes Agility at −2."""

    verb = "reload"
    title = "Reload"
    words = ("actor", "weapon")
    rolls = True

    weapon: Annotated[str, Text(_loadable)]

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(weapon.ammo != weapon.shots for weapon in character.weapons.values())

    def resolve(self, play: Play) -> None:
        weapons = play.characters[self.actor].weapons
        name = look_up("weapon", self.weapon, weapons)
        weapon = weapons[name]
        if weapon.shots is None:
            raise Refusal("bad_value", f"{name} counts no ammunition. Give it shots= first.")
        character = play.characters[self.actor]
        if character.ran:
            roll_trait(play, character, "Agility", Reloading(name), [_ON_THE_RUN])
        else:
            _load(play, self.actor, name)

    def forecast(self, play: Play) -> Forecast | None:
        return RollOdds((self.actor,)) if play.characters[self.actor].ran else None


class Limited(Deed, frozen=True):
    """Mark this round's limited action, or limited free action, as used."""

    verb = "limited"
    title = "Use a limited action"
    words = ("actor", "which")

    which: Literal["action", "free"]

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(play.table.round)

    def resolve(self, play: Play) -> None:
        free = self.which == "free"
        use_limited(play, self.actor, free=free)
        play.tell(f"{self.actor} takes a limited {'free ' if free else ''}action.", self.actor)
