"""The commands."""

from importlib.metadata import version

from cyclopts import App

from tablehand.cli.endings import guarded

app = App(
    name="tablehand",
    help="Bookkeeping for role-playing games at a real table. Alone, it starts the table.",
    version=lambda: version("tablehand"),
    result_action="return_value",
)
_COMMANDS = (
    *("serve", "play", "campaigns", "roll", "odds", "simulate", "pack", "recap"),
    *("import_", "character", "roster", "sheet", "export", "restore", "verify"),
)
for _command in _COMMANDS:
    app.command(f"tablehand.cli.{_command}:{_command}", name=_command.rstrip("_"))


def run(arguments: list[str]) -> int:
    if not arguments or arguments[0].partition("=")[0] in ("--db", "--host", "--port"):
        arguments = ["serve", "--open", *arguments]
    return guarded(app, arguments)
