"""The result tables of the corrected chain, and their published twins."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from pickworth.core.evaluation import Floats, interval
from pickworth.draft.curves.chart import LAST_PICK, Chart
from pickworth.draft.curves.published import johnson, published_fit
from pickworth.draft.curves.weibull_fit import WeibullFit, on_chart_scale
from pickworth.draft.paper.as_published import LOSSES
from pickworth.draft.trades.model import Trade
from pickworth.draft.trades.select import LeftOut

PICKS = np.arange(1, LAST_PICK + 1)
LAST_COMPARED_PICK = 257


def thetas(table: pd.DataFrame) -> Floats:
    """The solver's parameters from a table with the columns lambda and beta."""
    return np.column_stack([np.log(table["lambda"]), table["beta"]])


def selection_table(kept: Sequence[Trade], left_out: Sequence[LeftOut]) -> pd.DataFrame:
    counts = [("fitted", len(kept)), *Counter(reason for _, reason in left_out).most_common()]
    return pd.DataFrame(counts, columns=["outcome", "trades"])


def left_out_table(left_out: Sequence[LeftOut]) -> pd.DataFrame:
    rows = [(trade.source, trade.row, trade.season, reason) for trade, reason in left_out]
    return pd.DataFrame(rows, columns=["source", "row", "season", "reason"])


def fits_table(fits: Mapping[str, WeibullFit], trades: int) -> pd.DataFrame:
    rows = [
        (
            name,
            *(fit.rate, *(fit.rate_interval or ())),
            *(fit.shape, *(fit.shape_interval or ())),
            *(fit.loss, trades, *(fit.chart.seasons or ())),
        )
        for name, fit in fits.items()
    ]
    estimates = [f"{name}{end}" for name in ("lambda", "beta") for end in ("", "_low", "_high")]
    return pd.DataFrame(
        rows, columns=["loss", *estimates, "loss_value", "trades", "first_season", "last_season"]
    )


def curves_table(charts: Sequence[Chart]) -> pd.DataFrame:
    columns: dict[str, object] = {"pick": PICKS}
    for chart in charts:
        columns[chart.name] = chart.values
        columns[f"{chart.name}_low"], columns[f"{chart.name}_high"] = chart.low, chart.high
    return pd.DataFrame(columns)


def with_difference(curves: pd.DataFrame, l1: Floats, l2: Floats, level: float) -> pd.DataFrame:
    """Add L1 less L2 at each pick, with the interval of that difference within each resample."""
    low, high = interval(on_chart_scale(l1) - on_chart_scale(l2), level)
    difference = curves["l1"] - curves["l2"]
    return curves.assign(difference=difference, difference_low=low, difference_high=high)


def published_curves(stops: pd.DataFrame) -> pd.DataFrame:
    """Table 1's curves, in the bands that its calculation gives on resampled trades."""
    charts = []
    for name in LOSSES:
        drawn = stops[(stops["loss"] == name) & (stops["run"] == "resampled")]
        low, high = interval(on_chart_scale(thetas(drawn)))
        charts.append(Chart.of(name, published_fit(f"paper-{name}").values, low, high))
    return curves_table(charts)


def compare_with_johnson(curves: pd.DataFrame) -> pd.DataFrame:
    """The paper's Table 2."""
    table = pd.DataFrame(
        {
            "Pick": curves["pick"],
            "L1_Value": curves["l1"],
            "L2_Value": curves["l2"],
            "Jimmy_Johnson": johnson().values,
        }
    )
    return table.head(LAST_COMPARED_PICK).round(2)
