"""Making a new campaign."""

import time
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import Struct, toml
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.facts import Audience, Fact
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.table.history.acts import ActBuilder
from tablehand.table.history.changes import difference
from tablehand.table.history.log import Entry, Standing, encode_entry
from tablehand.table.language.lines import is_blank, read_line
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.prep.encounters import Encounter, Foe, Prep
from tablehand.table.viewing.viewers import THE_GM


def create_campaign(
    store: Store, name: str, game_name: str, lines: Iterable[Line] = (), scene: str = ""
) -> CampaignRecord:
    """`lines` add its packs and first characters. They are one entry, which cannot be undone."""
    game = load_game(game_name)
    now = time.time()
    builder = ActBuilder(game, game.empty(), 1)
    for one in lines:
        builder.move(one, THE_GM, Chance())
    act, state = builder.finish(THE_GM.seat, now)
    opening = Fact(scene or f"A campaign of {game.title} begins.", Audience.TABLE)
    # The whole state is logged, so that no later change of a default can alter this campaign.
    changes = difference(None, state)
    acts = (replace(act, facts=(opening,)),)
    entry = Entry(
        seq=1,
        time=now,
        author=THE_GM.seat,
        kind="create",
        changes=changes,
        standing=Standing((1, 0)),
        acts=acts,
    )
    return store.create(name, game.name, [encode_entry(entry)])


def create_sample(store: Store, game: AnyGame) -> CampaignRecord:
    """The game's ready-to-play campaign. In its file, the opening comment is the scene."""
    texts = (game.folder / "sample.txt").read_text(encoding="utf-8").splitlines()
    scene = " ".join(text.lstrip("# ") for text in texts[: texts.index("")])
    lines = [built_in_line(pack) for pack in game.sample_packs]
    lines += [read_line(text) for text in texts if not is_blank(text)]
    names = (game.sample_name + (f" {n}" if n > 1 else "") for n in count(1))
    name = next(name for name in names if not store.find(name))
    record = create_campaign(store, name, game_name=game.name, lines=lines, scene=scene)
    prep = Prep(store, game, record.id)
    for encounter in _adventure(game):
        prep.keep(encounter)
    return record


class _Scene(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    story: str
    """Told to the table as it opens."""
    notes: str
    opening: tuple[str, ...]
    foes: tuple[Foe, ...] = ()


def _adventure(game: AnyGame) -> Iterator[Encounter]:
    text = (game.folder / "adventure.toml").read_bytes()
    for place, scene in enumerate(toml.decode(text, type=dict[str, list[_Scene]])["scenes"], 1):
        opening = (line("note", scene.story, scene=scene.name), *map(read_line, scene.opening))
        yield Encounter(scene.name, scene.foes, scene.notes, opening, place)
