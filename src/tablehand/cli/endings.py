"""How a command ends: its exit status, and never a traceback for a refusal or Ctrl-C."""

import io
import sys
from collections.abc import Callable

from tablehand.cli.output import refuse
from tablehand.core.refusal import Refusal


def guarded(command: Callable[[list[str]], int | None], arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(command(arguments) or 0)
    except Refusal as refusal:
        return refuse(refusal, as_json="--json" in arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
