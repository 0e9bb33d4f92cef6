"""Words for team ratings and forecasts."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
