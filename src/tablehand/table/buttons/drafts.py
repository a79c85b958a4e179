"""A line that is being put together, and the fields that its verb lets this viewer fill."""

from typing import Any

from msgspec.structs import replace

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import Line, as_text
from tablehand.core.model.steps import Question
from tablehand.core.model.verbs import option_fields, word_fields
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose, open_to
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import values_for
from tablehand.table.language.permissions import check_verb
from tablehand.table.viewing.views import View


class Draft:
    def __init__(self, view: View, line: Line) -> None:
        self.view = view
        self.line = line
        self.verb = verb_named(view.game, line.verb)
        check_verb(view.viewer, self.verb)
        if not self.verb.rolls:
            raise Refusal("bad_value", f"{self.verb.verb} rolls nothing, so it has no roll card.")
        self.words = word_fields(self.verb)
        self.question = self._question() if self.verb is Choose else None
        self.fields = {field.key: field for field in self._fields() if self._may_give(field)}
        """All but who acts."""

    @property
    def character(self) -> Any:
        """Who acts, if this viewer plays them."""
        character = self.view.play.characters.get(next(iter(self.line.words), ""))
        return character if self.view.viewer.runs(character) else None

    def text(self, field: Field) -> str:
        if field not in self.words:
            return self.line.option(field.key) or ""
        place = self.words.index(field)
        return ",".join(self.line.words[place : None if field is self.words[-1] else place + 1])

    def values(self, field: Field) -> tuple[str, ...]:
        """What the line gives the field, as the table spells it, or else the field's default."""
        text = self.text(field)
        try:
            value = field.read(text, self.view.play) if text else field.default
        except Refusal:
            return (text,)
        if value is None or value == "":
            return ()
        return tuple(map(as_text, value if isinstance(value, tuple) else (value,)))

    def suggestions(self, field: Field) -> list[str]:
        characters = self.view.play.characters
        groups = {one.group for one in characters.values()}
        return [v for v in values_for(self.view.play, field, self.character) if v not in groups]

    def revised(self, key: str, text: str) -> Line:
        """The line with this value, or with none if `text` is empty or is the default."""
        field = self.fields.get(key)
        if field is None:
            raise Refusal("stale", "This roll no longer takes that. Close the card, and try again.")
        if field not in self.words:
            usual = not text or (field.default is not None and text == as_text(field.default))
            return self.line.without(key) if usual else self.line.having({key: text})
        words = [text if word is field else self.text(word) for word in self.words]
        while words and not words[-1]:
            words.pop()
        return replace(self.line, words=tuple(words))

    def _question(self) -> Question:
        play = self.view.play
        for pending, question in open_to(play, None):
            asked = pending.id == self.line.option("id")
            if asked and self.view.viewer.runs(play.characters.get(question.actor)):
                for option in question.options(play):
                    if self.line.words == (question.actor, option):
                        return question
        raise Refusal("stale", "That question has already closed. Look at what is open now.")

    def _fields(self) -> list[Field]:
        if self.question:
            taken = self.question.takes(self.line.words[1])
            return [field for field in fields_of(self.view.game.choice) if field.key in taken]
        secret = [field for field in table_options(self.verb) if field.key == "secret"]
        words = self.words[1:] if self.line.words else self.words
        return [*words, *option_fields(self.verb), *(secret if self.view.viewer.is_gm else ())]

    def _may_give(self, field: Field) -> bool:
        barred = field.about.gm or (field.about.real and not self.view.play.settings.typed_dice)
        return self.view.viewer.is_gm or not barred
