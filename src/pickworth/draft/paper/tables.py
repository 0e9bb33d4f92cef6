"""The result tables of the corrected chain, and their published twins."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pickworth.core.evaluation import interval
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.families.weibull import weibull
from pickworth.draft.curves.published import PUBLISHED_FITS, johnson, published_fit
from pickworth.draft.curves.result import Fit, Fits
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.paper.settings import LOSSES, PAPERS_LEVEL
from pickworth.draft.trades.model import LAST_PICK
from pickworth.draft.trades.select import LeftOut

PICKS = np.arange(1.0, LAST_PICK + 1)
LAST_COMPARED_PICK = 257
# (λ, β) as the paper's Table 1 prints them.
TABLE_1 = {name: PUBLISHED_FITS[f"paper-{name}"] for name in LOSSES}
TABLE_1_WITH_CI = {"l1": (0.015761, 1.157242), "l2": (0.030773, 1.638750)}


def selection_table(sample: FitSample) -> pd.DataFrame:
    reasons = Counter(reason for _, reason in sample.left_out).most_common()
    return pd.DataFrame([("fitted", len(sample)), *reasons], columns=["outcome", "trades"])


def left_out_table(left_out: Sequence[LeftOut]) -> pd.DataFrame:
    rows = [(trade.source, trade.row, trade.season, reason) for trade, reason in left_out]
    return pd.DataFrame(rows, columns=["source", "row", "season", "reason"])


def fits_table(fits: Fits) -> pd.DataFrame:
    rows = []
    for name, fit in fits.items():
        row: dict[str, object] = {"loss": fit.loss_name}
        for parameter, value in fit.parameters.items():
            low, high = fit.intervals[parameter]
            row |= {parameter: value, f"{parameter}_low": low, f"{parameter}_high": high}
        first, last = fit.sample.seasons
        row |= {"loss_value": fit.loss, "trades": len(fit.sample)}
        row |= {"first_season": first, "last_season": last}
        rows.append(row | {"curve": fit.curve, "fit": name, "fallbacks": fit.fallbacks})
    return pd.DataFrame(rows)


def replicates_table(fits: Fits) -> pd.DataFrame:
    frames = {(fit.curve, fit.loss_name): fit.replicates for fit in fits.values()}
    return pd.concat(frames, names=["curve", "loss", "replicate"]).reset_index()


def implied_table(fits: Fits) -> pd.DataFrame:
    """Each trade's best pick, and the pick that its price implies under each fit."""
    implied = {name: fit.implied_picks for name, fit in fits.items()}
    return pd.DataFrame({"best_pick": fits["l1"].sample.numbers.up[:, 0], **implied})


def table_1(fits: pd.DataFrame) -> pd.DataFrame:
    """The paper's Table 1 beside our fits, which are indexed by name."""
    rows = [
        (
            *(name, parameter, TABLE_1[name][at], TABLE_1_WITH_CI[name][at]),
            *fits.loc[name, [parameter, f"{parameter}_low", f"{parameter}_high"]],
        )
        for name in LOSSES
        for at, parameter in enumerate(("lambda", "beta"))
    ]
    columns = ["loss", "parameter", "published", "published_with_ci", "corrected", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def curves_table(charts: Sequence[Chart]) -> pd.DataFrame:
    columns: dict[str, object] = {"pick": PICKS.astype(int)}
    for chart in charts:
        columns[chart.name] = chart.values
        columns[f"{chart.name}_low"], columns[f"{chart.name}_high"] = chart.low, chart.high
    return pd.DataFrame(columns)


def with_difference(curves: pd.DataFrame, l1: Fit, l2: Fit) -> pd.DataFrame:
    """Add L1 less L2 at each pick, with the interval of that difference within each resample."""
    low, high = interval(l1.resampled_values - l2.resampled_values, l1.level)
    difference = curves["l1"] - curves["l2"]
    return curves.assign(difference=difference, difference_low=low, difference_high=high)


def published_curves(stops: pd.DataFrame) -> pd.DataFrame:
    """Table 1's curves, in the bands that its calculation gives on resampled trades."""
    charts = []
    for name in LOSSES:
        drawn = stops[(stops["loss"] == name) & (stops["run"] == "resampled")]
        rate, shape = drawn[["lambda", "beta"]].to_numpy().T[..., None]
        low, high = interval(TOP_VALUE * weibull(PICKS, rate, shape), PAPERS_LEVEL)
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
