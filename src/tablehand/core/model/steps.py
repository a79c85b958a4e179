"""What happens next, as data: steps, and the questions that hold them up."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from tablehand.core.language.values import Who
from tablehand.core.model.records import Record

if TYPE_CHECKING:
    from tablehand.core.play import AnyPlay


class Step(Record, frozen=True):
    def resolve(self, play: "AnyPlay") -> None:
        """Change the play, and name what follows with `play.then`."""
        raise NotImplementedError


class Forecast(Struct, frozen=True):
    """What the odds of an action count."""

    def outcomes(self, play: "AnyPlay") -> Mapping[str, bool | int | Fraction]:
        """Each outcome's value once the action is over. The odds are their exact means."""
        return {}

    def fixed(self, play: "AnyPlay") -> bool:
        """Whether nothing still to come can change the outcomes."""
        return False

    def reads(self) -> tuple[str, ...]:
        """Everyone whose numbers the odds depend on."""
        raise NotImplementedError

    def shown(self) -> tuple[tuple[str, str], ...]:
        """The outcomes that a button shows, each with a word or two: `("hit", "to hit")`."""
        return ()


class Pause(Step, frozen=True):
    """A step that may hold up those after it, while play goes on elsewhere."""

    def waits(self, play: "AnyPlay") -> bool:
        raise NotImplementedError


class Wait(Pause, frozen=True):
    """Waits for other questions to close, and asks nothing itself."""

    def proceed(self, play: "AnyPlay") -> None:
        raise NotImplementedError

    def resolve(self, play: "AnyPlay") -> None:
        if self.waits(play):
            play.pause(self)
        else:
            self.proceed(play)


class Question(Pause, frozen=True):
    actor: Who

    kind: ClassVar[str]
    rolling: ClassVar[tuple[str, ...]] = ("roll",)
    """The options that make a roll."""

    def options(self, play: "AnyPlay") -> tuple[str, ...]:
        """Those legal now, the default first. None withdraws the question."""
        raise NotImplementedError

    def answer(self, play: "AnyPlay", option: str, choice: Any) -> None:
        """Carry out `option`. `choice` is the game's struct of the keys that `choose` takes."""
        raise NotImplementedError

    def lapse(self, play: "AnyPlay") -> None:
        """What happens instead when it has no options."""

    def takes(self, option: str) -> tuple[str, ...]:
        """The keys of the game's choice that this option accepts."""
        return ("mod",) if option in self.rolling else ()

    def yields(self, play: "AnyPlay") -> bool:
        """Whether it closes on its default when its actor does something else."""
        return False

    def helps(self) -> str | None:
        """Who is to gain from the roll it is about. It closes on its default when they roll."""
        return None

    def automatic(self, play: "AnyPlay") -> bool:
        """Whether an NPC's may be answered on its default without asking the GM."""
        return True

    def urgent(self, play: "AnyPlay") -> bool:
        """False for an offer on a roll that has already succeeded, which needs no alert."""
        return True

    def prompt(self, play: "AnyPlay") -> str:
        """The question in words. A hero's holds no number of an NPC's."""
        raise NotImplementedError

    def label(self, play: "AnyPlay", option: str) -> str:
        return option[:1].upper() + option[1:]

    def keys(self, play: "AnyPlay") -> dict[str, Any]:
        """Further keys of its entry in `pending`."""
        return {}

    def forecast(self, play: "AnyPlay", option: str, choice: Any) -> Forecast | None:
        return None

    def waits(self, play: "AnyPlay") -> bool:
        options = self.options(play)
        return bool(options) and (len(options) > 1 or options[0] in self.rolling)

    def resolve(self, play: "AnyPlay") -> None:
        options = self.options(play)
        if not options:
            self.lapse(play)
        elif len(options) == 1 and options[0] not in self.rolling:
            self.answer(play, options[0], play.game.no_choice)
        elif play.policy:
            self.answer(play, play.policy(play, self, options), play.game.no_choice)
        else:
            play.pause(self)


class Answer(Step, frozen=True):
    """An option chosen, as a step of its own so that the odds can branch within it."""

    question: Question
    option: str
    choice: Any

    def resolve(self, play: "AnyPlay") -> None:
        self.question.answer(play, self.option, self.choice)


class Pending(Record, frozen=True):
    """A pause, with the steps that wait on it."""

    serial: tuple[int, int]
    """The log entry that opened it, and its place among those opened then."""
    step: Pause
    then: tuple[Step, ...] = ()
    secret: bool = False

    @property
    def id(self) -> str:
        return "{}.{}".format(*self.serial)
