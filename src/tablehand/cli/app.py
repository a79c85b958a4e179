"""The list of commands, and the parser of their arguments."""

from importlib.metadata import version

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from tablehand.cli.exit_status import run_command
from tablehand.core.refusal import Refusal

app = App(
    name="tablehand",
    help="Bookkeeping for role-playing games at a real table. Alone, it starts the table.",
    version=lambda: version("tablehand"),
    result_action="return_value",
    default_parameter=Parameter(negative=""),
)
# The summaries are here, so that listing the commands does not import them.
_COMMANDS = {
    "serve": "Run the table without opening a browser.",
    "gm_link": "Print the GM link, or replace one that has leaked.",
    "play": "Play a campaign from the terminal.",
    "campaigns": "List, rename, archive or delete campaigns.",
    "roll": "Roll dice.",
    "odds": "The exact odds of a roll.",
    "simulate": "Play a fight many times, to see how dangerous it is.",
    "pack": "Write, check and use packs of house rules.",
    "recap": "A game night, as Markdown.",
    "import_": "Bring in characters from a file.",
    "character": "Save one character as a file.",
    "roster": "Save every character as a spreadsheet.",
    "sheet": "Print sheets, NPC cards or the house rules.",
    "export": "Save a campaign with its whole history.",
    "restore": "Read an export back in.",
    "verify": "Check a database.",
}
for _place, (_command, _help) in enumerate(_COMMANDS.items()):
    _name = _command.rstrip("_").replace("_", "-")
    _function = f"tablehand.cli.commands.{_command}:{_command}"
    app.command(_function, name=_name, help=_help, sort_key=_place)

_HELP = "For how to use it, add --help."
_OPTIONS_ALONE = ("--db", "--host", "--port", "--public-url")


def run(arguments: list[str]) -> int:
    if not arguments or arguments[0].partition("=")[0] in _OPTIONS_ALONE:
        arguments = ["serve", "--open", *arguments]
    elif arguments[0] == "help":
        arguments = [*arguments[1:], "--help"]
    return run_command(_dispatch, arguments)


def _dispatch(arguments: list[str]) -> int | None:
    try:
        status: int | None = app(arguments, print_error=False, exit_on_error=False)
    except UnusedCliTokensError as error:
        unused = " ".join(error.unused_tokens or ())
        advice = "Put the command first, and quotes around a name with a space in it."
        raise Refusal("syntax", f'"{unused}" is not expected there. {advice} {_HELP}') from None
    except CycloptsError as error:
        raise Refusal("syntax", f"{error} {_HELP}") from None
    return status
