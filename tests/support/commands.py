"""The command line, run in this process: starting another takes longer than most commands."""

from io import BytesIO, TextIOWrapper
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

import pytest

from tablehand.cli import main


def tablehand(*arguments, stdin=b""):
    """Gives what `subprocess.run` would, with the output as bytes."""
    command = ["tablehand", *map(str, arguments)]
    with (
        TemporaryFile("w+") as out,
        TemporaryFile("w+") as err,
        patch.multiple(
            "sys", argv=command, stdin=TextIOWrapper(BytesIO(stdin)), stdout=out, stderr=err
        ),
    ):
        with pytest.raises(SystemExit) as ended:
            main()
        out.seek(0)
        err.seek(0)
        return CompletedProcess(command, ended.value.code, out.buffer.read(), err.buffer.read())
