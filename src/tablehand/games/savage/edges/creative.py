"""Creative Combat, a setting rule: the table that a Test won with a raise rolls on."""

from collections.abc import Hashable, Mapping

from tablehand.core.language.values import Who
from tablehand.core.model.effects import Effect
from tablehand.core.model.state import excluding
from tablehand.core.model.steps import Question
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.conditions import distract, expose, shake, tire
from tablehand.games.savage.combat.harming.wounds import mend
from tablehand.games.savage.combat.lasting import LASTS
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.rolls.bennies import gain
from tablehand.games.savage.scenes.common.asking import AskedTable

_RULE = "Creative Combat"
_UPPER_HAND = "Upper Hand"
_ROWS = {2: "relief", 3: "benny", 5: "both", 8: "shaken", 10: "setback", 11: "edge", 12: "turn"}
_TOLD = {
    "relief": "{actor} takes heart from it.",
    "benny": "Fortune smiles on {actor}.",
    "both": "{foe} is thrown right off balance.",
    "shaken": "{foe} is rattled.",
    "setback": "{foe} suffers a setback. The GM says what it is.",
    "edge": "{actor} has the measure of {foe}.",
    "turn": "{actor} takes an extra turn at once.",
}


class Creative(AskedTable, frozen=True):
    kind = "creative"
    count = 2

    foe: Who

    def about(self) -> Hashable:
        return self.foe

    def others(self) -> tuple[str, ...]:
        return (self.foe,)

    def rows(self, play: Play) -> Mapping[int, str]:
        return _ROWS

    def told(self, play: Play, total: int) -> str:
        return _TOLD[self.row(play, total)].format(actor=self.actor, foe=self.foe)

    def take(self, play: Play, row: str) -> None:
        name = self.actor
        tester = play.characters[name]
        # The title names no one, since it outlives a change of name and is seen by everyone.
        held = tester.effects.get(_UPPER_HAND)
        match row:
            case "relief" if tester.wounds or tester.fatigue:
                play.then(Shed(name))
            case "benny":
                gain(play, name, 1, _RULE, _RULE)
            case "both":
                distract(play, self.foe)
                expose(play, self.foe)
            case "edge" if not (held and held.by == self.foe):
                edge = Effect(source=_UPPER_HAND, by=self.foe, uses=1, details={LASTS: "fight"})
                put_effect(play, name, _UPPER_HAND, edge)
            case "turn":
                table = play.table
                play.change(name, actions=())
                play.change_table(
                    limited=excluding(name, table.limited),
                    limited_free=excluding(name, table.limited_free),
                )
            case "relief" | "shaken" | "edge":
                shake(play, self.foe)

    def prompt(self, play: Play) -> str:
        return "The Test is won with a raise: roll for what comes of it."


class Shed(Question[Play], frozen=True):
    kind = "shed"
    rolling = ()

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        burdens = {"wound": character.wounds, "fatigue": character.fatigue}
        return tuple(option for option, count in burdens.items() if count)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "wound":
            mend(play, self.actor, 1)
        else:
            tire(play, self.actor, -1)

    def prompt(self, play: Play) -> str:
        return "Shed a Wound, or a level of Fatigue?"
