"""The command line."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] in (["roll"], ["odds"]) and not {"-h", "--help"} & set(arguments):
        from tablehand.cli.quick import run
    else:
        from tablehand.cli.app import run

    sys.exit(run(arguments))
