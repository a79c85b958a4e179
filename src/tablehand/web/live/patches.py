"""Sending a page as what is new in it. `static/live.js` puts it together again."""

_SEAM = ' id="'

Patch = list[str | list[int]]
"""The page's pieces in order: each is new text, or the start and end of a run in the last page."""


class Patcher:
    """One socket's. A page is cut into pieces at each element that has an id."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def page(self) -> str:
        """As it was last sent."""
        return _SEAM.join(self._pieces)

    def patch(self, page: str) -> Patch | None:
        """None if the page is as it last was."""
        earlier = self._pieces
        pieces = page.split(_SEAM)
        if pieces == earlier:
            return None
        places = {piece: place for place, piece in enumerate(earlier)}
        patch: Patch = []
        run = None
        end = len(earlier)
        for at, piece in enumerate(pieces):
            # Comparing is far quicker than hashing, and the piece that is kept is hashed already.
            if run and run[1] < end and earlier[run[1]] == piece:
                pieces[at] = earlier[run[1]]
                run[1] += 1
            else:
                run = [places[piece], places[piece] + 1] if piece in places else None
                patch.append(run or piece)
        self._pieces = pieces
        return patch
