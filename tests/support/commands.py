"""The command line, run in this process: starting another takes longer than most commands."""

import io
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from tablehand.cli import main


def tablehand(*arguments, stdin=b""):
    """Gives what `subprocess.run` would, with the output as bytes."""
    command = ["tablehand", *map(str, arguments)]
    typed, out, err = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (stdin, b"", b""))
    with (
        patch.multiple("sys", argv=command, stdin=typed),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return CompletedProcess(
        command, ended.value.code, out.detach().getvalue(), err.detach().getvalue()
    )
