"""How far trades stray from the chart: more for some kinds than others, and with heavy tails."""

import numpy as np
import pandas as pd

from pickworth.core.evaluation import Floats, walk_forward
from pickworth.draft.curves.losses import StudentT
from pickworth.draft.prices.market import Noise

FREEDOM = 3.0  # of Student's t
RANGE_LEVEL = 0.8
LEVELS = np.arange(1, 100) / 100
LISTED_PICKS = np.array([1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 262])
LEAST_HISTORY = 30  # held-out trades that a range must rest on, to be tested


def fit_spread(residuals: Floats, features: Floats) -> Floats:
    """The likeliest b, where residuals follow Student's t with the scale exp(features · b).

    The first feature is a constant. The others have a standard normal prior, for small samples.
    """
    prior = np.array([0.0, *[1.0] * (features.shape[1] - 1)])
    residuals = np.maximum(np.abs(residuals), 1e-4)  # an exact fit would send the scale to 0
    coefficients = np.log(np.median(residuals)) * (1 - prior)
    information = 2 * FREEDOM / (FREEDOM + 3) * features.T @ features + np.diag(prior)
    for _ in range(200):
        loss = StudentT(np.exp(features @ coefficients), FREEDOM)
        score = features.T @ (residuals * loss.slope(residuals) - 1) - prior * coefficients
        step = np.linalg.solve(information, score)
        coefficients += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return coefficients


def _price_features(best_pick: Floats, future: Floats) -> Floats:
    lateness = np.log(np.maximum(best_pick, 8) / 64)  # too few trades to say more of the very top
    return np.column_stack([np.ones(len(lateness)), lateness, lateness**2, future])


def price_noise(priced: pd.DataFrame) -> Noise:
    """From held-out trades, with the columns best_pick, future and log_ratio."""
    features = _price_features(priced["best_pick"].to_numpy(), priced["future"].to_numpy())
    log_ratios = priced["log_ratio"].to_numpy()
    coefficients = fit_spread(log_ratios, features)
    spread = {}
    for kind, future in (("same_year", 0.0), ("future", 1.0)):
        listed = _price_features(LISTED_PICKS, np.full(len(LISTED_PICKS), future))
        spreads = np.exp(listed @ coefficients).tolist()
        spread[kind] = list(zip(LISTED_PICKS.tolist(), spreads, strict=True))
    # At level * (n + 1), which is where a new trade's rank is expected to fall.
    quantiles = np.quantile(log_ratios / np.exp(features @ coefficients), LEVELS, method="weibull")
    return Noise(spread, LEVELS.tolist(), quantiles.tolist())


def percentiles(priced: pd.DataFrame) -> pd.Series:
    """Where each trade's price fell, in the noise of the seasons before it."""
    found = pd.Series(np.nan, index=priced.index)
    for _, earlier, tested in walk_forward(priced["season"], priced["season"].unique()):
        if earlier.sum() >= LEAST_HISTORY:
            noise = price_noise(priced[earlier])
            trades = priced.loc[tested, ["log_ratio", "best_pick", "future"]]
            found[tested] = [noise.level(*trade) for trade in trades.itertuples(index=False)]
    return found


def coverage(priced: pd.DataFrame) -> pd.DataFrame:
    """The share of trades inside their range, by kind. Needs the column percentile."""
    tested = priced.dropna(subset="percentile")
    inside = (tested["percentile"] - 0.5).abs() <= RANGE_LEVEL / 2
    kinds = {
        "all": tested["season"] > 0,
        "same-year picks only": ~tested["future"],
        "with a future pick": tested["future"],
        "best pick 1-32": tested["best_pick"] <= 32,
        "best pick 33-100": tested["best_pick"].between(33, 100),
        "best pick after 100": tested["best_pick"] > 100,
    }
    rows = [(kind, chosen.sum(), inside[chosen].mean()) for kind, chosen in kinds.items()]
    return pd.DataFrame(rows, columns=["kind", "trades", "inside"])
