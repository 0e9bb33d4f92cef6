"""Charts that others have published."""

from itertools import pairwise
from math import exp, isfinite
from pathlib import Path

from pickworth.core.published.lines import PublishedLines, require_columns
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
MASSEY_THALER_KEEP_RATE = 0.424  # their discount rate of 136% a year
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
    """Hill, Stuart, Fitzgerald-Spielberger and PFF, from nflverse's draft_values.csv.

    A bad row is listed and skipped, and its pick is priced between its neighbours.
    """
    lines, columns = PublishedLines(path), ["pick", *NFLVERSE_COLUMNS.values()]
    require_columns(path, "nflverse's table of charts", columns, lines.headings)
    charts: dict[str, dict[int, float]] = {name: {} for name in NFLVERSE_COLUMNS}
    unreadable = []
    for row, (given, *cells) in lines.rows(columns):
        try:
            pick = int(given or "")
            values = {name: float(cell) for name, cell in zip(charts, cells, strict=True) if cell}
            if not (0 < pick <= 2 * LAST_PICK and all(map(isfinite, values.values()))):
                raise ValueError("No chart has such a row.")
        except ValueError:
            unreadable.append(row)
            continue
        for name, value in values.items():
            charts[name].setdefault(pick, value)
    lines.tell(unreadable)
    return [
        Chart.of(name, _gaps_filled(known), origin="published")
        for name, known in charts.items()
        if 1 in known
    ]


def _gaps_filled(known: dict[int, float]) -> list[float]:
    values = [
        known[before] + (known[after] - known[before]) * (pick - before) / (after - before)
        for before, after in pairwise(sorted(known))
        for pick in range(before, after)
    ]
    return [*values, known[max(known)]]
