"""Words for error discovery."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
