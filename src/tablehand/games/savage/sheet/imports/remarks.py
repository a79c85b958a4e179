"""All that is said about a character as it is read, on the sheet or to the GM."""

from tablehand.core.layouts.arrivals import Guess


class Remarks:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.guesses: list[Guess] = []
        self.noted: list[str] = []

    def note(self, text: str, label: str = "") -> None:
        if text:
            self.notes.append(f"{label}: {text}" if label else text)

    def guess(self, text: str) -> None:
        self.guesses.append(Guess(text))

    def kept_as_note(self, label: str) -> None:
        self.noted.append(label)

    def unruled(self, label: str, text: str) -> None:
        """Keep something that the table does not automate, and leave its rule to the GM."""
        if text.strip("-–— "):
            self.note(text, label)
            self.kept_as_note(label)
