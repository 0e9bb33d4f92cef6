"""Words for veterans and what picks become."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
