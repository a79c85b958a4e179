"""The scenes that are not fights, as every screen draws them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Panel, Piece, Space, Track
from tablehand.core.names import counted, listed, signed
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.riding import mount_of
from tablehand.games.savage.model.scenes import (
    Chase,
    DramaticTask,
    MassBattle,
    QuickEncounter,
    SocialConflict,
)
from tablehand.games.savage.scenes.common.staging import closed_by_end, on_show
from tablehand.games.savage.scenes.hooks.showing import show_scenes
from tablehand.games.savage.scenes.social import CONCESSIONS, LEAST_TOKENS, concession
from tablehand.games.savage.scenes.tasks import has_club

_Shown = dict[str, Any]
"""A scene as `show_scenes` gives it, which holds nothing hidden from the viewer."""


def panels(play: Play) -> Iterator[Panel]:
    for key, scene in show_scenes(play).items():
        if scene:
            yield replace(_DRAWN_BY[key](play, scene), cut_short=_cut_short(play, key))


def _cut_short(play: Play, key: str) -> str:
    scene = getattr(play.table, key)
    closed = play.table.round and key != play.table.rounds_for and scene in closed_by_end(play)
    return scene.name if closed and scene.result is None else ""


def _closing(play: Play) -> tuple[Button, ...]:
    """In rounds, the GM's screen has its own button for this."""
    if play.table.round:
        return ()
    return (Button("Close all" if on_show(play)[1:] else "Close", line("end")),)


def _verdict(result: str) -> Badge:
    return Badge("Won", "good") if result == "won" else Badge("Lost", "bad")


def _stage(name: str, scene: _Shown) -> str:
    return name if scene["result"] else f"{name} · {counted(scene['rounds_left'], 'round')} left"


def _task(play: Play, task: _Shown) -> Panel:
    heroes = (name for name in play.table.order if play.characters[name].hero and play.sees(name))
    clubs = [Badge(f"{name} has a Club") for name in heroes if has_club(play, name)]
    return Panel(
        task["title"],
        _stage(DramaticTask.name, task),
        tracks=(Track(task["tokens"], task["goal"]),),
        badges=(_verdict(task["result"]),) if task["result"] else tuple(clubs),
        gm_buttons=_closing(play),
    )


def _social(play: Play, social: _Shown) -> Panel:
    tokens = social["tokens"]
    further = [least for least in LEAST_TOKENS.values() if least > tokens]
    if further and not social["result"]:
        goal = min(further)
        prize = CONCESSIONS[concession(goal)]
        verdict = Badge(f"With {counted(goal, 'token')} it {prize}", "plain")
    else:
        verdict = Badge(f"It {CONCESSIONS[concession(tokens)]}", "good" if tokens else "bad")
    name = SocialConflict.name + (f" with {social['vs']}" if social["vs"] else "")
    return Panel(
        social["title"],
        _stage(name, social),
        icon="message-square",
        tracks=(Track(tokens, max(LEAST_TOKENS.values())),),
        badges=(verdict,),
        gm_buttons=_closing(play),
    )


def _quick(play: Play, quick: _Shown) -> Panel:
    waiting = tuple(Badge(f"{name} to roll", "plain") for name in quick["waiting"])
    return Panel(
        quick["title"],
        QuickEncounter.name + (" · dangerous" if quick["danger"] else ""),
        icon="zap",
        tracks=(Track(quick["tokens"], quick["goal"]),),
        badges=(_verdict(quick["result"]),) if quick["result"] else waiting,
        gm_buttons=_closing(play),
    )


def _pieces(play: Play, names: Iterable[str]) -> tuple[Piece, ...]:
    """One for each character or group that is still up."""
    standing = [play.characters[name] for name in names if not play.characters[name].incapacitated]
    sizes = Counter(one.group or one.name for one in standing)
    leaders = {one.group or one.name: one.name for one in reversed(standing)}
    pieces = []
    for party, size in sizes.items():
        name = leaders[party]
        mount = mount_of(play, name)
        label = f"{party} ×{size}" if size > 1 else name
        ridden = f" on {mount.name}" if mount and play.sees(mount.name) else ""
        pieces.append(Piece(name, label + ridden))
    return tuple(pieces)


def _chase(play: Play, chase: _Shown) -> Panel:
    standing_at = defaultdict(list)
    for name, place in chase["at"].items():
        standing_at[place].append(name)
    spaces = tuple(
        Space(place, card, _pieces(play, standing_at[place]))
        for place, card in enumerate(chase["track"], chase["first"])
    )
    badges = [
        Badge(f"{piece.label} evading {signed(chase['evading'][piece.name])}", "plain")
        for piece in _pieces(play, chase["evading"])
    ]
    if fled := listed([piece.label for piece in _pieces(play, chase["fled"])]):
        badges.append(Badge(f"Got away: {fled}", "good"))
    stage = "It ends in an escape" if chase["result"] else f"Range {chase['increment']} a card"
    return Panel(Chase.name, stage, icon="footprints", spaces=spaces, badges=tuple(badges))


def _battle(play: Play, battle: _Shown) -> Panel:
    ours = battle["ours"]
    result = battle["result"]
    armies = tuple(
        Track(tokens, battle["mustered"][name], name, "good" if name == ours else "bad")
        for name, tokens in battle["tokens"].items()
    )
    if result in battle["tokens"]:
        badges = [Badge(f"{result} wins", "good" if result == ours else "bad")]
    elif result:
        badges = [Badge("A draw", "plain")]
    else:
        bonuses = ((name, bonus) for name, bonus in battle["bonus"].items() if bonus)
        badges = [Badge(f"{name} {signed(n)} in the next clash", "plain") for name, n in bonuses]
    clash = () if result else (Button("Clash", line("clash")),)
    return Panel(
        MassBattle.name,
        "" if result else f"Round {battle['round']}",
        icon="swords",
        tracks=armies,
        badges=tuple(badges),
        gm_buttons=(*clash, *_closing(play)),
    )


_DRAWN_BY = {
    DramaticTask.key: _task,
    SocialConflict.key: _social,
    QuickEncounter.key: _quick,
    Chase.key: _chase,
    MassBattle.key: _battle,
}
