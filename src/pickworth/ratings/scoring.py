"""How well the ratings, the game forecasts and the draft slots did."""

import numpy as np
import pandas as pd

from pickworth.core.evaluation import brier, cluster_means, compare_forecasts, interval
from pickworth.ratings.forecast import elo_forecast, logistic_forecast
from pickworth.ratings.slots import JOHNSON, summarise
from pickworth.ratings.upsets import count_upsets, fit_k, upsets
from pickworth.ratings.weighted_wins import outcome, rating_gaps

OURS = "Kalman filter"
GAP_EDGES = np.r_[np.arange(0, 0.51, 0.05), 1.0]
BASES = ("in_sample", "earlier")


def regular_gaps(games: pd.DataFrame) -> pd.DataFrame:
    """Return each finished regular season's games: `season`, `result` and two rating gaps.

    Rated on a few weeks, every winner looks the better team, so a season in progress waits.
    """
    regular = games[(games.game_type == "REG") & games.result.notna()]
    in_progress = regular.season == regular.season.max()
    if games.result[(games.season == regular.season.max()) & (games.game_type == "REG")].hasnans:
        regular = regular[~in_progress]
    return regular[["season", "result"]].join(rating_gaps(regular))


def k_by_season(gaps: pd.DataFrame) -> pd.DataFrame:
    """Fit k and count upsets for each season, and for "all", on both kinds of gap."""
    rows = []
    for season, part in [("all", gaps), *gaps.groupby("season")]:
        for basis in BASES:
            gap, margin = part[basis].to_numpy(), part.result.to_numpy()
            count = count_upsets(gap, margin, GAP_EDGES)[["games", "upsets"]].sum()
            rows.append(
                {"season": season, "basis": basis, **fit_k(gap, outcome(margin))._asdict()}
                | {**count, "tied_or_level": len(part) - count.games}
            )
    return pd.DataFrame(rows).assign(upset_rate=lambda table: table.upsets / table.games)


def upsets_by_gap(gaps: pd.DataFrame) -> pd.DataFrame:
    tables = {b: upsets(gaps[b].to_numpy(), gaps.result.to_numpy(), GAP_EDGES) for b in BASES}
    return pd.concat(tables, names=["basis"]).reset_index(0)


def rival_forecasts(games: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """Return each method's chance of a home win, one column a method."""
    return pd.DataFrame(
        {
            "Weighted wins": logistic_forecast(games, rating_gaps(games).earlier.fillna(0)),
            "Elo": elo_forecast(games),
            OURS: games.game_id.map(ours.set_index("game_id").p_home),
            "Closing spread": logistic_forecast(games, games.spread_line),
        }
    )


def score_forecasts(games: pd.DataFrame, chances: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Score each method, and its gap to ours, with intervals from resampling whole weeks."""
    won = outcome(games.result.to_numpy())
    table = compare_forecasts(chances, won, games.season * 100 + games.week, OURS, seed=seed)
    # A forecast of exactly a half is half right.
    right = outcome((chances.to_numpy() - 0.5) * (won[:, None] - 0.5))
    table.insert(1, "games", len(games))
    return table.assign(winners_picked=right[won != 0.5].mean(axis=0))


def brier_by_season(games: pd.DataFrame, chances: pd.DataFrame) -> pd.DataFrame:
    errors = brier(chances, outcome(games.result.to_numpy())[:, None])
    seasons = pd.Index(games.season)
    return pd.DataFrame(errors, seasons, chances.columns).groupby("season").mean().reset_index()


def score_slots(
    slots: pd.DataFrame, real: pd.DataFrame, seasons: tuple[int, int], seed: int
) -> pd.DataFrame:
    """Score the springs' slots for the drafts that these seasons decided, by years ahead.

    Misses are in slots, and the interval is from resampling whole drafts.
    """
    real = real[["draft", "team", "slot"]]
    before = real.rename(columns={"draft": "as_of_season", "slot": "last_slot"})
    both = summarise(slots).merge(real).merge(before, how="left")
    both = both[(both.draft - 1).between(*seasons)]
    rows = []
    for ahead, part in both.groupby(both.draft - both.as_of_season):
        miss = (part["median"] - part.slot).abs()
        low, high = interval(cluster_means(miss, part.draft, seed=seed))
        rows.append(
            {
                "drafts_ahead": ahead,
                "picks": len(part),
                "miss": miss.mean(),
                "low": low,
                "high": high,
                "mid_round_miss": (part.slot - 16.5).abs().mean(),
                "same_slot_miss": (part.slot - part.last_slot).abs().mean(),
                "coverage": part.slot.between(part.low, part.high).mean(),
                "range_width": (part.high - part.low + 1).mean(),
            }
        )
    return pd.DataFrame(rows)


def worth_by_finish(slots: pd.DataFrame, real: pd.DataFrame) -> pd.DataFrame:
    """Price a first-round pick by its team's slot that spring: as forecast and as it turned out."""
    worth = summarise(slots)
    worth = worth.merge(real[["draft", "team"]].assign(realised=JOHNSON[real.slot - 1]))
    worth = worth.merge(real[["draft", "team", "slot"]].rename(columns={"draft": "as_of_season"}))
    worth["drafts_ahead"] = worth.draft - worth.as_of_season
    worth["slot_from"] = (worth.slot - 1) // 4 * 4 + 1
    return worth.groupby(["drafts_ahead", "slot_from"], as_index=False).agg(
        picks=("team", "size"),
        forecast=("johnson", "mean"),
        realised=("realised", "mean"),
        standard_error=("realised", "sem"),
    )
