"""The scenes as replies and pages show them, with nothing in them that the viewer may not know."""

from typing import Any

from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import (
    Chase,
    DramaticTask,
    MassBattle,
    QuickEncounter,
    SocialConflict,
)
from tablehand.games.savage.scenes.battles import known_as
from tablehand.games.savage.scenes.chases.track import has_escaped


def show_scenes(play: Play) -> dict[str, dict[str, Any] | None]:
    table = play.table
    return {
        DramaticTask.key: _task(table.task) if table.task else None,
        SocialConflict.key: _social(play, table.social) if table.social else None,
        QuickEncounter.key: _quick(play, table.quick) if table.quick else None,
        Chase.key: _chase(play, table.chase) if table.chase else None,
        MassBattle.key: _battle(play, table.battle) if table.battle else None,
    }


def _keys(scene: object, *keys: str) -> dict[str, Any]:
    return {key: getattr(scene, key) for key in keys}


def _task(task: DramaticTask) -> dict[str, Any]:
    return _keys(task, "title", "tokens", "goal", "rounds_left", "result")


def _social(play: Play, social: SocialConflict) -> dict[str, Any]:
    seen = social.vs in play.characters and play.sees(social.vs)
    shown = _keys(social, "title", "tokens", "rounds_left", "result")
    return shown | {"vs": social.vs if seen else None}


def _quick(play: Play, quick: QuickEncounter) -> dict[str, Any]:
    waiting = list(filter(play.sees, quick.waiting))
    return _keys(quick, "title", "tokens", "goal", "danger", "result") | {"waiting": waiting}


def _chase(play: Play, chase: Chase) -> dict[str, Any]:
    fled = list(filter(play.sees, chase.fled))
    return _keys(chase, "track", "first", "increment") | {
        "at": {name: place for name, place in chase.at.items() if play.sees(name)},
        "fled": fled,
        "moved": list(filter(play.sees, chase.moved)),
        "evading": {name: mod for name, mod in chase.evading.items() if play.sees(name)},
        "result": chase.result if any(has_escaped(play, chase, name) for name in fled) else None,
    }


def _battle(play: Play, battle: MassBattle) -> dict[str, Any]:
    names = {
        name: name if play.sees(name) else known_as(play, battle, name)
        for name in (battle.ours, battle.theirs)
    }
    by_commander = {
        key: {known: getattr(battle.armies[name], key) for name, known in names.items()}
        for key in ("tokens", "mustered", "bonus")
    }
    return by_commander | {
        "ours": names[battle.ours],
        "theirs": names[battle.theirs],
        "round": battle.round,
        "result": names[battle.winner] if battle.winner else battle.result,
    }
