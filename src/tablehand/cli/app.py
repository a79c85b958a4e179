"""The commands, and how a refusal ends the program."""

import io
import sys
from importlib.metadata import version

from cyclopts import App

from tablehand.cli.output import refuse
from tablehand.core.refusal import Refusal

app = App(
    name="tablehand",
    help="Bookkeeping for role-playing games at a real table. Alone, it starts the table.",
    version=lambda: version("tablehand"),
    result_action="return_value",
)
_COMMANDS = (
    *("serve", "play", "campaigns", "roll", "odds", "simulate", "pack"),
    *("import_", "character", "roster", "sheet", "export", "restore", "verify"),
)
for _command in _COMMANDS:
    app.command(f"tablehand.cli.{_command}:{_command}", name=_command.rstrip("_"))


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(app(arguments) or 0)
    except Refusal as refusal:
        return refuse(refusal, as_json="--json" in arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
