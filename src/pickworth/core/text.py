"""Small pieces of text that many messages need."""


def blanked(text: str) -> str:
    """Put a space for all that a terminal would obey, such as an escape code in a team's name."""
    return "".join(mark if mark.isprintable() else " " for mark in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 trade" or "1,200 trades"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
