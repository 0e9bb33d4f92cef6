"""The sections that the reports of paper, latest and example share."""

import pandas as pd

from pickworth.core.labels import label
from pickworth.core.labels.fitting import curve_label, loss_label
from pickworth.core.reporting.page import Results, define, heading, say, table

SHOWN_PICKS = [1, 2, 5, 10, 16, 32, 48, 64, 100, 150, 200, 224, 257]
LISTED_TRADES = 5000


def extrapolation(results: Results) -> str:
    """The caveat on any share of pick 1."""
    best = results.read("implied")["best_pick"]
    if best.min() > 1:
        return f"extrapolated, since no fitted trade is for a pick before {best.min()}"
    return f"largely extrapolated, since pick 1 is in only {(best == 1).sum()} of these trades"


def show_method() -> None:
    heading("The curve and the two losses")
    say(
        """Pick n is worth v(n) = exp(−λ(n − 1)^β) times as much as pick 1, which is called a
        Weibull curve. To fit it, each trade is solved for the best pick that its price should have
        bought. A *loss* adds up the errors, and the fit is the curve with the least loss."""
    )
    define("λ", "β", "residual", "L1", "L2", "resample")


def show_fits(results: Results) -> None:
    fits, bootstrap = results.read("fits"), results.settings("bootstrap")
    replicates, fallbacks = bootstrap["replicates"], fits["fallbacks"].sum()
    heading("The fits")
    finished = f"All {replicates * len(fits):,} of those fits converged."
    if fallbacks:
        finished = f"A slower method finished {fallbacks:,} of those fits, and none was dropped."
    say(f"The intervals come from {replicates:,} resamples of the trades. {finished}")
    names = [column.removesuffix("_low") for column in fits if column.endswith("_low")]
    rows = [
        {
            "Curve": curve_label(fit["curve"]),
            "Loss": loss_label(fit["loss"]),
            "Parameter": label(name),
            "Estimate": fit[name],
            f"{bootstrap['level']:.0%} interval": "{:.3g} to {:.3g}".format(
                fit[f"{name}_low"], fit[f"{name}_high"]
            ),
            "Mean loss": fit["loss_value"],
        }
        for fit in fits.to_dict("records")
        for name in names
        if pd.notna(fit[name])
    ]
    formats = {"Estimate": ".6f", "Mean loss": ".6f"}
    table(pd.DataFrame(rows), formats, name="fits", caption="The fitted parameters.")
    say(
        f"""L1 and L2 are fitted to the same resamples, so their difference has an interval of its
        own. {_where_they_part(results.read("curves"))}"""
    )
    results.figure("implied", "Each point is a trade. On the line, the curve prices it exactly.")
    results.figure(
        "residuals",
        "Each trade's residual. Where the black line leaves zero, the curve misprices that part "
        "of the draft.",
    )


def _where_they_part(curves: pd.DataFrame) -> str:
    findings = []
    for side, clear in (
        ("above", curves["difference_low"] > 0),
        ("below", curves["difference_high"] < 0),
    ):
        if clear.any():
            picks, gaps = curves.loc[clear, "pick"], curves.loc[clear, "difference"].abs()
            findings.append(
                f"It puts L1 {side} L2 at {len(picks)} picks from {picks.min()} to {picks.max()}, "
                f"by at most {gaps.max():,.1f} points."
            )
    if not findings:
        return "It holds zero at every pick, so these trades do not tell the two losses apart."
    return " ".join([*findings, "At every other pick the difference could be chance."])


def show_chart(chart: pd.DataFrame, name: str, caption: str) -> None:
    """A few picks, with all of them folded away below."""
    formats = dict.fromkeys(chart.columns[1:], ",.2f")
    table(chart[chart["Pick"].isin(SHOWN_PICKS)], formats, name=name, caption=caption)
    table(chart, formats, folded="Every pick", name=f"{name}-full", caption=caption)


def with_ledgers_in_words(rows: pd.DataFrame) -> pd.DataFrame:
    """Call our files of trades, such as ledger_2024_2025.csv, by their seasons."""
    names = {
        r"(?<![\w/])ledger_(\d{4})_(\d{4})(\.csv|\b)": r"our \1-\2 ledger",
        r"(?<![\w/])ledger_(\d{4})(\.csv|\b)": r"our \1 ledger",
    }
    return rows.replace(names, regex=True)


def show_selection(results: Results) -> None:
    heading("Which trades were fitted")
    table(results.read("selection"), name="selection", caption="What became of each trade.")
    if len(left_out := results.read("left_out")):
        first = f"first {LISTED_TRADES:,} " * (len(left_out) > LISTED_TRADES)
        table(
            with_ledgers_in_words(left_out.head(LISTED_TRADES)).rename(columns={"source": "file"}),
            folded=f"The {first}trades left out",
            name="left-out",
            caption="Each trade left out, with its row in the file.",
        )
