"""Making a Skill Check, and the Edge that it costs and earns. Every check is made here."""

from collections.abc import Hashable, Iterable
from typing import Any

from msgspec.structs import replace

from tablehand.core.chance.dice import CommonThrow, Die, Faces
from tablehand.core.language.values import Mention
from tablehand.core.model.facts import Face, Modifier, Roll, Tally, Tone, Working, modifiers_of
from tablehand.core.model.state import Gain
from tablehand.core.names import signed
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import use_roll_effects
from tablehand.core.rules.withholding import earn
from tablehand.games.pentra.model.character import Character, in_words
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.traits import bonus_at, sides_at
from tablehand.games.pentra.rolls.acting import Options

ADVANTAGE_COST = 2
SUPPORT_COST = 1
_CONDITION_PENALTY = -2

_PENALIZED = ("shaken", "running", "diseased", "head_wound")
_EXTRA = {1: (Die(6, label="Advantage"),), 0: (), -1: (Die(6, label="Disadvantage"),)}
_SUPPORT = Die(6, label="Support")


class CheckThrow(CommonThrow, frozen=True):
    """The trait die, then any Advantage or Disadvantage d6, then any support d6."""

    advantage: int
    needed: int
    """What the dice alone must come to."""
    by_margin: bool = False
    """Whether it matters how far a success passes its target."""

    def total(self, faces: Faces) -> int:
        if self.advantage < 0:
            trait, disadvantage, *support = faces
            return trait - disadvantage + sum(support)
        return sum(faces)

    def extremes(self, faces: Faces) -> int:
        """How many dice show 1 or their top face. The support d6 does not count."""
        own = range(2 if self.advantage else 1)
        return sum(faces[place] in (1, self.dice[place].sides) for place in own)

    def read(self, faces: Faces) -> Hashable:
        margin = self.total(faces) - self.needed
        return max(margin, -1) if self.by_margin else (margin >= 0, self.extremes(faces) > 0)


class CheckRoll(Roll[Play], frozen=True):
    trait: str
    base: tuple[Modifier, ...]
    """The attribute's bonus and the skill's rank."""
    modifiers: tuple[Modifier, ...]
    tn: int
    total: int
    dice: tuple[Die, ...] = ()
    faces: Faces = ()
    advantage: int = 0
    supporter: Mention | None = None
    edge_gained: int = 0
    deed: str = ""
    """What it is for, if not for its own sake: `treating Bo`."""
    subject: Mention | None = None
    """Whom `deed` names."""

    @property
    def success(self) -> bool:
        return self.total >= self.tn

    def others(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.supporter, self.subject)))

    def reads(self) -> tuple[str, ...]:
        return ()

    def outcome(self, play: Play) -> tuple[str, Tone]:
        result = "succeeds" if self.success else "fails"
        deed = f", {self.deed}" if self.deed else ""
        return f"{self.actor} {result} at {self.trait}{deed}.", "good" if self.success else "bad"

    def working(self, play: Play, *, veiled: bool, against: str = "target") -> Working:
        keys: dict[str, Any] = {
            "actor": self.actor,
            "trait": self.trait,
            "dice": self.faces,
            "total": self.total,
            "tn": None if veiled else self.tn,
            "success": self.success,
            "advantage": self.advantage,
            "modifier": sum(modifier.amount for modifier in self.modifiers),
            "edge_gained": self.edge_gained,
        }
        thrown = list(zip(self.dice, self.faces, strict=True))
        parts = [f"{self.trait} d{die.sides}: {face}" for die, face in thrown[:1]]
        for die, face in thrown[1:]:
            source = f"support from {self.supporter}" if die == _SUPPORT else die.label
            parts.append(f"{signed(-face if (die,) == _EXTRA[-1] else face)} {source}")
        modifiers = (*self.base, *self.modifiers)
        target = "" if veiled else f"{against} {self.tn}"
        text = f"{', '.join([*parts, *map(str, modifiers)])} = {self.total}"
        faces = tuple(Face(die.sides, face, die.label) for die, face in thrown)
        return Working(
            text=f"{text} against {target}" if target else text,
            keys=keys,
            dice=faces,
            modifiers=modifiers,
            target=target,
        )


def dice_for(play: Play, character: Character, trait: str) -> tuple[int, tuple[Modifier, ...]]:
    """The sides of the die that checks `trait`, and what the sheet adds to it."""
    attribute = traits_in(play).skills.get(trait, trait)
    rank = character.rank(attribute)
    skill = 0 if attribute == trait else character.rank(trait)
    return sides_at(rank), modifiers_of((bonus_at(rank), attribute), (skill, trait))


def roll_check(
    play: Play,
    name: str,
    trait: str,
    options: Options,
    tn: int | None,
    situation: Iterable[Modifier] = (),
    *,
    by_margin: bool = False,
) -> CheckRoll:
    """Pay for the check and roll it. `report` must follow."""
    character = play.characters[name]
    tn = play.rules.tn if tn is None else tn
    if options.edge:
        _spend_edge(play, name, ADVANTAGE_COST, "Advantage")
    if options.support:
        _support(play, name, options.support)
    sources = options.adv + options.edge - options.dis
    advantage = (sources > 0) - (sources < 0)
    sides, base = dice_for(play, character, trait)
    penalties = [(_CONDITION_PENALTY, in_words(c)) for c in _PENALIZED if getattr(character, c)]
    effects = use_roll_effects(play, name, trait)
    modifiers = (*situation, *effects, *modifiers_of(*penalties, (options.mod, "circumstances")))
    flat = sum(modifier.amount for modifier in (*base, *modifiers))
    dice = (Die(sides, label=trait), *_EXTRA[advantage], *([_SUPPORT] if options.support else []))
    throw = CheckThrow(dice, advantage, tn - flat, by_margin=by_margin)
    faces = play.chance.roll(throw)
    total = throw.total(faces) + flat
    earned = 0 if character.npc else throw.extremes(faces)
    return CheckRoll(
        actor=name,
        trait=trait,
        base=base,
        modifiers=modifiers,
        tn=tn,
        total=total,
        dice=dice,
        faces=faces,
        advantage=advantage,
        supporter=options.support,
        edge_gained=earned,
    )


def report(play: Play, check: CheckRoll, told_as: Roll | None = None) -> None:
    """Show the check, and give the Edge that it earned."""
    play.mark(success=check.success, earned_edge=check.edge_gained > 0)
    play.show(told_as or check)
    character = play.characters[check.actor]
    if play.narrate and not character.npc:
        play.change_table(played=play.table.night)
    if check.edge_gained:
        earn(play, Gain(check.actor, check.edge_gained, "A 1 or a top face"))


def make_check(
    play: Play,
    name: str,
    trait: str,
    options: Options,
    tn: int | None,
    *,
    deed: str = "",
    subject: str | None = None,
) -> CheckRoll:
    """Roll a check and report it."""
    check = replace(
        roll_check(play, name, trait, options=options, tn=tn), deed=deed, subject=subject
    )
    report(play, check)
    return check


def grant_edge(play: Play, gain: Gain) -> None:
    amount = min(gain.amount, play.rules.edge_cap - play.characters[gain.name].edge)
    if amount > 0:
        _move_edge(play, gain.name, amount, gain.reason)
    else:
        rule = f"Edge stops at {play.rules.edge_cap}"
        play.tell_numbers(f"{gain.name} can gain no more Edge.", gain.name, rule=rule)


def _move_edge(play: Play, name: str, amount: int, reason: str) -> None:
    play.change(name, edge=play.characters[name].edge + amount)
    text = f"{name} {'gains' if amount > 0 else 'spends'} {abs(amount)} Edge."
    play.tally(Tally(name, "Edge", amount, reason), text, reason)


def _spend_edge(play: Play, name: str, cost: int, purpose: str) -> None:
    edge = play.characters[name].edge
    if edge < cost:
        message = f"{purpose} costs {cost} Edge, and {name} has {edge}. Roll without it."
        raise Refusal("cannot_afford", message)
    _move_edge(play, name, -cost, purpose)


def _support(play: Play, name: str, ally: str) -> None:
    if ally == name:
        raise Refusal("bad_value", "No one supports their own check. Name an ally.")
    if not play.knows_numbers(ally):
        raise Refusal("forbidden", f"Only the GM can spend {ally}'s Edge. Ask them.")
    if not play.characters[ally].up:
        play.forbid(f"{ally} is {play.characters[ally].state}, and cannot support a check.")
    _spend_edge(play, ally, SUPPORT_COST, "Support")
