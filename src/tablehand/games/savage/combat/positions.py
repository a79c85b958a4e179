"""Who is next to whom, which is all that Gang Up and Sweep need of a map."""

from tablehand.games.savage.model.character import Character, Play


def join(play: Play, one: str, other: str) -> None:
    _come_next_to(play, one, other)
    _come_next_to(play, other, one)


def _come_next_to(play: Play, name: str, neighbour: str) -> None:
    threatens = play.characters[name].threatens
    if neighbour not in threatens:
        play.change(name, threatens=(*threatens, neighbour))


def part(play: Play, one: str, other: str) -> None:
    for name, neighbour in (one, other), (other, one):
        character = play.characters[name]
        if neighbour in character.threatens:
            play.change(
                name,
                threatens=tuple([n for n in character.threatens if n != neighbour]),
                engaged=tuple([n for n in character.engaged if n != neighbour]),
            )


def engage(play: Play, attacker: Character, targets: tuple[str, ...]) -> Character:
    """Engage these targets, and leave the earlier ones unless they are fighting back."""
    name = attacker.name
    if attacker.engaged == targets:
        return attacker
    for old in attacker.engaged:
        if old not in targets and name not in play.characters[old].engaged:
            part(play, name, old)
    threatens = play.characters[name].threatens
    for target in targets:
        _come_next_to(play, target, name)
        threatens += () if target in threatens else (target,)
    return play.change(name, engaged=targets, threatens=threatens)
