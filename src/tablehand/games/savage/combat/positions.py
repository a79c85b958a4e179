"""Who is next to whom, which is all that Gang Up and Sweep need of a map."""

from tablehand.games.savage.model.character import Character, Play


def join(play: Play, one: str, other: str) -> None:
    for name, neighbour in (one, other), (other, one):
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
    for target in targets:
        join(play, name, target)
    return play.change(name, engaged=targets)
