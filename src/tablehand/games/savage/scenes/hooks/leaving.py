"""What becomes of the scenes when a character is taken off the table."""

from msgspec.structs import replace

from tablehand.core.model.state import excluding, omitting
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.scenes import QuickEncounter, SocialConflict
from tablehand.games.savage.scenes.common.staging import close, undecided, update
from tablehand.games.savage.scenes.quick import count_in


def leave_scenes(play: Play, name: str) -> None:
    if (social := undecided(play, SocialConflict)) and social.vs == name:
        close(play, social)
    if (battle := play.table.battle) and name in battle.armies:
        close(play, battle)
    if (quick := undecided(play, QuickEncounter)) and name in quick.waiting:
        if quick.goal == 1:
            close(play, quick)
        else:
            count_in(play, replace(quick, goal=quick.goal - 1), name, 0)
    if chase := play.table.chase:
        update(
            play,
            chase,
            at=omitting(name, chase.at),
            fled=excluding(name, chase.fled),
            moved=excluding(name, chase.moved),
            complicated=excluding(name, chase.complicated),
            evading=omitting(name, chase.evading),
        )
