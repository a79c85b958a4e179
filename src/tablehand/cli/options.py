"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Db = Annotated[
    str | None,
    Parameter(help="A SQLite file or a postgresql:// URL. Default: a file in your data folder."),
]
Out = Annotated[Path | None, Parameter(help="The file to write. Default: standard output.")]
FileOrInput = Annotated[str, Parameter(allow_leading_hyphen=True)]
Repeated = Annotated[tuple[str, ...], Parameter(show_default=False)]
Json = Annotated[bool, Parameter(name="--json", help="Print JSON, for programs.")]
