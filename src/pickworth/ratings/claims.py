"""The two posts' claims, tried on our reconstruction of their method."""

import numpy as np
import pandas as pd

from pickworth.core.reporting.claims import Claim, holds_if
from pickworth.core.teams import team_name
from pickworth.ratings.weighted_wins import fractional_win, rate

PUBLISHED_SEASON = 2014
# The picks in "N.F.L rankings" for that season's playoffs: winner, then loser.
PUBLISHED_PICKS = (
    ("BAL", "PIT"), ("IND", "CIN"), ("DAL", "DET"), ("ARI", "CAR"), ("NE", "BAL"), ("DEN", "IND"),
    ("GB", "DAL"), ("SEA", "CAR"), ("SEA", "GB"), ("NE", "IND"), ("SEA", "NE"),
)  # fmt: skip
PUBLISHED_K, PUBLISHED_UPSETS, PUBLISHED_RIGHT = 6.5, 0.25, 8


def published_season_ratings(games: pd.DataFrame) -> pd.Series:
    return rate(games[(games.season == PUBLISHED_SEASON) & (games.game_type == "REG")])


def playoff_picks(games: pd.DataFrame) -> pd.DataFrame:
    """Return the published pick, ours and the winner of each playoff game of its season."""
    ratings = published_season_ratings(games)
    picked = {frozenset(pair): pair[0] for pair in PUBLISHED_PICKS}
    playoffs = games[(games.season == PUBLISHED_SEASON) & (games.game_type != "REG")]
    return pd.DataFrame(
        {
            "round": game.game_type,
            "away_team": game.away_team,
            "home_team": game.home_team,
            "published": picked[frozenset((game.home_team, game.away_team))],
            "ours": ratings[[game.home_team, game.away_team]].idxmax(),
            "winner": game.home_team if game.result > 0 else game.away_team,
        }
        for game in playoffs.itertuples()
    )


def judge_claims(games: pd.DataFrame, slopes: pd.DataFrame, bands: pd.DataFrame) -> list[Claim]:
    """Judge the claims, given the tables of `k_by_season` and `upsets_by_gap`."""
    ratings, picks = published_season_ratings(games), playoff_picks(games)
    same, right = (picks.ours == picks.published).sum(), (picks.ours == picks.winner).sum()
    behind = ratings[["CIN", "PIT", "IND"]] < ratings["BAL"]
    pooled = slopes[slopes.season == "all"].set_index("basis")
    fitted, honest = pooled.loc["in_sample"], pooled.loc["earlier"]
    wide = bands[bands.gap_from > 0.199].groupby("basis")[["upsets", "games"]].sum()
    wide_rate = wide.upsets / wide.games
    big_win = float(fractional_win(np.array(16.0)))
    return [
        Claim(
            "A 16-point win counts as most of a win",
            "above 0.90",
            f"{big_win:.3f}",
            holds_if(big_win > 0.9),
            "The post's own formula.",
        ),
        Claim(
            f"The ratings pick the {PUBLISHED_SEASON} playoffs",
            f"{PUBLISHED_RIGHT} of {len(PUBLISHED_PICKS)}",
            f"{right} of {len(picks)}",
            holds_if(right == PUBLISHED_RIGHT and same == len(picks), right == PUBLISHED_RIGHT),
            f"{same} of our {len(picks)} picks are the post's.",
        ),
        Claim(
            "Baltimore ranks above Cincinnati, Pittsburgh and Indianapolis",
            "above all three",
            ", ".join(f"{team_name(team)} {ratings[team]:.3f}" for team in ("BAL", *behind.index)),
            holds_if(behind.all(), behind.any()),
            "The post does not give its schedule adjustment; ours is a reconstruction.",
        ),
        Claim(
            "About a quarter of football games are upsets",
            f"{PUBLISHED_UPSETS:.0%}",
            _both(fitted.upset_rate, honest.upset_rate, ".1%"),
            holds_if(*(abs(row.upset_rate - PUBLISHED_UPSETS) < 0.05 for row in (honest, fitted))),
            "With hindsight, each game has helped to set the ratings that judge it. "
            "Within five points counts as agreement.",
        ),
        Claim(
            "Upsets are few once the gap passes 0.2",
            "few (in college debating)",
            _both(wide_rate.in_sample, wide_rate.earlier, ".1%"),
            holds_if(wide_rate.earlier < 0.15, wide_rate.in_sample < 0.15),
            "Under 15% counts as few.",
        ),
        Claim(
            "The chance of winning is logistic in the gap, with k near 6.5",
            f"{PUBLISHED_K} (in college debating)",
            _both(fitted.k, honest.k, ".1f"),
            "cannot be tested",
            "The post's k is from a season of college debate, whose results we do not have.",
        ),
    ]


def _both(hindsight: float, earlier: float, spec: str) -> str:
    return f"{hindsight:{spec}} with hindsight, {earlier:{spec}} from earlier games"
