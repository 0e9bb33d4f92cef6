"""The sections that the reports of paper, latest and example share."""

from pathlib import Path

import pandas as pd

from pickworth.core.reporting.page import figure, heading, say, table

SHOWN_PICKS = [1, 2, 5, 10, 16, 32, 48, 64, 100, 150, 200, 224, 257]
LISTED_TRADES = 5000


def show_fits(folder: Path) -> None:
    fits, drawn = pd.read_csv(folder / "fits.csv"), pd.read_parquet(folder / "replicates.parquet")
    heading("The fits")
    say(
        f"""Pick n is worth v(n) = exp(−λ(n − 1)^β). Each trade is solved for the best pick that
        its price should have bought, and the residual is the log of the actual pick over that one.
        L1 minimises the mean absolute residual, and L2 the mean squared one.

        The intervals are percentiles of {drawn["replicate"].nunique():,} resamples of the trades.
        The slower sure method finished {drawn["resolved"].sum():,} of those {len(drawn):,} fits,
        and none was dropped."""
    )
    shown = {"Loss": fits["loss"].str.upper()}
    for name, symbol in (("lambda", "Rate λ"), ("beta", "Shape β")):
        shown[symbol] = fits[name]
        shown[f"Interval of {symbol[-1]}"] = [
            f"{low:.3g} to {high:.3g}"
            for low, high in zip(fits[f"{name}_low"], fits[f"{name}_high"], strict=True)
        ]
    shown["Mean loss"] = fits["loss_value"]
    table(pd.DataFrame(shown), {"Rate λ": ".6f", "Shape β": ".6f", "Mean loss": ".6f"})
    figure(
        folder / "figures/implied.svg",
        "Each point is a trade. On the line, the curve prices it exactly.",
    )


def show_chart(folder: Path) -> None:
    chart = pd.read_csv(folder / "compare_jj.csv")
    formats = dict.fromkeys(chart.columns[1:], ",.1f")
    heading("The chart")
    table(chart[chart["Pick"].isin(SHOWN_PICKS)], formats)
    table(chart, formats, folded="Every pick (`compare_jj.csv`)")


def show_selection(folder: Path) -> None:
    left_out = pd.read_csv(folder / "left_out.csv")
    heading("Which trades were fitted")
    table(pd.read_csv(folder / "selection.csv"))
    first = f", the first {LISTED_TRADES:,} of" if len(left_out) > LISTED_TRADES else ":"
    table(left_out.head(LISTED_TRADES), folded=f"The trades left out{first} `left_out.csv`")
