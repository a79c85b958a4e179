"""The verbs of Aspects, a draft rule. `rolls.aspects` has what they do to a roll."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Who
from tablehand.core.model.verbs import Verb
from tablehand.core.names import look_up
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import open_aspects
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.acting import Deed
from tablehand.games.savage.rolls.offers import Offer, judge


class MakeAspect(Verb[Play], frozen=True):
    """Make an Aspect, on a character or on the scene; or remove one (a draft rule)."""

    verb = "aspect"
    title = "Aspect"
    words = ("text",)

    text: Annotated[str, Text(open_aspects)]
    on: Annotated[Who | None, About("Whom it is on, if not the scene.")] = None
    uses: Annotated[int, Number(0, 99), About("Free uses.")] = 0
    remove: Annotated[bool, About("Take it out of play.")] = False

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return aspects.in_use(play)

    def resolve(self, play: Play) -> None:
        aspects.require_aspects(play)
        if self.remove:
            aspects.remove(play, look_up("Aspect", self.text, play.table.aspects))
        else:
            aspects.place(play, self.text, self.on, self.uses)


class Hinder(Deed, frozen=True):
    """Use an Aspect to take 2 from someone's roll while it is still open (a draft rule)."""

    verb = "hinder"
    title = "Hinder with an Aspect"
    words = ("actor", "roller")

    roller: Who
    aspect: Annotated[str | None, Text(open_aspects), About("Which, if not the oldest.")] = None

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return character.hero and aspects.in_use(play) and bool(open_aspects(play))

    def resolve(self, play: Play) -> None:
        aspects.require_aspects(play)
        for pending, question in play.questions(self.roller):
            if (
                isinstance(question, Offer)
                and question.roll
                and not (pending.secret or question.roll.crit)
            ):
                roll = aspects.use(
                    play,
                    name=self.actor,
                    typed=self.aspect,
                    roll=question.roll,
                    amount=-aspects.ASPECT_BONUS,
                )
                play.withdraw(pending)
                judge(play, roll)
                play.then(*pending.then)
                return
        raise Refusal("no_question", f"{self.roller} has no roll open to hinder. Wait for one.")
