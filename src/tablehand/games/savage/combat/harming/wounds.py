"""Wounds: taking them, Soaking them and mending them."""

from typing import Any

from tablehand.core.language.values import Mention, Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted
from tablehand.games.savage.combat.conditions import review_grips, shake, unshake
from tablehand.games.savage.combat.harming.dying import Incapacitation
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import Occasion, applying, unarmored
from tablehand.games.savage.model.derived.traits import max_wounds_of
from tablehand.games.savage.rolls.bennies import award, can_pay, narrate, pay
from tablehand.games.savage.rolls.odds import SoakOdds
from tablehand.games.savage.rolls.offers import Reroll
from tablehand.games.savage.rolls.points import POWER_POINTS, afford_points, pay_points
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion

_UNARMORED_HERO = Modifier(2, "Unarmored Hero")


class Wounds(Record, frozen=True):
    """Wounds that are about to land."""

    target: Who
    count: int
    by: Mention | None
    """Not a `Who`: the Wounds still land if the attacker leaves the table."""
    mook: bool
    nonlethal: bool = False
    glancing: bool = False
    """It comes of being Shaken twice, which Gritty Damage passes over."""

    def land(self, play: Play, soaked: int = 0) -> None:
        count = self.count - soaked
        if count <= 0:
            unshake(play, self.target)
            return
        if self.mook and count > 1:
            count = 1
            play.tell("Only one Wound lands.", self.target, rule="Draft rule: Mook Cap")
        if count > 1 and play.characters[self.target].has_clauses:
            count = self._limited(play, count)
        wound(play, self.target, count, self.by, nonlethal=self.nonlethal)
        shake(play, self.target)
        if play.rules.gritty_damage and not self.glancing:
            _injure(play, self.target)

    def _limited(self, play: Play, count: int) -> int:
        occasion = Occasion(kind="damage", other=self.by)
        for limit in applying(play, play.characters[self.target], "wound_limit", occasion):
            if limit.amount < count:
                count = limit.amount
                text = f"{self.target} takes no more than {counted(count, 'Wound')}."
                play.tell_numbers(text, self.target, rule=limit.reason)
        return count


def _injure(play: Play, name: str) -> None:
    character = play.characters[name]
    if character.wild and not character.incapacitated:
        worse = character.injury_due == "permanent"
        play.change(name, injury_due="permanent" if worse else "healed")
        play.tell_numbers(f"{name} has an injury to roll.", name, rule="Gritty Damage")


def wound(
    play: Play, name: str, count: int, by: str | None = None, *, nonlethal: bool = False
) -> None:
    before = play.characters[name]
    if before.dead:
        return
    most = max_wounds_of(play, before)
    wounds = before.wounds + count
    if play.narrate:
        text = f"{name} takes {counted(count, 'Wound')}."
        play.tell(f"{name} is wounded." if before.npc else text, name, tone="bad")
    play.change(name, wounds=min(wounds, most), wounded_at=play.table.clock, healers=())
    award(play, "wounded", before)
    if wounds <= most and not before.struck_down:
        return
    play.change(name, incapacitated=True, struck_down=True, shaken=False, holding=False)
    if not before.struck_down:
        play.tell(f"{name} is Incapacitated.", name, tone="bad")
        award(play, "incapacitated", before)
        if before.wild and before.npc and by and by in play.characters:
            award(play, "takedown", play.characters[by])
    if before.grips:
        review_grips(play)
    if before.wakes_at:
        play.change(name, wakes_at=0)
    if nonlethal:
        play.tell(f"{name} is only out cold, for 1d6 hours. The GM says when they wake.", name)
    elif before.wild:
        play.ask(Incapacitation(name))


def mend(play: Play, name: str, count: int) -> None:
    before = play.characters[name]
    count = min(count, before.wounds)
    if before.dead or not count:
        return
    after = play.change(
        name,
        wounds=before.wounds - count,
        struck_down=False,
        incapacitated=before.exhausted,
        bleeding=False,
    )
    play.tell_numbers(f"{name} heals {counted(count, 'Wound')}.", name, tone="good")
    if before.incapacitated and not after.incapacitated:
        play.tell(f"{name} is back on their feet.", name, tone="good")
    heal_injuries(play, name)


def heal_injuries(play: Play, name: str) -> None:
    character = play.characters[name]
    left = tuple(
        injury
        for injury in character.injuries
        if injury.lasts == "permanent"
        or (character.wounds and (injury.lasts != "day" or play.table.clock - injury.since < 1440))
    )
    if left != character.injuries:
        play.change(name, injuries=left)
        play.tell_numbers(f"{name} recovers from an injury.", name, tone="good")


def is_soaking(play: Play, name: str) -> bool:
    return any(
        isinstance(question, Soak)
        or (isinstance(question, Reroll) and isinstance(question.roll.attempt.purpose, Soaking))
        for _, question in play.questions(name)
    )


class Soak(RollQuestion, frozen=True):
    kind = "soak"
    rolling = ("soak",)

    wounds: Wounds

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        return ("take", "soak") if can_pay(play, character) and not character.dead else ("take",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "take":
            self.wounds.land(play)
            return
        narrate(play, self.actor, choice)
        pay(play, self.actor, "Soak", self.wounds.by)
        soaking = Soaking(self.wounds)
        modifiers = self._bought(play, choice.pp)
        character = play.characters[self.actor]
        if play.rules.unarmored_hero and character.wild and unarmored(play, character):
            modifiers.append(_UNARMORED_HERO)
        self.roll(play, choice, "Vigor", soaking, *modifiers)

    def _bought(self, play: Play, points: int) -> list[Modifier]:
        if not points:
            return []
        character = play.characters[self.actor]
        sources = applying(play, character, "soak_pp")
        most = sum(source.amount for source in sources)
        if points > most:
            play.forbid(f"{self.actor} can add {most or 'no'} Power Points to a Soak.")
        afford_points(character, points)
        reason = sources[0].reason if sources else POWER_POINTS
        pay_points(play, self.actor, points, reason)
        return [Modifier(points, reason)]

    def takes(self, option: str) -> tuple[str, ...]:
        return (*super().takes(option), "say", "pp") if option == "soak" else ()

    def automatic(self, play: Play) -> bool:
        return not play.characters[self.actor].wild

    def prompt(self, play: Play) -> str:
        character = play.characters[self.actor]
        wounds = character.wounds + self.wounds.count
        fells = wounds > max_wounds_of(play, character)
        stakes = "enough to Incapacitate" if fells else f"making {wounds}"
        lands = f"{counted(self.wounds.count, 'Wound')} about to land"
        return f"{lands}, {stakes}." if character.wounds or fells else f"{lands}."

    def preamble(self, play: Play) -> str:
        by = self.wounds.by
        seen = by is not None and by in play.characters and play.sees(by)
        return f"{by} hits {self.actor}." if seen else ""

    def label(self, play: Play, option: str) -> str:
        return "Soak for a Benny" if option == "soak" else "Take the hit"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"wounds": self.wounds.count}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return SoakOdds.on(play, self.actor)


class Soaking(Purpose, frozen=True):
    """A success and each raise cancel a Wound."""

    kind = "soak"

    wounds: Wounds

    def left(self, roll: TraitRoll) -> int:
        return max(0, self.wounds.count - roll.success - roll.raises)

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return self.left(roll) > 0

    def harmless(self, roll: TraitRoll) -> bool:
        return False

    def against(self, play: Play) -> str | None:
        return self.wounds.by

    def grades(self) -> int:
        return self.wounds.count

    def land(self, play: Play, roll: TraitRoll) -> None:
        self.wounds.land(play, roll.success + roll.raises)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        if not roll.success:
            return "fails to Soak"
        return f"Soaks {'some' if self.left(roll) else 'all'} of the damage"

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"wounds": self.left(roll)}

    def forecast(self, play: Play, actor: str) -> Forecast:
        return SoakOdds.on(play, actor)
