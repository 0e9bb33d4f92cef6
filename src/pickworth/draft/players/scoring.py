"""How well each season's trades were priced from the seasons before it."""

from collections.abc import Mapping, Sequence
from statistics import median

import pandas as pd

from pickworth.core.evaluation import cluster_means, interval
from pickworth.draft.prices.veterans.deals import Deal
from pickworth.draft.prices.veterans.model import VeteranModel
from pickworth.draft.prices.veterans.profile import STAR
from pickworth.draft.trades.rounds import REGULAR_PICKS


def held_out(deals: Sequence[Deal], models: Mapping[int, VeteranModel]) -> pd.DataFrame:
    """A row a trade. The constant is the median price of earlier seasons."""
    rows = []
    for deal in deals:
        if model := models.get(deal.season):
            pick, low, high = model.price(deal.player)
            rows.append(
                {
                    "season": deal.season,
                    "player": deal.player.name,
                    "real_pick": deal.pick,
                    "predicted_pick": pick,
                    "low": low,
                    "high": high,
                    "constant": median(d.pick for d in deals if d.season < deal.season),
                    "position": deal.player.position,
                    "age": int(deal.player.age),
                    "production": deal.player.production,
                }
            )
    # The desk states a range in whole picks, and that is the range to be judged.
    return (
        pd.DataFrame(rows)
        .round(2)
        .round({"real_pick": 0, "low": 0, "high": 0, "predicted_pick": 0, "constant": 0})
    )


def scores(tested: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The misses for all trades, for kinds of player and for each season, with 95% intervals."""
    groups = {
        "every_trade": tested,
        "star_producers": tested[tested["production"] >= STAR],
        # Chosen by the answer, so any honest model looks too cheap on these.
        "fetched_a_first": tested[tested["real_pick"] <= REGULAR_PICKS],
        "traded_quarterbacks": tested[tested["position"] == "QB"],
        **{str(season): rows for season, rows in tested.groupby("season")},
    }
    rows = [{"group": name, **_score(rows, seed)} for name, rows in groups.items() if len(rows)]
    return pd.DataFrame(rows).round(4)


def _score(tested: pd.DataFrame, seed: int) -> dict[str, float]:
    misses = tested[["predicted_pick", "constant"]].sub(tested["real_pick"], axis=0).abs()
    ours, constant = misses.mean()
    resampled = cluster_means(misses, seed=seed)
    low, high = interval(1 - resampled[:, 0] / resampled[:, 1].clip(1e-9))
    return {
        "trades": len(tested),
        "median_real_pick": tested["real_pick"].median(),
        "median_predicted_pick": tested["predicted_pick"].median(),
        "mean_miss": ours,
        "constant_miss": constant,
        "miss_saved": 1 - ours / constant,
        "miss_saved_low": low,
        "miss_saved_high": high,
        "within_a_round": (misses["predicted_pick"] <= REGULAR_PICKS).mean(),
        "range_covers": tested["real_pick"].between(tested["low"], tested["high"]).mean(),
        "range_width": (tested["high"] - tested["low"]).mean(),
    }
