"""Words for box scores and win probability."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
