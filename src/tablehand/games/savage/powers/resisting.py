"""A power reaches its targets. Each foe who may resist it does so in turn."""

from msgspec.structs import replace

from tablehand.core.language.values import Mention
from tablehand.core.model.facts import Modifier
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Step
from tablehand.games.savage.combat.lasting import begin_power
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.powers import ARCANE
from tablehand.games.savage.model.derived.traits import arcane_skill, skill_named
from tablehand.games.savage.model.dice import RAISE, TARGET_NUMBER
from tablehand.games.savage.powers.bestowing import time_left, timer
from tablehand.games.savage.powers.results import affect, dispellable, inflict, tell_story
from tablehand.games.savage.powers.spell import Spell
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.opposed import Contest, Resist, Resisting
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.rolls.toggles import toggled


class Reached(Record, frozen=True):
    """How well the casting went against one target."""

    target: Mention
    total: int
    raised: bool


def rival_at(play: Play, spell: Spell, target: str) -> str | None:
    """Who resists it at this target: as a rule the target, but the caster of what it dispels."""
    power = spell.power
    if not (power.opposed or power.resists):
        return None
    name = target
    if power.dispels and (found := dispellable(play, spell, target)):
        name = found[0][0]
    able = _resisted_with(play, spell, name) and not play.characters[name].dead
    return name if able and spell.against(play, name) else None


def _resisted_with(play: Play, spell: Spell, name: str) -> str:
    trait = spell.power.opposed or spell.power.resists
    if trait == ARCANE:
        return arcane_skill(play, play.characters[name]) or ""
    return skill_named(play, trait) or trait


def reach(play: Play, spell: Spell, reached: list[Reached]) -> None:
    resisted = []
    willing = []
    for one in reached:
        inflict(play, spell, one.target, spell.power.regardless)
        if rival_at(play, spell, one.target):
            resisted.append(one)
        else:
            willing.append(one.target)
            affect(play, spell, one.target, raised=one.raised)
    if not reached:
        if spell.power.lasts:
            begin_power(play, spell.caster, timer(play, spell))
        play.tell(f"{spell.name} has no target, so no one is affected.", spell.caster)
    if willing or not reached:
        _tell_aftermath(play, spell, *willing)
    if resisted:
        play.then(NextToResist(spell, tuple(resisted)))


def _tell_aftermath(play: Play, spell: Spell, *names: str) -> None:
    """How long it lasts, and what is left to the GM."""
    if not play.narrate:
        return
    caster = play.characters[spell.caster]
    if spell.power.lasts and caster.active and caster.active[-1].power == spell.name:
        left = time_left(play, caster.active[-1])
        play.tell_numbers(f"{caster.name}'s {spell.name} lasts {left}.", caster.name)
    tell_story(play, spell, *names)


class NextToResist(Step[Play], frozen=True):
    spell: Spell
    waiting: tuple[Reached, ...]

    def resolve(self, play: Play) -> None:
        spell = self.spell
        waiting = tuple(one for one in self.waiting if one.target in play.characters)
        if not waiting or spell.caster not in play.characters:
            return
        first = waiting[0]
        if rival := rival_at(play, spell, first.target):
            trait = _resisted_with(play, spell, rival)
            contest = Enchanting(spell.caster, rival, trait, spell, first)
            total = first.total if spell.power.opposed else TARGET_NUMBER
            play.then(ResistPower(rival, contest, total, spell.choices.skill))
        else:
            affect(play, spell, first.target, raised=first.raised)
        if waiting[1:]:
            play.then(NextToResist(spell, waiting[1:]))


class Enchanting(Contest, frozen=True):
    tells = ("power", "opposed")

    spell: Spell
    reached: Reached

    def win(self, play: Play, margin: int) -> None:
        """In an opposed roll, a raise is a margin of 4."""
        target = self.reached.target
        if target in play.characters:
            opposed = bool(self.spell.power.opposed)
            raised = margin >= RAISE if opposed else self.reached.raised
            affect(play, self.spell, target, raised=raised, margin=margin)
            _tell_aftermath(play, self.spell, target)


class ResistPower(Resist, frozen=True):
    contest: Enchanting

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        contest = self.contest
        spell = contest.spell
        modifiers = given(choice.mod)
        if spell.power.resist:
            modifiers.append(Modifier(spell.power.resist, f"a strong {spell.name}"))
        if spell.power.raise_resist and contest.reached.raised:
            modifiers.append(Modifier(spell.power.raise_resist, "cast with a raise"))
        toggles = toggled(play, self.actor, choice.using, choice.ignore)
        roll_trait(
            play,
            character=play.characters[self.actor],
            trait=contest.resist,
            purpose=Resisting(contest, self.versus),
            modifiers=modifiers,
            tn=self.total,
            occasion=replace(toggles, weapon=spell.source, type=spell.power.type),
        )

    def prompt(self, play: Play) -> str:
        return f"Resist {self.contest.spell.name} with {self.contest.resist}."
