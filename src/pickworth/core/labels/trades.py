"""Words for trades, packages and who holds which pick."""

LABELS: dict[str, str] = {}
TERMS: dict[str, str] = {}
