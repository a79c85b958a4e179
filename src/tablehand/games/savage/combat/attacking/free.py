"""Free attacks: on a foe who misses, who closes in, or who turns away."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who, Whom
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.names import listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import AttackOptions
from tablehand.games.savage.combat.attacking.planning import plan_attack
from tablehand.games.savage.combat.attacking.wielding import first_melee_weapon, wielded
from tablehand.games.savage.combat.hits import Strike, attack_odds
from tablehand.games.savage.combat.positions import join, part
from tablehand.games.savage.combat.situations import gang_up
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import applying, has, total, use_up
from tablehand.games.savage.rolls.acting import Deed, hindered_by
from tablehand.games.savage.rolls.results import MISS, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion

_PROMPTS = {
    "counterattack": "Strike back at {foe} for free?",
    "first_strike": "Strike for free as {foe} closes in?",
    None: "Strike for free as {foe} turns away?",
}


def can_strike(character: Character) -> bool:
    return not (hindered_by(character) or character.held == "bound" or character.vehicle)


class FreeAttack(RollQuestion, frozen=True):
    kind = "free_attack"
    rolling = ("strike",)

    foe: Who
    key: Literal["counterattack", "first_strike"] | None = None
    """What of theirs gives it. Anyone may strike at a foe who withdraws."""
    gangup: int | None = None

    def about(self) -> Hashable:
        return self.foe

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        earned = not self.key or has(play, character, self.key)
        able = earned and can_strike(character) and not play.characters[self.foe].incapacitated
        return ("pass", "strike") if able else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "pass":
            play.tell_numbers(f"{self.actor} lets a free attack pass.", self.actor)
            return
        sources: list[Modifier] = []
        if self.key:
            sources = applying(play, play.characters[self.actor], self.key)[:1]
            use_up(play, self.actor, sources)
        rule = sources[0].reason if sources and not play.characters[self.actor].npc else ""
        play.tell(f"{self.actor} makes a free attack.", self.actor, rule=rule)
        attacker = play.characters[self.actor]
        how = AttackOptions(self.actor, (self.foe,), mod=choice.mod, gangup=self.gangup)
        name, weapon = wielded(play, attacker, first_melee_weapon(play, attacker))
        plan = plan_attack(play, attacker, how, name, weapon, free=True)
        plan.roll(play, Melee(plan.blows))

    def takes(self, option: str) -> tuple[str, ...]:
        return ("mod",) if option == "strike" else ()

    def yields(self, play: Play) -> bool:
        return True

    def automatic(self, play: Play) -> bool:
        return False

    def prompt(self, play: Play) -> str:
        return _PROMPTS[self.key].format(foe=self.foe if play.sees(self.foe) else "someone")

    def label(self, play: Play, option: str) -> str:
        return "Strike" if option == "strike" else "Let it pass"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast | None:
        return attack_odds(play, self.actor, (self.foe,)) if option == "strike" else None


def _offer(play: Play, question: FreeAttack) -> None:
    if question.options(play):
        play.ask(question)


def _stray(play: Play, roll: TraitRoll) -> None:
    """With no map, only the GM knows who stands in reach."""
    name = roll.actor
    for source in applying(play, play.characters[name], "strays", roll.attempt.occasion)[:1]:
        text = f"{name}'s blow hits someone else in reach, at random. The GM says whom."
        play.tell(text, name, tone="bad", rule=source.reason)


class Melee(Strike, frozen=True):
    """An attack with Fighting."""

    def land(self, play: Play, roll: TraitRoll) -> None:
        if MISS not in roll.grades:
            return
        if roll.crit:
            _stray(play, roll)
        for blow in self.blows:
            defender = play.characters.get(blow.target)
            if defender and defender.has_clauses:
                self._offer_counterattacks(play, roll)
                return

    def _offer_counterattacks(self, play: Play, roll: TraitRoll) -> None:
        pairs = [(blow.by or roll.actor, blow.target) for blow in self.blows]
        for attacker, target in dict.fromkeys(pairs):
            defender = play.characters.get(target)
            if not (defender and attacker in play.characters):
                continue
            grades = zip(pairs, roll.grades, strict=True)
            missed = all(grade == MISS for pair, grade in grades if pair == (attacker, target))
            if missed and defender.side != play.characters[attacker].side:
                _offer(play, FreeAttack(target, attacker, "counterattack"))


def close_in(play: Play, mover: Character, others: Iterable[str]) -> None:
    """`mover`, as they stood before, has come next to these."""
    for name in others:
        other = play.characters[name]
        if other.has_clauses and other.side != mover.side and name not in mover.threatens:
            _offer(play, FreeAttack(name, mover.name, "first_strike"))


class Threaten(Deed, frozen=True):
    """Mark a character as next to each of the others, for Gang Up and Sweep."""

    verb = "threaten"
    title = "Move next to"
    words = ("actor", "*others")

    others: Whom

    def resolve(self, play: Play) -> None:
        others = [other for other in dict.fromkeys(self.others) if other != self.actor]
        if not others:
            raise Refusal("bad_value", f"Name someone other than {self.actor} to stand next to.")
        mover = play.characters[self.actor]
        for other in others:
            join(play, self.actor, other)
        play.tell(f"{self.actor} is next to {listed(others)}.", self.actor, *others)
        close_in(play, mover, others)


class Withdraw(Deed, frozen=True):
    """Unmark a character as next to the others, or to anyone if none is named."""

    verb = "withdraw"
    title = "Move away"
    words = ("actor", "*others")

    others: Whom = ()
    provoke: Annotated[bool, About("Each foe whom they leave may strike for free.")] = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(map(play.sees, character.threatens))

    def resolve(self, play: Play) -> None:
        mover = play.characters[self.actor]
        left = self.others or mover.threatens
        attacks = self._provoked(play, mover, left) if self.provoke else []
        for other in left:
            part(play, self.actor, other)
        whom = listed(self.others) or "everyone"
        play.tell(f"{self.actor} moves away from {whom}.", self.actor, *self.others)
        for attack in attacks:
            _offer(play, attack)

    def _provoked(self, play: Play, mover: Character, left: tuple[str, ...]) -> list[FreeAttack]:
        """With Gang Up as it stands before they move."""
        attacks = [
            FreeAttack(name, mover.name, gangup=gang_up(play, foe, mover))
            for name, foe in play.characters.items()
            if name in left
            and name in mover.threatens
            and foe.side != mover.side
            and can_strike(foe)
        ]
        return attacks[total(play, mover, "extraction") :]
