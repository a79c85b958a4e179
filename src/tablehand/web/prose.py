"""Markdown as HTML. HTML in it stays text, and it can make a page fetch nothing."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6"}
"""The page has headings of its own above it."""


@lru_cache(512)
def as_html(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.tag = _HEADINGS.get(token.tag, token.tag)
        token.attrs.pop("style", None)  # A column's alignment: the pages allow no inline style.
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
