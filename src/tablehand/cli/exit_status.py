"""How a command ends: its exit status, and never a traceback for a refusal or Ctrl-C."""

import io
import sys
from collections.abc import Callable

from tablehand.cli.output import refuse
from tablehand.core.refusal import Refusal


def run_command(command: Callable[[list[str]], int | None], arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    as_json = "--json" in arguments
    try:
        return int(command(arguments) or 0)
    except Refusal as refusal:
        return refuse(refusal, as_json=as_json)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    except OSError as error:
        return refuse(Refusal("storage", f"{error}. Mend that, and try again."), as_json=as_json)
