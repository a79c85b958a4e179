"""A scene's life: it is opened, changed as rolls land, and decided."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.model.steps import Pending, Question
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import SCENES, MassBattle, Scene
from tablehand.games.savage.rolls.bennies import heroes

_Scene = TypeVar("_Scene", bound=Scene)


def on_show(play: Play) -> list[Scene]:
    return [scene for kind in SCENES if (scene := getattr(play.table, kind.key))]


def undecided(play: Play, kind: type[_Scene], number: int | None = None) -> _Scene | None:
    """The scene of this kind that is under way. With `number`, only if it is that very one."""
    scene: _Scene | None = getattr(play.table, kind.key)
    return scene if scene and scene.result is None and number in (None, scene.number) else None


def closed_by_end(play: Play) -> list[Scene]:
    spared = undecided(play, MassBattle) if play.table.round else None
    return [scene for scene in on_show(play) if scene is not spared]


def under_way(play: Play, kind: type[_Scene]) -> _Scene:
    scene = undecided(play, kind)
    if scene is None:
        raise Refusal("bad_value", f"No {kind.name} is under way. The GM starts one: {kind.key}.")
    return scene


def open_scene(play: Play, kind: type[_Scene], **fields: Any) -> _Scene:
    if undecided(play, kind):
        raise Refusal("bad_value", f"A {kind.name} is under way. Finish it, or close it with end.")
    scene = kind(number=play.table.scenes_begun + 1, **fields)
    play.change_table(scenes_begun=scene.number, **{kind.key: scene})
    play.announce(scene.heading, story="opening")
    return scene


def update(play: Play, scene: _Scene, **fields: Any) -> _Scene:
    changed = replace(scene, **fields)
    play.change_table(**{scene.key: changed})
    return changed


def decide(play: Play, scene: Scene, result: str, ending: str) -> None:
    """`ending` completes a sentence about the scene, and names no one hidden: `is won`."""
    update(play, scene, result=result)
    _announce_end(play, scene, ending)


def close(play: Play, scene: Scene) -> None:
    play.change_table(**{scene.key: None})
    if scene.result is None:
        _announce_end(play, scene, "ends undecided")


def _announce_end(play: Play, scene: Scene, ending: str) -> None:
    title = f" “{scene.title}”" if scene.title else ""
    play.announce(f"The {scene.name}{title} {ending}.", story="closing")


def taking_part(play: Play, names: Iterable[str]) -> tuple[str, ...]:
    """Those named, once each; with no names, every hero who is here."""
    chosen = tuple(dict.fromkeys(names)) or tuple(hero.name for hero in heroes(play))
    if not chosen:
        raise Refusal("bad_value", "No hero is here. Name who takes part.")
    for name in chosen:
        if play.characters[name].vehicle:
            raise Refusal("bad_value", f"{name} is a vehicle. Name those aboard instead.")
    return chosen


def in_view(play: Play, names: Iterable[str]) -> list[str]:
    """Those whom the feed can name. If all are hidden it names them all, to the GM alone."""
    every = list(names)
    return [name for name in every if not play.characters[name].hidden] or every


def wait_for(play: Play, *kinds: type, actor: str | None = None) -> None:
    """Refuse while a question is open that holds, or holds up, a step of any of these kinds."""
    asked: list[tuple[Pending, Question]] = play.questions(actor)
    for pending, question in asked:
        if _holds(pending, kinds):
            raise play.held_up_by(pending, question)


def _holds(value: object, kinds: tuple[type, ...]) -> bool:
    if isinstance(value, Struct):
        parts = (getattr(value, field) for field in value.__struct_fields__)
        return isinstance(value, kinds) or any(_holds(part, kinds) for part in parts)
    return isinstance(value, tuple) and any(_holds(part, kinds) for part in value)
