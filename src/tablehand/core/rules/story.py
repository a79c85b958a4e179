"""The verbs that write the story, and those that give a character a face."""

from typing import Annotated, Any, ClassVar

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Prose, Text, Whom
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import Character, omitting
from tablehand.core.model.story import Article, Shelf, key_of, lore_of
from tablehand.core.model.verbs import Verb
from tablehand.core.names import listed, unknown
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

ARTICLE_LIMIT = 2000

# A picture's address is as good as the picture, so only the GM may name one.
_Picture = Annotated[
    str | None, Text(), About("The id of a picture uploaded to this campaign, or none.", gm=True)
]
_Markdown = Annotated[str | None, Prose(), About("In Markdown.")]
_Hidden = Annotated[bool | None, About("Keep it from the players.")]


def articles(play: AnyPlay) -> dict[str, Article]:
    """All of them, hidden or not, by key. The GM's own lore takes the place of a pack's."""
    return lore_of(pack.lore for pack in play.packs) | play.story


def remember_meeting(play: AnyPlay, character: Character) -> None:
    """An NPC whom the players have seen stays among the people met, after leaving the table."""
    if character.npc and not (character.hidden or character.group):
        first = Article(shelf="meeting", title=character.name, night=play.table.night)
        meeting = play.story.get(first.key, first)
        if meeting.key in play.story or len(play.story) < ARTICLE_LIMIT:
            _keep(play, replace(meeting, picture=character.portrait or meeting.picture))


def _keep(play: AnyPlay, article: Article) -> None:
    if article.key not in play.story and len(play.story) >= ARTICLE_LIMIT:
        raise Refusal("too_large", f"A story holds {ARTICLE_LIMIT:,} entries. Remove some first.")
    play.story = play.story | {article.key: article}


def _picture_id(typed: str) -> str:
    return "" if typed.lower() == "none" else typed


class _StoryVerb(Verb, frozen=True):
    @classmethod
    def offered(cls, play: AnyPlay, character: Any) -> bool:
        """They have forms of their own, which can take a picture."""
        return False


class _WriteArticle(_StoryVerb, frozen=True):
    shelf: ClassVar[Shelf]
    learned: ClassVar[str]
    """What the feed says as the players learn of one."""
    words = ("name",)

    name: str
    text: _Markdown = None
    picture: _Picture = None
    hidden: _Hidden = None
    show: Annotated[bool | None, About("Put it on the phones and the display, or away.")] = None
    remove: Annotated[bool, About("Take it out of the story.")] = False

    def starts_hidden(self, play: AnyPlay) -> bool:
        return False

    def resolve(self, play: AnyPlay) -> None:
        known = articles(play)
        old = known.get(key_of(self.shelf, self.name))
        if self.show and self.hidden:
            raise Refusal("bad_value", "What is shown is not hidden. Leave out show= or hidden=.")
        says_nothing = self.text is None and self.picture is None
        if old is None and (self.remove or (says_nothing and self.show is not None)):
            titles = (other.title for other in known.values() if other.shelf == self.shelf)
            raise unknown(self.verb, self.name, titles)
        if old and self.remove:
            self._remove(play, old)
        else:
            self._write(play, old)

    def _remove(self, play: AnyPlay, old: Article) -> None:
        if old.key not in play.story:
            raise Refusal("bad_value", f'"{old.title}" comes with a pack. Hide it instead.')
        play.story = omitting(old.key, play.story)
        play.record(Fact(f'"{old.title}" is taken out of the story.', Audience.GM))

    def _write(self, play: AnyPlay, old: Article | None) -> None:
        new = old or Article(shelf=self.shelf, title=self.name, hidden=self.starts_hidden(play))
        hidden = not self.show and (new.hidden if self.hidden is None else self.hidden)
        learned = not hidden and (old is None or old.hidden)
        new = replace(
            new,
            text=new.text if self.text is None else self.text,
            picture=new.picture if self.picture is None else _picture_id(self.picture),
            hidden=hidden,
            night=play.table.night if learned else new.night,
            showing=not hidden and (new.showing if self.show is None else self.show),
            times_shown=new.times_shown + bool(self.show),
        )
        if not (new.text or new.picture or self.shelf == "person"):
            raise Refusal("bad_value", f'"{new.title}" is empty. Give it some text or a picture.')
        if self.show:
            for other in play.story.values():
                if other.showing:
                    _keep(play, replace(other, showing=False))
        _keep(play, new)
        play.record(self._fact(old, new, learned=learned))

    def _fact(self, old: Article | None, new: Article, *, learned: bool) -> Fact:
        if learned:
            return Fact(self.learned.format(new.title), Audience.TABLE, story="event")
        if self.show:
            return Fact(f'The GM shows "{new.title}".', Audience.TABLE)
        if old and old.showing and not new.showing:
            return Fact(f'"{new.title}" is put away.', Audience.GM)
        state = "saved, and hidden" if new.hidden else "saved"
        return Fact(f'"{new.title}" is {state}.', Audience.GM)


class WriteHandout(_WriteArticle, frozen=True):
    """Write a handout, which is hidden until show=yes puts it on the phones and the display."""

    verb = "handout"
    title = "Handout"
    shelf = "handout"
    learned = 'The GM hands out "{}".'

    def starts_hidden(self, play: AnyPlay) -> bool:
        return True


class WritePerson(_WriteArticle, frozen=True):
    """Write about someone whom the heroes have met, or with hidden=yes are yet to meet."""

    verb = "person"
    title = "Person"
    shelf = "person"
    learned = "The heroes know of {}."

    def resolve(self, play: AnyPlay) -> None:
        if self.remove and (meeting := play.story.get(key_of("meeting", self.name))):
            play.story = omitting(key_of("person", self.name), play.story)
            self._remove(play, meeting)
        else:
            super().resolve(play)

    def starts_hidden(self, play: AnyPlay) -> bool:
        own = key_of("person", self.name)
        hidden = (one for one in play.characters.values() if one.hidden)
        return any(
            own == key_of("person", n) for one in hidden for n in (one.name, one.group or "")
        )


class WriteLore(_WriteArticle, frozen=True):
    """Write a piece of lore, or change or reveal one of a pack's."""

    verb = "lore"
    title = "Lore"
    shelf = "lore"
    learned = 'New lore: "{}".'


class WriteJournal(_StoryVerb, frozen=True):
    """Write a game night's notes, in place of those that it had. `none` clears them."""

    verb = "journal"
    title = "Notes on a night"
    words = ("text",)

    text: Annotated[str, Prose()]
    night: Annotated[int | None, Number(1), About("Which game night, if not tonight.")] = None
    hidden: _Hidden = None

    def resolve(self, play: AnyPlay) -> None:
        night = self.night or play.table.night
        if night > play.table.night:
            message = f"It is game night {play.table.night}. Name that or an earlier one."
            raise Refusal("bad_value", message)
        blank = Article(shelf="journal", title=str(night), night=night)
        old = play.story.get(blank.key, blank)
        hidden = old.hidden if self.hidden is None else self.hidden
        if self.text:
            _keep(play, replace(old, text=self.text, hidden=hidden))
        else:
            play.story = omitting(old.key, play.story)
        done = "saved" if self.text else "cleared"
        play.record(Fact(f"The notes on game night {night} are {done}.", Audience.GM))


class SetPortrait(_StoryVerb, frozen=True):
    """Give a character or a group a portrait, or with remove=yes take it away."""

    verb = "portrait"
    title = "Portrait"
    words = ("names",)
    by = "actor"

    names: Whom
    picture: _Picture = None
    remove: Annotated[bool, About("Go back to the monogram.")] = False

    def resolve(self, play: AnyPlay) -> None:
        if self.remove == (self.picture is not None):
            raise Refusal("syntax", "Give either picture= or remove=yes.")
        picture = _picture_id(self.picture or "")
        for name in self.names:
            play.change(name, portrait=picture)
        what = "A new portrait" if picture else "No portrait"
        play.tell(f"{what} for {listed(self.names)}.", *self.names)
