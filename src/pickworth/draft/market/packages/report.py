"""The market report's section on the likely package."""

import pandas as pd

from pickworth.core.reporting import page
from pickworth.core.text import counted
from pickworth.draft.market.packages.scores import METHODS, PARTNER, PLACE_NAMES
from pickworth.draft.market.packages.walk import OURS, RULE_WINDOW, SENSIBLE
from pickworth.draft.prices.candidates import MOST_PAID, MOST_RETURNED

FORM_SETTLED_BEFORE, FORMS_SCORED = 2014, 3  # count each new set of terms here
SUBSETS = {"all": "All", "same_year": "No future pick"}


def show_packages(results: page.Results) -> None:
    """Show the whole section, heading included."""
    page.heading("Which package gets paid")
    page.say(
        "A team can pay only with the picks that it holds. For each real trade of picks we rebuilt "
        f"both teams' holdings and listed the possible packages: up to {MOST_PAID} picks paid, for "
        f"the pick wanted and up to {MOST_RETURNED} more. Our **choice model** gives each package "
        "a chance from its price, its number of picks and how many are future ones. It is what "
        "`pickworth find` ranks by. Each season is forecast from earlier ones only, the market "
        f"chart included. Its terms were chosen on the seasons before {FORM_SETTLED_BEFORE}, and "
        f"{FORMS_SCORED} forms of it have been scored on later ones.\n\n"
        f"**Johnson's rule** is what a user of Jimmy Johnson's chart would try: a package within "
        f"{RULE_WINDOW:.0%} of balance, then with no future pick, then with the fewest picks, then "
        "the closest to balance. **Hill's rule** is the same on Rich Hill's chart."
    )
    for reason, count in results.read("package_left_out")["reason"].value_counts().items():
        page.say(
            f"This section does without {counted(count, 'trade')}, since {reason}. "
            "`package_left_out.csv` lists them."
        )
    scores = results.read("package_scores")
    if scores.empty:
        page.say("No trade of a scored season has holdings on record, so nothing was tested.")
        return
    _hit_rates(results, scores)
    _calibration(results, scores[scores["subset"] == "all"].set_index("method"))
    _as_estimator(results.read("package_chart"))


def _hit_rates(results: page.Results, scores: pd.DataFrame) -> None:
    seasons = results.read("packages")["season"]
    rates = scores[scores["subset"] == "all"].set_index("method")
    ours, johnson, hill = (rates.loc[method] for method in METHODS)
    page.say(
        f"On the {ours['trades']} trades of {seasons.min()}-{seasons.max()}, the real package was "
        f"our first choice **{ours['first']:.0%}** of the time, against {johnson['first']:.0%} "
        f"under Johnson's rule and {hill['first']:.0%} under Hill's. It was in our top five "
        f"**{ours['top_five']:.0%}** of the time. In {1 - ours['listed']:.0%} of trades it was not "
        "on our list at all, which counts as a miss."
    )
    firsts = [rates.loc[rule + SENSIBLE, "first"] for rule in ("johnson", "hill")]
    page.say(
        "Those rules can put first a package that no team would take, such as pick 21 alone for "
        f"pick 20. With such one-sided packages put last, Johnson's rule is right {firsts[0]:.0%} "
        f"of the time and Hill's {firsts[1]:.0%}."
    )
    page.numbers(
        package_first=f"{ours['first']:.0%}",
        package_top_five=f"{ours['top_five']:.0%}",
        package_first_johnson=f"{johnson['first']:.0%}",
    )
    results.figure(
        "package_record",
        "Left: how often the package really paid was near the top of each method's list. Right: "
        "packages grouped by the chance that we gave them.",
    )
    rows = scores[scores["method"].isin(list(METHODS))]
    table = {
        "Trades": rows["subset"].map(SUBSETS),
        "Method": rows["method"].map(METHODS),
        "Count": rows["trades"],
    }
    table |= {words: page.with_interval(rows, name, ".0%") for name, words in PLACE_NAMES.items()}
    page.table(
        pd.DataFrame(table),
        name="package-ranks",
        caption="Where the real package ranked, with intervals that resample the trades.",
    )


def _calibration(results: page.Results, rates: pd.DataFrame) -> None:
    groups, ours = results.read("package_calibration"), rates.loc[OURS]
    holding = groups["stated"].between(groups["paid_low"], groups["paid_high"]).sum()
    page.say(
        f"Our first choices had a mean stated chance of {ours['first_chance']:.0%}, and "
        f"{ours['first']:.0%} were paid. For the top five together the figures are "
        f"{ours['top_five_chance']:.0%} and {ours['top_five']:.0%}. In {holding} of the "
        f"{len(groups)} groups below, the stated chance lies inside the interval of the share paid."
    )
    edges = zip(100 * groups["least"], 100 * groups["most"], strict=True)
    table = {
        "Stated chance": [f"{least:g}% to {most:g}%" for least, most in edges],
        "Packages": groups["packages"],
        "Mean stated": groups["stated"],
        "Share paid": page.with_interval(groups, "paid", ".1%"),
    }
    page.table(
        pd.DataFrame(table),
        {"Mean stated": ".1%"},
        name="package-calibration",
        caption="Stated chances beside how often those packages were paid.",
    )
    if PARTNER in rates.index:
        partner = rates.loc[PARTNER]
        page.say(
            "A second model says which of the other 31 teams moves up, from how far back it picks "
            f"and what it holds. The real team was its first choice {partner['first']:.0%} of the "
            f"time (stated: {partner['first_chance']:.0%}), and in its top five "
            f"{partner['top_five']:.0%} of the time (stated: {partner['top_five_chance']:.0%}). "
            "It knows nothing of the players whom teams want."
        )


def _as_estimator(compared: pd.DataFrame) -> None:
    for row in compared.itertuples():
        if row.gap_high < 0:
            finding = "That is a clear gain, though the market chart does not use it."
        else:
            finding = "That is no clear gain, so the market chart is fitted to prices alone."
        page.say(
            "The choice model can also estimate the chart itself: bend the chart until the real "
            f"packages are as likely as can be. On the {row.trades} same-year trades of "
            f"{row.first_season}-{row.last_season}, each season from earlier ones, that chart "
            f"misses by {row.likelihood:.2f} picks on average and the market chart by "
            f"{row.market:.2f}. The difference is {row.gap:+.2f} ({row.gap_low:+.2f} to "
            f"{row.gap_high:+.2f}). {finding}"
        )
