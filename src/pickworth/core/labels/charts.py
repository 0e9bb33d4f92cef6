"""Words for value charts and verdicts."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
