"""The thesis's figures and claims for 2017, beside ours."""

import pandas as pd

from pickworth.core.reporting.claims import Claim, holds_if
from pickworth.winprob.names import FLIPPED, FOREST, NO_STRENGTH, OURS
from pickworth.winprob.scoring import DOWNS, QUARTERS

THESIS_SEASON = 2017
_GROUPS = [f"{quarter} quarter" for quarter in QUARTERS[:4]] + QUARTERS[4:]
_GROUPS += [f"{down} down" for down in DOWNS[:4]] + DOWNS[4:6]
# Tables 3.1 to 3.3: the two scores overall, then the Brier score of each group.
PUBLISHED = pd.DataFrame(
    [
        [0.133, 0.41, 0.183, 0.156, 0.112, 0.081, 0.255, 0.133, 0.134, 0.133, 0.129, 0.130, 0.130],
        [0.155, 0.465, 0.220, 0.180, 0.133, 0.089, 0.305, 0.156, 0.156, 0.156, 0.151, 0.153, 0.153],
        [0.195, 0.563, 0.303, 0.229, 0.163, 0.097, 0.480, 0.196, 0.196, 0.196, 0.191, 0.194, 0.195],
    ],
    index=pd.Index(["the thesis's model", "nflscrapR", "Lock and Nettleton"], name="model"),
    columns=["brier", "log_loss", *_GROUPS],
)
PUBLISHED_SLOPE = -0.0018
LOCK_NETTLETON_REPORTED = 0.156


def claims(
    tables: dict[str, pd.DataFrame],
    overconfidence: tuple[float, float, float],
    opening: pd.Series,
    season: int,
) -> list[Claim]:
    """Judge each claim on `season`. `opening` is each model's first forecast for the favourite."""
    scores = tables["overall"].set_index("model")
    ours, (thesis, scrapr, lock) = scores.loc[OURS], PUBLISHED["brier"]
    plain, forest, flipped = scores.loc[[NO_STRENGTH, FOREST, FLIPPED], "brier"]
    quarters = tables["quarter"].query("model == @OURS")["brier"].head(4)
    overtime = tables["quarter"].query("quarter == 'overtime' and model != @FLIPPED")["brier"]
    downs = tables["down"].query("model == @OURS")["brier"]
    trend = tables["trend"].set_index("model").loc[OURS]
    excess, excess_low, excess_high = overconfidence
    thesis_row = PUBLISHED.iloc[0]
    judged = [
        Claim(
            "A model with team strength reaches this Brier score and log loss",
            f"{thesis:.3f}, {thesis_row['log_loss']:.2f}",
            f"{ours['brier']:.4f}, {ours['log_loss']:.4f}",
            holds_if(ours["brier"] <= thesis and ours["log_loss"] <= thesis_row["log_loss"]),
            "Ours needs only the spread; the thesis's model also used paid ratings.",
        ),
        Claim(
            "A model without team strength does clearly worse",
            f"{scrapr:.3f} (nflscrapR)",
            f"{plain:.4f}",
            holds_if(scores.loc[NO_STRENGTH, "brier_gap_low"] > 0, plain > ours["brier"]),
            "Our own model, refitted without the spread; judged on resampled games.",
        ),
        Claim(
            "Lock and Nettleton's forest is the worst of the three",
            f"{lock:.3f}",
            f"{forest:.4f}",
            holds_if(forest > plain),
            f"Given the spread with its sign flipped, the same forest scores {flipped:.3f}. "
            f"Its authors reported {LOCK_NETTLETON_REPORTED}.",
        ),
        Claim(
            "Forecasts improve with each quarter",
            ", ".join(f"{score:.3f}" for score in thesis_row[_GROUPS[:4]]),
            ", ".join(f"{score:.3f}" for score in quarters),
            holds_if(quarters.is_monotonic_decreasing),
            "Brier score in quarters 1 to 4.",
        ),
        Claim(
            "In overtime every model is worse than a coin (0.25)",
            f"{PUBLISHED['overtime'].min():.3f} to {PUBLISHED['overtime'].max():.3f}",
            f"{overtime.min():.3f} to {overtime.max():.3f}",
            holds_if(overtime.min() > 0.25, overtime.max() > 0.25),
            "The range over our models, on few games.",
        ),
        Claim(
            "Accuracy is even across downs, kickoffs and tries",
            f"{thesis_row[_GROUPS[5:]].min():.3f} to {thesis_row[_GROUPS[5:]].max():.3f}",
            f"{downs.min():.3f} to {downs.max():.3f}",
            holds_if(downs.max() - downs.min() <= 0.01, downs.max() - downs.min() <= 0.02),
            "Even means within 0.01. Tries follow touchdowns, when leads are at their widest.",
        ),
        Claim(
            "The model was slightly underconfident",
            "seen in the plot",
            f"{-excess:+.3f} ({-excess_high:+.3f} to {-excess_low:+.3f})",
            holds_if(excess_high < 0, excess < 0),
            "How much more often the favoured side won than forecast.",
        ),
        Claim(
            "The Brier score falls as the season goes on",
            f"{PUBLISHED_SLOPE:+.4f} a week",
            f"{trend['slope']:+.4f} ({trend['slope_low']:+.4f} to {trend['slope_high']:+.4f})",
            holds_if(trend["slope_high"] < 0, trend["slope"] < 0),
            "It holds fully only if the interval leaves out 0.",
        ),
        Claim(
            "In the charted game, team strength lifts the favourite from the start",
            "seen in the plot",
            f"{opening[OURS]:.0%} against {opening[NO_STRENGTH]:.0%}",
            holds_if(opening[OURS] > opening[NO_STRENGTH]),
            "The opening forecast with the spread, and without it.",
        ),
    ]
    if season == THESIS_SEASON:
        return judged
    why = f"The thesis tested {THESIS_SEASON}; this run tests {season}."
    return [claim._replace(verdict="cannot be tested", why=why) for claim in judged]
