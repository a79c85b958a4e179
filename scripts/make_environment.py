"""Make the virtual environment, or say what this Python lacks."""

import importlib.util
import sys
import venv


def main(folder: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  # This runs before anything has checked.
        sys.exit("tablehand needs Python 3.11 or later. Name one with: make run PYTHON=python3.12")
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit("This Python cannot make environments. On Debian: apt-get install python3-venv")
    venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")


if __name__ == "__main__":
    main(sys.argv[1])
