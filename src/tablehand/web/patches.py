"""Sending a page as what is new in it. `static/live.js` puts it together again."""

_SEAM = ' id="'

Patch = list[str | list[int]]
"""The page's pieces in order: each is new text, or the start and end of a run in the last page."""


class Patcher:
    """One socket's. A page is cut into pieces at each element that has an id."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def patch(self, page: str) -> Patch | None:
        """None if the page is as it last was."""
        earlier, pieces = self._pieces, page.split(_SEAM)
        if pieces == earlier:
            return None
        self._pieces = pieces
        places = dict(zip(earlier, range(len(earlier)), strict=True))
        patch: Patch = []
        run = [0, -1]
        for piece in pieces:
            place = places.get(piece)
            if place == run[1]:
                run[1] += 1
            else:
                run = [0, -1] if place is None else [place, place + 1]
                patch.append(piece if place is None else run)
        return patch
