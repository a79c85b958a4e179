"""Lines of story, in the GM's own words."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Prose
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.verbs import Verb
from tablehand.core.play import AnyPlay


class _Story(Prose, frozen=True):
    def read(self, text: str, key: str) -> str:
        """There is nothing for `none` to clear, so it is a word like any other."""
        return (super().read(text, key) or text).strip()


class Note(Verb, frozen=True):
    """Write a line of story in the feed, the journal and the recap."""

    verb = "note"
    title = "Write a note"
    words = ("*text",)

    text: Annotated[str, _Story()]
    hidden: Annotated[bool, About("Keep it from the players.")] = False
    scene: Annotated[str, About("The title of a scene that it opens.")] = ""

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: AnyPlay) -> None:
        audience = Audience.GM if self.hidden else Audience.TABLE
        if self.scene:
            play.change_table(scene=self.scene)
            play.record(Fact(f"The scene: {self.scene}.", audience, story="note"))
        play.record(Fact(self.text, audience, story="note"))
