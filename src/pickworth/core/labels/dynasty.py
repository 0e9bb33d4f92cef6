"""Words for dynasty fantasy football."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
