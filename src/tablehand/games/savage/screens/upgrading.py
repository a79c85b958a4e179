"""What a campaign that began under the first release's automation gains from the full one."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Passage, Upgrade
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import FULL_AUTOMATION, Content
from tablehand.games.savage.screens.sheets.wording import entry_words


def upgrade(play: Play) -> Upgrade | None:
    if play.rules.automation == FULL_AUTOMATION:
        return None
    full = Content(play.packs)
    gains = {
        one.group or one.name: tuple(_gains(play, one, full)) for one in play.characters.values()
    }
    return Upgrade(
        title="Full automation",
        text="This campaign applies only a few Edges and powers by itself. The table can now "
        "apply all of the core rules. If you change, stop adding these by hand.",
        line=line("rule", automation=FULL_AUTOMATION),
        gains=tuple(Passage(name, lines) for name, lines in gains.items() if lines),
    )


def _gains(play: Play, character: Character, full: Content) -> Iterator[str]:
    """Each thing on the sheet that would act otherwise than it does now."""
    sheet = character.edges, character.hindrances, character.ancestry
    now = {entry.name: entry.source().clauses for entry in play.content.entries(*sheet)}
    for entry in full.entries(*sheet):
        if set(entry.source().clauses) != set(now.get(entry.name, ())):
            partly = " (part of it counts already)" if now.get(entry.name) else ""
            yield f"{entry.label}{partly}: {entry_words(play, entry)}"
