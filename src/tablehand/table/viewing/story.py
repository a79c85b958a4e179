"""The story and its pictures, as one viewer may see them."""

from msgspec.structs import replace

from tablehand.core.model.story import Article, Shelf
from tablehand.core.rules.story import articles
from tablehand.table.viewing.views import View


def readable(view: View) -> dict[str, Article]:
    """By key. Each NPC met who is not one of a group is among the people, written up or not."""
    everything = articles(view.play).items()
    found = {key: one for key, one in everything if view.viewer.is_gm or not one.hidden}
    present = [
        Article(shelf="person", title=one.name, picture=one.portrait, hidden=one.hidden)
        for one in view.seen()
        if one.npc and not one.group
    ]
    gone = [replace(one, shelf="person") for one in found.values() if one.shelf == "meeting"]
    for met in (*present, *gone):
        person = found.get(met.key, met)
        found[met.key] = replace(person, picture=person.picture or met.picture)
    return found


def on_shelf(view: View, shelf: Shelf) -> list[Article]:
    """By title, but handouts with those yet to be shown first, and then the latest."""
    found = (one for one in readable(view).values() if one.shelf == shelf)
    if shelf == "handout":
        return sorted(found, key=lambda one: (not one.hidden, -one.night, one.key))
    return sorted(found, key=lambda one: one.key)


def may_see_picture(view: View, picture: str) -> bool:
    """A picture is as secret as whatever holds it now. One that nothing holds is the GM's."""
    if view.viewer.is_gm:
        return True
    portraits = (character.portrait for character in view.seen())
    return picture in portraits or any(one.picture == picture for one in readable(view).values())
