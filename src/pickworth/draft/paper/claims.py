"""The paper's claims, each judged from the result tables."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from pickworth.core.reporting.claims import Claim, holds_if
from pickworth.draft.curves.families.weibull import weibull
from pickworth.draft.curves.fitting import pose
from pickworth.draft.curves.published import PAPER_START, johnson
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.curves.solver import fit
from pickworth.draft.paper.settings import (
    LOSSES,
    PAPERS_LEVEL,
    PAPERS_REPLICATES,
    PAPERS_SEASONS,
    PaperSettings,
)
from pickworth.draft.paper.tables import PICKS, TABLE_1, TABLE_1_WITH_CI

# Printed in the paper's Table 2, as (L1, L2) by pick.
TABLE_2 = {2: (2996.98, 2999.97), 10: (2928.53, 2994.50), 257: (142.60, 17.36)}
EARLY_PICK, LATE_PICK = 32, 200
# A mean repeats if it lies within the first of these many standard errors; partly, the second.
CLOSE, NEAR = 2, 3
LIKE_JOHNSON = 100  # points, on average over the picks


def only_on_its_settings(
    claims: Sequence[Claim], paper: PaperSettings, fit: FitSettings, bootstrap: BootstrapSettings
) -> list[Claim]:
    """Withhold the verdicts on the paper's own numbers if this run asks another question."""
    same = {
        "paper.seasons": paper.seasons == PAPERS_SEASONS,
        "paper.published_replicates": paper.published_replicates >= PAPERS_REPLICATES,
        "fit.package_norm": fit.package_norm == 1,
        "bootstrap.level": bootstrap.level == PAPERS_LEVEL,
    }
    if not (changed := [key for key, kept in same.items() if not kept]):
        return list(claims)
    why = f"This run departs from the paper's settings in {' and '.join(changed)}."
    return [claim._replace(verdict="cannot be tested", why=why) for claim in claims]


def about_the_method(counts: pd.Series, sample: FitSample) -> Iterator[Claim]:
    future = counts["used_future"]
    yield Claim(
        "Future picks are excluded",
        "None in the fit",
        f"{future} of the {counts['used']} trades in its calculation hold one",
        holds_if(not future),
        "The calculation counts them at the slots that they later became. It also leaves out the "
        "first pick paid in every trade.",
    )
    rate, shape = PAPER_START
    gaps = [mean_gap(sample, trial, shape) for trial in (rate, 100 * rate)]
    yield Claim(
        "The curve is fitted by minimising Δ, the gap between the packages",
        "Δ is minimised",
        f"Mean |Δ| is {gaps[0]:.2g} at λ = {rate:g}, and {gaps[1]:.2g} at λ = {100 * rate:g}",
        holds_if(gaps[0] < gaps[1]),
        "Δ vanishes once every pick but the first is worthless. It can judge a trade, but cannot "
        "fit a curve, so the paper's code and ours both compare implied picks instead.",
    )
    (one, loss_one), (two, loss_two) = (
        fit(pose(sample, "weibull", "l2", FitSettings(package_norm=p))) for p in (1, 2)
    )
    yield Claim(
        "Valuing a package as (Σ v^p)^(1/p) lets p change how trades are valued",
        "p = 1 and p = 2 differ",
        f"L2 loss {loss_one:.6f} and {loss_two:.6f}; λ {np.exp(one[0]):.4f} and "
        f"{np.exp(two[0]):.4f}",
        holds_if(not np.isclose(loss_one, loss_two), partly=True),
        "It does for a fixed curve. Once the curve is refitted, p only divides λ, so trades "
        "cannot tell one p from another.",
    )


def about_table_1(fits: pd.DataFrame, stops: pd.DataFrame) -> Iterator[Claim]:
    spreads = {}
    for name in LOSSES:
        ours = fits.loc[name]
        runs = stops[stops["loss"] == name]
        spreads[name] = runs.loc[runs["run"] == "nudged", "beta"].agg(["min", "max"]).tolist()
        rate, shape = TABLE_1[name]
        yield Claim(
            f"Table 1, {name.upper()}: λ and β describe the trade market",
            f"{rate:.6f}, {shape:.6f}",
            f"{ours['lambda']:.6f}, {ours['beta']:.6f} (β from {ours['beta_low']:.3f} to "
            f"{ours['beta_high']:.3f})",
            holds_if(
                ours["lambda_low"] <= rate <= ours["lambda_high"]
                and ours["beta_low"] <= shape <= ours["beta_high"]
            ),
            "The published point is where the optimizer stopped on a different loss.",
        )
        drawn = runs.loc[runs["run"] == "resampled", ["lambda", "beta"]]
        # The published mean has sampling error too.
        error = drawn.std() * np.sqrt(1 / len(drawn) + 1 / PAPERS_REPLICATES)
        distance = ((drawn.mean() - list(TABLE_1_WITH_CI[name])).abs() / error).max()
        yield Claim(
            f"Table 1, {name.upper()}, with CI: the mean of the bootstrap fits",
            "{:.6f}, {:.6f}".format(*TABLE_1_WITH_CI[name]),
            "{:.3f}, {:.2f} by the same calculation".format(*drawn.mean()),
            holds_if(distance <= CLOSE, partly=distance <= NEAR),
            f"The two differ by {distance:.1f} standard errors of their gap. The paper's draws "
            "were not seeded, so its digits cannot be repeated.",
        )
    yield Claim(
        "The losses are convex, so L-BFGS-B converges",
        "One optimum each",
        "; ".join(
            f"{name.upper()} stops at β from {low:.2f} to {high:.2f}"
            for name, (low, high) in spreads.items()
        ),
        holds_if(all(high - low < 0.01 for low, high in spreads.values())),
        "Those runs differ only by a nudge to the start. The loss is convex in the residuals, but "
        "discontinuous in λ and β.",
    )


def about_table_2(published: pd.DataFrame) -> Claim:
    recomputed = published.set_index("pick").loc[list(TABLE_2), list(LOSSES)].round(2)
    return Claim(
        "Table 2 is Table 1's curves on Johnson's scale",
        "Pick 10: {:,.2f}, {:,.2f}".format(*TABLE_2[10]),
        "Pick 10: {:,.2f}, {:,.2f}".format(*recomputed.loc[10]),
        holds_if(np.allclose(recomputed, list(TABLE_2.values()), atol=0.011, rtol=0)),
        f"Checked at picks {', '.join(map(str, TABLE_2))}.",
    )


def about_the_curves(published: pd.DataFrame, corrected: pd.DataFrame) -> Iterator[Claim]:
    theirs, ours = published.set_index("pick"), corrected.set_index("pick")
    clear = int((ours["difference_low"] > 0).sum())
    yield Claim(
        "L2 falls faster than L1 over the early picks",
        _order(theirs),
        _order(ours),
        holds_if(ours.loc[10, "difference_low"] > 0, partly=ours.loc[10, "difference"] > 0),
        "The published curves show the reverse. In ours, the paired interval puts L1 above L2 at "
        f"{clear} of {len(ours)} picks.",
    )
    late = ours.loc[LATE_PICK]
    yield Claim(
        "L1 gives late picks more value than L2",
        f"Pick {LATE_PICK}: {_both(theirs, LATE_PICK)}",
        f"Pick {LATE_PICK}: {_both(ours, LATE_PICK)}",
        holds_if(late["difference_low"] > 0, partly=late["difference"] > 0),
        f"Our interval for L1 less L2 there is {late['difference_low']:.1f} to "
        f"{late['difference_high']:.1f} points. A loss sets how odd trades are weighed; it does "
        "not describe a team's strategy.",
    )
    gaps = [np.abs(table["l2"] - johnson().values).mean() for table in (theirs, ours)]
    yield Claim(
        "The L2 curve resembles Johnson's chart",
        f"Pick {EARLY_PICK}: {theirs.loc[EARLY_PICK, 'l2']:,.0f} against Johnson's "
        f"{johnson().value(EARLY_PICK):,.0f}",
        f"Pick {EARLY_PICK}: {ours.loc[EARLY_PICK, 'l2']:,.0f}",
        holds_if(gaps[0] < LIKE_JOHNSON, partly=gaps[1] < LIKE_JOHNSON),
        f"The published curve is {gaps[0]:,.0f} points from Johnson's on average, and the "
        f"corrected one {gaps[1]:,.0f}.",
    )
    width = {name: (ours[f"{name}_high"] - ours[f"{name}_low"]) / ours[name] for name in LOSSES}
    grows = all(each[LATE_PICK] > each[EARLY_PICK] for each in width.values())
    yield Claim(
        "Late picks are less certain, most of all under L1",
        "Figure 2b",
        "; ".join(
            f"{name.upper()}: {each[EARLY_PICK]:.0%} at pick {EARLY_PICK}, "
            f"{each[LATE_PICK]:.0%} at {LATE_PICK}"
            for name, each in width.items()
        ),
        holds_if(grows and width["l1"][LATE_PICK] > width["l2"][LATE_PICK], partly=grows),
        "These are the intervals' widths as a share of the pick's value.",
    )


def mean_gap(sample: FitSample, rate: float, shape: float) -> float:
    """The mean of the paper's |Δ| at p = 1."""
    solved = sample.equations
    paid = solved.paid @ weibull(PICKS, rate, shape)
    gaps = paid - weibull(np.exp(solved.log_pick), rate, shape)
    return float(np.abs(gaps)[solved.row_of].mean())


def _order(curves: pd.DataFrame) -> str:
    above = (curves["l2"] > curves["l1"]).loc[2:]
    last = above.index[(above == above.iloc[0]).cummin()][-1]
    return f"L2 lies {'above' if above.iloc[0] else 'below'} L1 down to pick {last}"


def _both(curves: pd.DataFrame, pick: int) -> str:
    return ", ".join(f"{name.upper()} {curves.loc[pick, name]:,.1f}" for name in LOSSES)
