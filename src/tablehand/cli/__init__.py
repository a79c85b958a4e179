"""The command line. One file a command, each imported only when it is run."""

import sys


def main() -> None:
    from tablehand.cli.app import run

    sys.exit(run(sys.argv[1:]))
