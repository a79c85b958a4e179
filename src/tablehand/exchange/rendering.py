"""One document, drawn two ways: as a page for the browser to print, and as PDF."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, json, to_builtins

from tablehand.core.layouts.paper import Ink, Sheet
from tablehand.core.refusal import Refusal, how_to_install

if TYPE_CHECKING:
    from jinja2 import Template

Kind = Literal["sheets", "cards", "handout"]
Paper = Literal["a4", "letter"]

_FOLDER = files(__package__) / "paper"
STYLESHEET = _FOLDER / "print.css"
"""The page links to it as /static/print.css."""

# Each die's outline, in hundredths of its box.
_OUTLINES = {
    "4": ((50, 2), (99, 90), (1, 90)),
    "6": ((10, 10), (90, 10), (90, 90), (10, 90)),
    "8": ((50, 1), (99, 50), (50, 99), (1, 50)),
    "10": ((50, 2), (97, 42), (97, 62), (50, 98), (3, 62), (3, 42)),
    "12": ((50, 3), (98, 38), (80, 95), (20, 95), (2, 38)),
}


class Document(Struct, frozen=True):
    kind: Kind
    title: str
    game: str
    campaign: str
    credit: str
    ink: Ink
    sheets: tuple[Sheet, ...]
    portraits: dict[str, bytes] = {}
    """A JPEG, by the name on its sheet."""


def as_html(document: Document, paper: Paper = "a4", *, self_contained: bool = False) -> str:
    """A whole page, with no script. Unless it is `self_contained`, it links to its style."""
    style = STYLESHEET.read_text(encoding="utf-8") if self_contained else ""
    data = to_builtins(document)
    return _page().render(document=data, paper=paper, outlines=_OUTLINES, style=style)


@cache
def _page() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string((_FOLDER / "page.html").read_text(encoding="utf-8"))


def as_pdf(document: Document, paper: Paper = "a4") -> bytes:
    try:
        import typst
    except ImportError:
        raise Refusal(
            "bad_value",
            f"PDF needs an extra. {how_to_install('pdf')} Or print from the browser.",
        ) from None
    # The template is fixed and reads this as data, so no one's text is ever markup.
    data = json.encode({"document": document, "paper": paper, "outlines": _OUTLINES}).decode()
    pdf: bytes = typst.compile((_FOLDER / "page.typ").read_bytes(), sys_inputs={"data": data})
    return pdf
