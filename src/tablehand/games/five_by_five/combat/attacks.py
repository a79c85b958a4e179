"""The Attack roll, and Combat Styles."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Who, Whom
from tablehand.core.model.facts import Modifier, modifiers_of
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import listed, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.five_by_five.combat.wounds import Blow, Defend
from tablehand.games.five_by_five.model.character import STYLES, Character, Choice, Play, Style, Use
from tablehand.games.five_by_five.rolls.acting import Points, Ranks, begin_acting, pay_magic
from tablehand.games.five_by_five.rolls.odds import AttackOdds
from tablehand.games.five_by_five.rolls.rolling import Purpose, TaskRoll, roll_trait

_STYLE = About("Holds until changed.", choices=tuple(STYLES.items()))


def attack_traits(play: Play, character: Character | None) -> list[str]:
    return character.bound_to("attack", "magic") if character else []


class Strike(Purpose, frozen=True):
    blows: tuple[Blow, ...]
    second_to_come: bool = False

    def land(self, play: Play, roll: TaskRoll) -> None:
        for blow in self.blows if roll.success else ():
            play.mark(hit=(*play.marks.hit, blow.target))
            play.then(Defend(blow.target, blow))

    def deed(self, roll: TaskRoll) -> str:
        return f"{'hits' if roll.success else 'misses'} {listed(self.others())}"

    def others(self) -> tuple[str, ...]:
        return tuple(blow.target for blow in self.blows)

    def harmless(self, roll: TaskRoll) -> bool:
        return not self.second_to_come

    def forecast(self, play: Play, actor: str) -> Forecast:
        return self.blows[0].odds(play)


def _style_modifiers(
    play: Play, style: Style, targets: tuple[str, ...], mod: int
) -> tuple[Modifier, ...]:
    rules = play.rules
    penalties = {
        "board": rules.board_penalty,
        "dual": rules.dual_penalty,
        "area": rules.area_penalty * (len(targets) - 1),
    }
    exposed = all(play.characters[target].style == "all-out" for target in targets)
    return modifiers_of(
        (mod, "circumstances"),
        (-penalties.get(style, 0), STYLES[style]),
        (exposed * rules.all_out_exposure, "target is All out"),
    )


class Attack(Verb[Play], frozen=True):
    """Make an Attack roll, with the best attack trait unless another is named."""

    verb = "attack"
    title = "Attack"
    words = ("actor", "target")
    by = "actor"
    rolls = True

    actor: Who
    target: Who
    trait: Annotated[str | None, Text(attack_traits), About("An attack or magic trait.")] = None
    mod: Ranks = 0
    style: Annotated[Style | None, _STYLE] = None
    also: Annotated[
        Whom, About("The second target, or the others in the area.", "Also at", toggle=True)
    ] = ()
    mp: Points = None

    def resolve(self, play: Play) -> None:
        attacker, helped = begin_acting(play, self.actor)
        style = self.style or attacker.style
        self._check_targets(play, style)
        trait, use = self._trait(play, attacker)
        magic = pay_magic(play, attacker, use, self.mp)
        play.remember(self.actor, target=self.target)
        attacker = play.change(self.actor, style=style)
        rules = play.rules
        wounds = rules.hit_wounds + (rules.all_out_wounds if style == "all-out" else 0)
        critical = rules.multi_critical or not (style == "dual" or self.also)
        targets = (self.target, *self.also) if style == "area" else (self.target,)
        blows = tuple(
            Blow(attacker=self.actor, target=target, wounds=wounds, critical=critical, magic=magic)
            for target in targets
        )
        shifts = _style_modifiers(play, style, targets, self.mod) + helped
        roll_trait(
            play,
            character=attacker,
            trait=trait,
            purpose=Strike(blows, second_to_come=style == "dual"),
            shifts=shifts,
            called="attack",
        )
        if style == "dual":
            second = replace(blows[0], target=self.also[0] if self.also else self.target)
            play.then(Second(self.actor, second, trait, self.mod))

    def _check_targets(self, play: Play, style: Style) -> None:
        targets = (self.target, *self.also)
        if self.actor in targets:
            raise Refusal("bad_value", f"{self.actor} cannot attack themselves. Name another.")
        if self.also and style not in ("dual", "area"):
            raise Refusal("bad_value", "Further targets need Dual Wielding or an Area Attack.")
        if style == "dual" and len(self.also) > 1:
            raise Refusal("bad_value", "Dual Wielding reaches one more target. Name only one.")
        if style == "area" and len(set(targets)) < len(targets):
            raise Refusal("bad_value", "An Area Attack catches each target once. Name each once.")
        for target in targets:
            if play.characters[target].down:
                play.forbid(f"{target} is already down.")

    def _trait(self, play: Play, attacker: Character) -> tuple[str | None, Use]:
        if self.trait is None:
            return attacker.best("attack"), "attack"
        name = look_up("trait", self.trait, attacker.traits)
        if name not in attack_traits(play, attacker):
            play.forbid(f"{name} is not an attack trait.")
        return name, attacker.traits[name].use

    def forecast(self, play: Play) -> Forecast:
        return AttackOdds(self.actor, self.target, play.characters[self.target].wounds)


class Second(Question[Play], frozen=True):
    """The other blade keeps the first one's trait and circumstances, but not its help."""

    kind = "second"

    blow: Blow
    trait: str | None
    mod: int

    def options(self, play: Play) -> tuple[str, ...]:
        fallen = play.characters[self.actor].down or play.characters[self.blow.target].down
        return () if fallen else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        attacker = play.characters[self.actor]
        mod = self.mod if choice.mod is None else choice.mod
        trait = self.trait if self.trait in attacker.traits else None
        shifts = _style_modifiers(play, "dual", (self.blow.target,), mod)
        roll_trait(
            play,
            character=attacker,
            trait=trait,
            purpose=Strike((self.blow,)),
            shifts=shifts,
            called="attack",
        )

    def prompt(self, play: Play) -> str:
        return "Dual Wielding: make the second attack."

    def label(self, play: Play, option: str) -> str:
        return "Attack again"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.blow.odds(play)
