"""What the experiments found, in words, from their tables."""

import pandas as pd

from pickworth.core.labels.fitting import curve_label
from pickworth.core.reporting.markup import plain

CHOICE_WORDS = {
    "curve": "the shape of the curve",
    "loss": "the way that errors are counted",
    "quantile": "aiming away from the typical price",
    "seasons": "the era",
    "sources": "the source of the trades",
    "future_picks": "including future picks",
}


def headline(scores: pd.DataFrame, choices: pd.DataFrame) -> str:
    # A quantile loss prices a different thing on purpose, so it is no rival to the other choices.
    rivals = choices[choices["choice"] != "quantile"]
    if rivals.empty:
        return f"No two of the variants fitted ({len(scores)}) differ in just one choice."
    first, *others = rivals.itertuples()
    changed = f"typically moves pick values by {first.curve_gap:.0%}"
    if not others:
        text = f"Changing **{CHOICE_WORDS[first.choice]}** {changed}."
    else:
        rest = ", ".join(
            f"{x.curve_gap:.0%} for {CHOICE_WORDS[x.choice]}"
            + " (which could be chance)" * (not x.curves_differ)
            for x in others
        )
        words = CHOICE_WORDS[first.choice].capitalize()
        text = f"**{words} matters most.** Changing it {changed}, against {rest}."
    if not first.curves_differ:
        text += " Its effect could be chance."
    return text


def loss_by_curve(scores: pd.DataFrame, pairs: pd.DataFrame) -> str:
    """Under which curve the loss matters least, and under which most."""
    of_losses = pairs[pairs["choice"] == "loss"]
    curves = of_losses["variant"].map(scores.set_index("variant")["curve"])
    gaps = of_losses.groupby(curves)["curve_gap"].median().sort_values()
    if len(gaps) < 2:
        return ""
    each = ", ".join(f"{gap:.0%} under the {curve_label(str(name))}" for name, gap in gaps.items())
    return (
        f"How much the loss matters depends on the curve. The typical gap between losses is {each}."
    )


def best_variant(scores: pd.DataFrame, pairs: pd.DataFrame) -> str:
    """The least held-out miss among variants tested on every held-out trade, with its caveat."""
    full = scores[scores["held_out_trades"] == scores["held_out_trades"].max()]
    if not full["held_out_trades"].any():
        return "No season has enough earlier trades for a test."
    best = full.loc[full["mean_miss"].idxmin()]
    text = (
        f"On trades of {best['held_out_from']:.0f}-{best['held_out_to']:.0f} that it had not seen, "
        f"the best variant ({plain(best['label'])}) misses by {best['mean_miss']:.2f} picks"
    )
    own = pairs[(pairs[["variant", "against"]] == best["variant"]).any(axis=1)]
    close = ((own["miss_difference_low"] <= 0) & (own["miss_difference_high"] >= 0)).sum()
    if close:
        return f"{text}, though its lead over {close} of the {len(own)} others could be chance."
    return f"{text}."


def era_finding(pair: pd.Series, differences: pd.DataFrame, labels: pd.Series, level: float) -> str:
    """Whether two eras priced picks differently, and where most."""
    rows = differences[(differences["pick"] > 1)]
    widest = rows.loc[rows["relative"].abs().idxmax()]
    verdict = "is more than chance" if pair["p_value"] < 1 - level else "could be chance"
    return (
        f"Beside “{labels[pair['against']]}”, the curve of “{labels[pair['variant']]}” differs "
        f"most at pick {widest['pick']}, by {widest['relative']:+.0%} (interval "
        f"{widest['relative_low']:+.0%} to {widest['relative_high']:+.0%}). Over all the picks, "
        f"the difference **{verdict}** (p = {pair['p_value']:.3f})."
    )
