"""What a simulated character does with a turn, and how they answer."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tablehand.core.model import tactics
from tablehand.core.model.steps import Question, Step
from tablehand.games.savage.combat.attacking.options import AMMO_USED
from tablehand.games.savage.combat.attacking.wielding import wielded
from tablehand.games.savage.combat.attacks import Attack
from tablehand.games.savage.combat.harming.dying import Bleed
from tablehand.games.savage.combat.held import Escape
from tablehand.games.savage.combat.maneuvers import Interrupt, Reload
from tablehand.games.savage.edges.surviving import Regenerate
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.derived.effects import has, total
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.powers.knowing import sheet_powers
from tablehand.games.savage.powers.upkeep import Shrug, sheddable
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.rolls.bennies import can_pay
from tablehand.games.savage.rolls.offers import Reroll
from tablehand.games.savage.scenes.fear import CallFear
from tablehand.games.savage.scenes.healing import Stabilize
from tablehand.games.savage.spending import Spend
from tablehand.games.savage.tactics import spells
from tablehand.games.savage.tactics.attacks import Means, Tactic, means_of, tactics_against
from tablehand.games.savage.tactics.unused import unused_edges

_KEPT_FOR_SOAK = 1
_FEEBLE = 0.25
"""An attack that does less harm than this in a turn is worth giving up for a hindering power."""
_WORTH_A_SWEEP = 3
_BARE_HANDS = Tactic(Means(UNARMED, melee=True))


class Tactics(tactics.Tactics[Character, Play]):
    description = (
        "Fear is checked as the sides meet. Everyone stays on a target until it falls, then picks "
        "another at random, and closes in for melee. They use the weapon or power with the best "
        "exact odds against that target, and a Wild Card takes two or three actions where that "
        "does a fifth more harm. Frenzy, Sweep, tentacles, rate of fire, areas, free attacks and "
        "Regeneration are used. A caster first heals a friend who has two Wounds, then casts each "
        "protective power once on all whom they can pay for, and hinders a Wild Card, or anyone "
        "whom they could hardly hurt. Bennies go to Soak every Wound, to reroll a failed Soak or "
        "a roll for their life, and, while one would still be left, to end Shaken and to reroll a "
        "failure. After a win, those standing try each round to stabilize anyone Bleeding Out."
    )

    def __init__(self, start: Play, fighters: list[Character]) -> None:
        super().__init__(start, fighters)
        books = {one.name: spells.spellbook_of(start, one) for one in fighters if one.powers}
        self._books = {name: book for name, book in books.items() if book is not None}
        self._regenerating = [one.name for one in fighters if has(start, one, "regenerates")]
        self._known: dict[tuple[str, str, bool], list[Tactic]] = {}

    def begin(self, random: Random) -> None:
        super().begin(random)
        self._targets: dict[str, str] = {}
        self._cast: set[tuple[str, str]] = set()
        characters = self.start.characters
        self._holding = [name for name in self.party + self.foes if characters[name].holding]

    def in_party(self, character: Character) -> bool:
        return character.side == "players"

    def standing(self, character: Character) -> bool:
        return not (character.incapacitated or character.vehicle)

    def dead(self, character: Character) -> bool:
        return character.dead

    def opening(self, play: Play) -> Iterator[Step]:
        for name in self.foes:
            foe = play.characters[name]
            if foe.has_clauses and name not in play.table.feared and has(play, foe, "frightens"):
                yield CallFear(tuple(one.name for one in self._enemies(play, foe)), source=name)
                return

    def turn(self, play: Play) -> Iterator[Step]:
        while self._holding:
            if play.characters[holder := self._holding.pop()].holding:
                yield Interrupt(holder)
        for regenerating in self._regenerating:
            one = play.characters[regenerating]
            if not one.dead and Regenerate.applies(play, one):
                yield Regenerate(regenerating)
        name = play.table.turn
        if name is None:
            return
        actor = play.characters[name]
        if actor.shaken and self._can_spare(play, actor):
            yield Spend(name, "unshake")
            actor = play.characters[name]
        if not hindered_by(actor):
            yield from self._actions(play, actor)
            actor = play.characters[name]
        if (actor.effects or actor.lowered) and self.standing(actor) and sheddable(actor):
            yield Shrug(name)

    def _actions(self, play: Play, actor: Character) -> Iterator[Step]:
        name = actor.name
        if actor.held == "bound":
            yield Escape(name, weapon=wielded(play, actor, None)[0] if actor.struggled else None)
            return
        target = self._target(play, actor)
        if target is None:
            return
        tactic = self._tactic(play, actor, target)
        if name in self._books and (spell := self._spell(play, actor, tactic)):
            yield spell
            return
        yield self._attack(play, actor, tactic, target)
        for _ in range(1, tactic.actions):
            actor = play.characters[name]
            target = self._target(play, actor)
            if target is None or hindered_by(actor):
                return
            if _is_empty(actor, tactic.means) or not _can_use(play, actor, tactic.means):
                return
            yield self._attack(play, actor, tactic, target)

    def _enemies(self, play: Play, actor: Character) -> list[Character]:
        characters = play.characters
        return [one for name in self.enemies_of(actor) if self.standing(one := characters[name])]

    def _target(self, play: Play, actor: Character) -> str | None:
        target = self._targets.get(actor.name)
        if target is None or play.characters[target].incapacitated:
            enemies = self._enemies(play, actor)
            if not enemies:
                return None
            target = self._targets[actor.name] = self.random.choice(enemies).name
        return target

    def _tactics(self, actor: Character, target: Character, *, close: bool) -> list[Tactic]:
        """The members of a group are taken to be like its first."""
        key = actor.group or actor.name, target.group or target.name, close
        if key not in self._known:
            attacker = self._first_like(actor)
            defender = self._first_like(target)
            self._known[key] = tactics_against(self.start, attacker, defender.name, close=close)
        return self._known[key]

    def _first_like(self, character: Character) -> Character:
        at_start = self.start.characters
        members = (at_start[name] for name in self.start.members(character.group or ""))
        return next(filter(self.standing, members), at_start[character.name])

    def _tactic(self, play: Play, actor: Character, target: str) -> Tactic:
        known = self._tactics(actor, play.characters[target], close=target in actor.threatens)
        if len(known) == 1 and _can_use(play, actor, known[0].means):
            return known[0]
        return self._best_of(play, actor, known)

    def _best_of(self, play: Play, actor: Character, known: list[Tactic]) -> Tactic:
        usable = [one for one in known if _can_use(play, actor, one.means)]
        standing = len(self._enemies(play, actor))
        return max(
            usable, key=lambda one: one.harm * min(one.means.heads, standing), default=_BARE_HANDS
        )

    def _attack(self, play: Play, actor: Character, tactic: Tactic, target: str) -> Step:
        means = tactic.means
        if means.weapon and _is_empty(actor, means):
            return Reload(actor.name, means.name)
        targets = self._spread(play, actor, target, means.heads) if means.heads > 1 else (target,)
        attack = means.at(actor.name, targets, tactic.actions)
        if not (means.weapon and means.repeatable and isinstance(attack, Attack)):
            return attack
        if not means.melee:
            rof = _rate_of_fire(wielded(play, actor, means.name)[1])
            return replace(attack, rof=rof, targets=self._spread(play, actor, target, rof))
        if actor.has_clauses and actor.name not in play.table.limited:
            return self._with_edges(play, actor, attack)
        return attack

    def _with_edges(self, play: Play, actor: Character, attack: Attack) -> Attack:
        around = tuple(
            one.name for one in self._enemies(play, actor) if one.name in actor.threatens
        )
        if len(around) >= _WORTH_A_SWEEP and has(play, actor, "sweep"):
            return replace(attack, targets=around, sweep=True)
        if total(play, actor, "tentacles") > actor.severed:
            return replace(attack, tentacles=True)
        return replace(attack, frenzy=has(play, actor, "frenzy_dice"))

    def _spread(self, play: Play, actor: Character, target: str, most: int) -> tuple[str, ...]:
        others = (one.name for one in self._enemies(play, actor) if one.name != target)
        return (target, *others)[:most]

    def _spell(self, play: Play, caster: Character, tactic: Tactic) -> Step | None:
        book = self._books[caster.name]
        friends = [play.characters[name] for name in self.friends_of(caster)]
        if heal := spells.healing(play, caster, book, friends):
            return heal
        for known in book.aid:
            if (caster.name, known.name) not in self._cast:
                self._cast.add((caster.name, known.name))
                if aid := spells.aiding(play, caster, book, known, friends):
                    return aid
        foes = [one for one in self._enemies(play, caster) if one.wild or tactic.harm < _FEEBLE]
        alone = sum(map(self.standing, friends)) == 1
        return None if alone else spells.hindering(play, caster, book, foes)

    def _can_spare(self, play: Play, character: Character) -> bool:
        pool = play.table.gm_bennies if character.npc else 0
        return character.bennies + pool > _KEPT_FOR_SOAK and can_pay(play, character)

    def unused(self, character: Character) -> Iterator[str]:
        start = self.start
        book = self._books.get(character.name)
        used = set(book.names() if book else ())
        for enemy in self._enemies(start, character):
            for close in (False, True):
                ranked = self._tactics(character, enemy, close=close)
                used.add(max(ranked, key=lambda one: one.harm * one.means.heads).means.name)
                # Whoever runs out of Power Points falls back on their best weapon.
                weapons = (one for one in ranked if one.means.weapon)
                used.add(max(weapons, key=lambda one: one.harm).means.name)
        means = (one.name for one in means_of(start, character) if one.weapon)
        powers = (known.name for known in sheet_powers(start, character))
        yield from (name for name in (*means, *powers) if name not in used)
        yield from unused_edges(start, character)

    def aftermath(self, play: Play) -> Iterator[Step]:
        for name in self.party:
            while play.characters[name].bleeding:
                for friend in self.party:
                    helper = play.characters[friend]
                    able = not (hindered_by(helper) or helper.held)
                    if able and play.characters[name].bleeding:
                        yield Stabilize(friend, name)
                yield Bleed(name)

    def answer(self, play: Play, question: Question, options: tuple[str, ...]) -> str:
        if "soak" in options:
            return "soak"
        if "strike" in options:
            return "strike"
        if isinstance(question, Reroll) and not question.roll.success:
            if "free" in options:
                return "free"
            if "reroll" in options:
                vital = not question.yields(play)
                if vital or self._can_spare(play, play.characters[question.actor]):
                    return "reroll"
        return options[0]


def _can_use(play: Play, actor: Character, means: Means) -> bool:
    if means.power:
        return spells.affords(play, actor, means.power.cost)
    if means.weapon and means.weapon.limited and actor.name in play.table.limited:
        return False
    # A group is judged by its first member, whose weapons another may have dropped or never had.
    return means.name == UNARMED or means.name in actor.weapons or actor.has_clauses


def _is_empty(actor: Character, means: Means) -> bool:
    weapon = actor.weapons.get(means.name)
    return weapon is not None and weapon.ammo == 0


def _rate_of_fire(weapon: Weapon) -> int:
    """The highest that they have the shots for."""
    if weapon.ammo is None:
        return weapon.rof
    return sum(shots <= weapon.ammo for shots in AMMO_USED[: weapon.rof])
