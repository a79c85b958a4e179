"""What happens next, as data: steps, and the questions that hold them up."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, ClassVar, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from tablehand.core.language.values import Who
from tablehand.core.model.records import Record


class Runner(Protocol):
    """What a step needs of the play that runs it, whatever the game."""

    def pause(self, step: "Pause") -> None: ...

    def put(self, question: "Question") -> None: ...


P = TypeVar("P", bound=Runner, contravariant=True, default=Any)
"""A game's own `Play`. Steps are generic in it, since it runs them and they change it."""


class Step(Record, Generic[P], frozen=True):
    def resolve(self, play: P) -> None:
        """Change the play, and name what follows with `play.then`."""
        raise NotImplementedError


class Forecast(Struct, Generic[P], frozen=True):
    """What the odds of an action count."""

    def outcomes(self, play: P) -> Mapping[str, bool | int | Fraction]:
        """Each outcome's value once the action is over. The odds are their exact means."""
        return {}

    def fixed(self, play: P) -> bool:
        """Whether nothing still to come can change the outcomes."""
        return False

    def reads(self) -> tuple[str, ...]:
        """Everyone whose numbers the odds depend on."""
        raise NotImplementedError

    def shown(self) -> tuple[tuple[str, str], ...]:
        """The outcomes that a button shows, each with a word or two: `("hit", "to hit")`."""
        return ()

    def veiled(self) -> "Forecast[P]":
        """What is counted for someone who may not know the numbers of all that it `reads`."""
        return self


class Pause(Step[P], frozen=True):
    """A step that may hold up those after it, while play goes on elsewhere."""

    def waits(self, play: P) -> bool:
        raise NotImplementedError


class Wait(Pause[P], frozen=True):
    """Waits for other questions to close, and asks nothing itself."""

    def proceed(self, play: P) -> None:
        raise NotImplementedError

    def resolve(self, play: P) -> None:
        if self.waits(play):
            play.pause(self)
        else:
            self.proceed(play)


class Question(Pause[P], frozen=True):
    actor: Who

    kind: ClassVar[str]
    rolling: ClassVar[tuple[str, ...]] = ("roll",)
    """The options that make a roll."""

    def options(self, play: P) -> tuple[str, ...]:
        """Those legal now, the default first. None withdraws the question."""
        raise NotImplementedError

    def answer(self, play: P, option: str, choice: Any) -> None:
        """Carry out `option`. `choice` is the game's struct of the keys that `choose` takes."""
        raise NotImplementedError

    def lapse(self, play: P) -> None:
        """What happens instead when it has no options."""

    def takes(self, option: str) -> tuple[str, ...]:
        """The keys of the game's choice that this option accepts."""
        return ("mod",) if option in self.rolling else ()

    def yields(self, play: P) -> bool:
        """Whether it closes on its default when its actor does something else."""
        return False

    def helps(self, name: str) -> bool:
        """Whether they gain from the roll it is about. It closes on its default when they roll."""
        return False

    def about(self) -> Hashable:
        """What tells it from others of its kind that one action puts to one character."""
        return None

    def automatic(self, play: P) -> bool:
        """Whether an NPC's may be answered on its default without asking the GM."""
        return True

    def urgent(self, play: P) -> bool:
        """False for an offer on a roll that has already succeeded, which needs no alert."""
        return True

    def prompt(self, play: P) -> str:
        """The question in words. A hero's holds no number of an NPC's."""
        raise NotImplementedError

    def preamble(self, play: P) -> str:
        """What has just happened, which a page leaves out if it is showing that already."""
        return ""

    def wording(self, play: P) -> str:
        """The preamble and the prompt."""
        return f"{self.preamble(play)} {self.prompt(play)}".lstrip()

    def label(self, play: P, option: str) -> str:
        return option[:1].upper() + option[1:]

    def keys(self, play: P) -> dict[str, Any]:
        """Further keys of its entry in `pending`."""
        return {}

    def forecast(self, play: P, option: str, choice: Any) -> Forecast | None:
        return None

    def waits(self, play: P) -> bool:
        options = self.options(play)
        return bool(options) and (len(options) > 1 or options[0] in self.rolling)

    def resolve(self, play: P) -> None:
        play.put(self)


class Answer(Step, frozen=True):
    """An option chosen, as a step of its own so that the odds can branch within it."""

    question: Question
    option: str
    choice: Any

    def resolve(self, play: Any) -> None:
        self.question.answer(play, self.option, self.choice)


class Pending(Record, frozen=True):
    """A pause, with the steps that wait on it."""

    serial: tuple[int, int]
    """The log entry that opened it, and its place among those opened then."""
    step: Pause
    then: tuple[Step, ...] = ()
    secret: bool = False
    origin: int = 0
    """The log entry whose action led to it, through any number of answers. 0 if not known."""
    real: bool = False
    """Whether the roll that opened it was made with typed dice."""

    @property
    def first_cause(self) -> int:
        """`origin`, or if that is not known the entry that opened it."""
        return self.origin or self.serial[0]

    @property
    def id(self) -> str:
        return "{}.{}".format(*self.serial)
