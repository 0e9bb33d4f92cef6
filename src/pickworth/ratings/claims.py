"""The text's claims, tried on our reconstruction of its method."""

import numpy as np
import pandas as pd

from pickworth.core.reporting.claims import Claim, holds_if
from pickworth.ratings.weighted_wins import fractional_win, rate

TEXT_SEASON = 2014
# Its picks for that season's playoffs: winner, then loser.
TEXT_PICKS = (
    ("BAL", "PIT"), ("IND", "CIN"), ("DAL", "DET"), ("ARI", "CAR"), ("NE", "BAL"), ("DEN", "IND"),
    ("GB", "DAL"), ("SEA", "CAR"), ("SEA", "GB"), ("NE", "IND"), ("SEA", "NE"),
)  # fmt: skip
TEXT_K, TEXT_UPSETS, TEXT_RIGHT = 6.5, 0.25, 8


def text_ratings(games: pd.DataFrame) -> pd.Series:
    return rate(games[(games.season == TEXT_SEASON) & (games.game_type == "REG")])


def playoff_picks(games: pd.DataFrame) -> pd.DataFrame:
    """Return the text's pick, ours and the winner of each playoff game of its season."""
    ratings = text_ratings(games)
    picked = {frozenset(pair): pair[0] for pair in TEXT_PICKS}
    playoffs = games[(games.season == TEXT_SEASON) & (games.game_type != "REG")]
    return pd.DataFrame(
        {
            "round": game.game_type,
            "game": f"{game.away_team} v {game.home_team}",
            "text": picked[frozenset((game.home_team, game.away_team))],
            "ours": ratings[[game.home_team, game.away_team]].idxmax(),
            "winner": game.home_team if game.result > 0 else game.away_team,
        }
        for game in playoffs.itertuples()
    )


def text_claims(games: pd.DataFrame, slopes: pd.DataFrame, bands: pd.DataFrame) -> list[Claim]:
    """Judge the claims, given the tables of `k_by_season` and `upsets_by_gap`."""
    ratings, picks = text_ratings(games), playoff_picks(games)
    same, right = (picks.ours == picks.text).sum(), (picks.ours == picks.winner).sum()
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
            "The text's own formula.",
        ),
        Claim(
            f"The ratings pick the {TEXT_SEASON} playoffs",
            f"{TEXT_RIGHT} of {len(TEXT_PICKS)}",
            f"{right} of {len(picks)}",
            holds_if(right == TEXT_RIGHT and same == len(picks), right == TEXT_RIGHT),
            f"{same} of our {len(picks)} picks are the text's.",
        ),
        Claim(
            "Baltimore ranks above Cincinnati, Pittsburgh and Indianapolis",
            "above all three",
            ", ".join(f"{team} {ratings[team]:.3f}" for team in ("BAL", *behind.index)),
            holds_if(behind.all(), behind.any()),
            "The text does not give its schedule adjustment; ours is a reconstruction.",
        ),
        Claim(
            "About a quarter of football games are upsets",
            f"{TEXT_UPSETS:.0%}",
            f"{fitted.upset_rate:.1%} in sample, {honest.upset_rate:.1%} from earlier games",
            holds_if(*(abs(row.upset_rate - TEXT_UPSETS) < 0.05 for row in (honest, fitted))),
            "In sample, each game has helped to set the ratings that judge it. "
            "Within five points counts as agreement.",
        ),
        Claim(
            "Upsets are few once the gap passes 0.2",
            "few (in debate)",
            f"{wide_rate.in_sample:.1%} in sample, {wide_rate.earlier:.1%} from earlier games",
            holds_if(wide_rate.earlier < 0.15, wide_rate.in_sample < 0.15),
            "Under 15% counts as few.",
        ),
        Claim(
            "The chance of winning is logistic in the gap, with k near 6.5",
            f"{TEXT_K} (in debate)",
            f"{fitted.k:.1f} in sample, {honest.k:.1f} from earlier games",
            "cannot be tested",
            "The text's k is from a season of college debate, whose results we do not have.",
        ),
    ]
