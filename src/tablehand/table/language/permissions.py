"""Who may send which command."""

from tablehand.core.language.line import Line
from tablehand.core.model.verbs import Verb
from tablehand.core.names import fold
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import Add, Set
from tablehand.table.language.commands import (
    Command,
    keys_in_dice,
    options_given,
    read_command,
    table_options,
    verb_named,
)
from tablehand.table.viewing.viewers import Viewer


def may_use(viewer: Viewer, verb: type[Verb]) -> bool:
    if viewer.role == "player":
        return verb.by != "gm"
    return viewer.is_gm or verb.by == "anyone"


def check_verb(viewer: Viewer, verb: type[Verb]) -> None:
    """Refuse a forbidden verb before its line is read, so that the refusal reveals nothing."""
    if not may_use(viewer, verb):
        raise Refusal("forbidden", f"Only the GM can use {verb.verb}. Ask them.")


def check_command(play: AnyPlay, viewer: Viewer, line: Line, command: Command) -> None:
    if viewer.is_gm:
        return
    verb = command.verb
    fields = [*options_given(type(verb), line.options), *table_options(type(verb))]
    if isinstance(verb, Add | Set):
        fields += play.game.fields(play, None)
    for field in fields:
        if field.about.gm and line.option(fold(field.key)) is not None:
            raise Refusal("forbidden", f"Only the GM can set {field.key}. Ask them.")
    if not play.settings.typed_dice and keys_in_dice(play.game, line):
        raise Refusal("forbidden", "The table rolls the players' dice here. Leave yours out.")
    if verb.by == "turn" and not viewer.runs(play.characters.get(play.table.turn)):
        raise Refusal("forbidden", "It is not your turn to end. Wait for it, or ask the GM.")
    if verb.by == "turn" and (command.dice is not None or command.cards):
        raise Refusal("forbidden", "Only the GM can key in everyone's initiative. Ask them.")
    if isinstance(verb, Add):
        own_sheet = verb.like is None or viewer.runs(play.characters[verb.like])
        allowed = verb.name in viewer.characters and own_sheet
    else:
        actors = (one for name in verb.actors(play) for one in play.members(name) or (name,))
        runs = [viewer.runs(play.characters.get(name)) for name in actors]
        allowed = verb.by != "actor" or (bool(runs) and all(runs))
    if not allowed:
        raise Refusal("forbidden", "You can do that only for your own characters. Ask the GM.")


def permitted(play: AnyPlay, typed: Line, viewer: Viewer) -> Command:
    """Read a line, check that `viewer` may run it, and set the play up to run it for them."""
    check_verb(viewer, verb_named(play.game, typed.verb))
    play.clearance = viewer.clearance(play.settings)
    command = read_command(play, typed)
    check_command(play, viewer, typed, command)
    play.forced = command.force
    play.secret = (command.verb.actors(play) or ("table",))[0] if command.secret else None
    return command
