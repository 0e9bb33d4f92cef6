"""Charts that others have published."""

import csv
from math import exp
from pathlib import Path

from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.trades.model import LAST_PICK

# Up to each pick named, Johnson's chart falls by this much a pick.
JOHNSON_STEPS = {
    4: 400, 8: 100, 18: 50, 20: 25, 21: 50, 31: 20, 33: 10, 34: 20, 60: 10,
    63: 8, 64: 6, 90: 5, 103: 4, 122: 2, 132: 1, 146: 0.5, 222: 0.4, 224: 0.3,
}  # fmt: skip
JOHNSON_AFTER_THE_END = 1.0

# (lambda, beta) as printed: Massey and Thaler's fit, and the draft paper's Table 1.
PUBLISHED_FITS = {
    "massey-thaler": (0.146, 0.698),
    "paper-l1": (0.001007, 1.445350),
    "paper-l2": (0.000010, 2.371845),
}
PAPER_START = PUBLISHED_FITS["massey-thaler"]
PAPER_SOURCE = "brill-wyner/data_draft_trades_m24_Chris.csv"

NFLVERSE_SOURCE = "nflverse/draft_values.csv"
NFLVERSE_COLUMNS = {
    "hill": "hill",
    "stuart": "stuart",
    "fitzgerald-spielberger": "otc",
    "pff": "pff",
}


def johnson() -> Chart:
    values = [TOP_VALUE]
    for last, step in JOHNSON_STEPS.items():
        while len(values) < last:
            values.append(round(values[-1] - step, 1))
    return Chart.of("johnson", [*values, JOHNSON_AFTER_THE_END], origin="published")


def published_fit(name: str) -> Chart:
    rate, shape = PUBLISHED_FITS[name]
    values = (TOP_VALUE * exp(-rate * (pick - 1) ** shape) for pick in range(1, LAST_PICK + 1))
    return Chart.of(name, values, origin="published")


def nflverse_charts(path: Path) -> list[Chart]:
    """Hill, Stuart, Fitzgerald-Spielberger and PFF, from nflverse's draft_values.csv."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["pick"]))
    return [
        Chart.of(
            name,
            (float(row[column]) for row in rows if row[column] not in ("", "NA")),
            origin="published",
        )
        for name, column in NFLVERSE_COLUMNS.items()
    ]
