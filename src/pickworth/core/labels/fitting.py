"""Words for curves, losses and their fits."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
