"""Collect what is wrong with a user's file, by row."""

from pickworth.core.errors import UserError

MAX_PROBLEMS_SHOWN = 50


def printable(text: str) -> str:
    """A cell's line breaks and terminal codes must not act on the screen."""
    if text.isprintable():
        return text
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


class Problems:
    """Collects what is wrong with a file, so that one message can list it all."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: list[tuple[int, str]] = []

    def add(self, row: int | None, cause: object) -> None:
        self.found.append((row or 0, printable(str(cause))))

    def check(self) -> None:
        """Raise a UserError if anything was found."""
        lines = [
            f"{self.name}, row {row}: {cause}" if row else f"{self.name}: {cause}"
            for row, cause in sorted(dict.fromkeys(self.found), key=lambda problem: problem[0])
        ]
        if len(lines) > MAX_PROBLEMS_SHOWN:
            lines[MAX_PROBLEMS_SHOWN:] = [f"... and {len(lines) - MAX_PROBLEMS_SHOWN:,} more."]
        if lines:
            raise UserError("\n".join(lines))
