"""A verb is a step that a line can spell."""

from functools import cache
from typing import Any, ClassVar, Literal

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.model.steps import Forecast, P, Step


class Verb(Step[P], frozen=True):
    """Its fields are its words and options, and its docstring is its help.

    The table itself reads `force=`, and `dice=`, `secret=` and `cards=` where they apply. A field
    called `fields` takes every option that no other field does.
    """

    verb: ClassVar[str]
    title: ClassVar[str]
    """What a button or menu calls it."""
    words: ClassVar[tuple[str, ...]] = ()
    """The fields given by position. A last one written `*targets` takes all the words left."""
    by: ClassVar[Literal["gm", "actor", "turn", "player", "anyone"]] = "gm"
    """Besides the GM: the player of its first word, or of whoever has the turn; any player."""
    rolls: ClassVar[bool] = False
    deals: ClassVar[bool] = False
    changes_nothing: ClassVar[bool] = False
    awards: ClassVar[bool] = False
    """Whether the recap lists the good news that it tells as an award."""

    @classmethod
    def offered(cls, play: P, character: Any) -> bool:
        """Whether a menu should list it now, for this character or (None) for the table."""
        return True

    def forecast(self, play: P) -> Forecast | None:
        """What `odds` counts. Called before the verb is resolved."""
        return None

    def actors(self, play: P) -> tuple[str, ...]:
        """Whose player may send it, and whose secret it is. They need not be named in the line."""
        return self.subjects()

    def subjects(self) -> tuple[str, ...]:
        """Those named by its first word: who acts, or whose sheet it is."""
        first = getattr(self, self.words[0].lstrip("*")) if self.words else None
        return (first,) if isinstance(first, str) else first if isinstance(first, tuple) else ()


@cache
def word_fields(verb: type[Verb]) -> tuple[Field, ...]:
    by_attribute = {field.attribute: field for field in fields_of(verb)}
    return tuple(by_attribute[word.lstrip("*")] for word in verb.words)


@cache
def option_fields(verb: type[Verb]) -> tuple[Field, ...]:
    words = word_fields(verb)
    return tuple(field for field in fields_of(verb) if field not in words)


def added_options(verb: Verb[Any], base: type[Verb[Any]]) -> dict[str, Any]:
    """The values given for the options that a game's subclass has added to `base`."""
    added = (key for key in verb.__struct_fields__ if key not in base.__struct_fields__)
    return {key: value for key in added if (value := getattr(verb, key)) is not None}
