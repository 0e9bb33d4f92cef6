"""The method of "N.F.L rankings": fractional wins, a schedule adjustment and a logistic chance.

That post does not give its schedule adjustment, so `weighted_wins` is a reconstruction.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit


class WinCurve(NamedTuple):
    """Margins up to `close` are half a win; `scale` sets how fast larger ones near a whole."""

    close: float = 3.5
    scale: float = 5.0


NFL_CURVE = WinCurve()


def fractional_win(margin: np.ndarray, curve: WinCurve = NFL_CURVE) -> np.ndarray:
    """Return the share of a win for the side with this margin; its opponent gets the rest.

    The post's formula gives 0 for a close game. Its prose gives half, as here.
    """
    winner = expit(np.maximum(np.abs(margin) - curve.close, 0) / curve.scale)
    return np.where(margin > 0, winner, 1 - winner)


def weighted_wins(shares: np.ndarray) -> np.ndarray:
    """Rate teams from `shares[..., a, b]`, a's fractional wins over b. No games gives NaN."""

    def with_opponents(matrix: np.ndarray) -> np.ndarray:
        own = matrix.sum(axis=-1, keepdims=True)
        return (own + matrix @ own)[..., 0]

    wins, losses = with_opponents(shares), with_opponents(shares.swapaxes(-1, -2))
    with np.errstate(invalid="ignore"):
        return wins / (wins + losses)


def number_teams(games: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Return each game's home and away team as a position in the sorted list of teams."""
    numbers, teams = pd.factorize(pd.concat([games.home_team, games.away_team]), sort=True)
    return numbers[: len(games)], numbers[len(games) :], teams


def rate(games: pd.DataFrame, curve: WinCurve = NFL_CURVE) -> pd.Series:
    """Rate every team on the played games (`home_team`, `away_team`, home margin `result`)."""
    home, away, teams = number_teams(games)
    day = np.zeros(len(games), int)
    shares = _daily_shares(day, home, away, games.result.to_numpy(float), len(teams), curve)
    return pd.Series(weighted_wins(shares[0]), teams, name="rating")


def _daily_shares(
    day: np.ndarray,
    home: np.ndarray,
    away: np.ndarray,
    margin: np.ndarray,
    teams: int,
    curve: WinCurve,
) -> np.ndarray:
    played = ~np.isnan(margin)
    share = fractional_win(margin[played], curve)
    shares = np.zeros((day.max(initial=0) + 1, teams, teams))
    np.add.at(shares, (day[played], home[played], away[played]), share)
    np.add.at(shares, (day[played], away[played], home[played]), 1 - share)
    return shares


def rating_gaps(games: pd.DataFrame, curve: WinCurve = NFL_CURVE) -> pd.DataFrame:
    """Return each game's home rating less its away rating, in two ways.

    `in_sample` rates on all of that season's games, this one included. `earlier` rates on the
    season's earlier days only, and is NaN until both teams have played.
    """
    home, away, teams = number_teams(games)
    margin, dates = games.result.to_numpy(float), pd.factorize(games.gameday, sort=True)[0]
    gaps = np.empty((len(games), 2))
    for rows in games.groupby("season").indices.values():
        day = np.unique(dates[rows], return_inverse=True)[1] + 1
        hosts, guests = home[rows], away[rows]
        shares = _daily_shares(day, hosts, guests, margin[rows], len(teams), curve)
        ratings = weighted_wins(shares.cumsum(axis=0))
        gaps[rows, 0] = ratings[-1, hosts] - ratings[-1, guests]
        gaps[rows, 1] = ratings[day - 1, hosts] - ratings[day - 1, guests]
    return pd.DataFrame(gaps, games.index, ["in_sample", "earlier"])


def outcome(margin: np.ndarray) -> np.ndarray:
    """Return 1 for a win, 0 for a loss and a half for a tie."""
    return (np.sign(margin) + 1) / 2
