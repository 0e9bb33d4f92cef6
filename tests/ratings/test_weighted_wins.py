from math import exp

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from pickworth.ratings.claims import playoff_picks, published_season_ratings
from pickworth.ratings.upsets import fit_k, upsets
from pickworth.ratings.weighted_wins import fractional_win, rate, rating_gaps


@pytest.mark.parametrize(
    ("margin", "share"), [(0, 0.5), (3, 0.5), (3.5, 0.5), (16, 1 / (1 + exp(-2.5))), (1e6, 1)]
)
def test_a_close_game_is_half_and_the_loser_gets_the_rest(margin, share):
    assert fractional_win(np.array([margin, -margin])) == pytest.approx([share, 1 - share])


def test_three_teams_worked_by_hand():
    # A beats B and B beats C. A has its own win and B's; B's loss is to a team with none.
    games = pd.DataFrame({"home_team": ["A", "C"], "away_team": ["B", "B"], "result": [999, -999]})
    assert rate(games).to_dict() == pytest.approx({"A": 1, "B": 0.5, "C": 0})


def test_the_2014_season_gives_the_published_picks(games):
    ratings, picks = published_season_ratings(games), playoff_picks(games)
    assert ratings.nlargest(3).round(3).to_dict() == {"SEA": 0.706, "NE": 0.695, "DEN": 0.686}
    assert ratings["IND"] > ratings["BAL"] > max(ratings["PIT"], ratings["CIN"])
    assert (picks.ours == picks.published).sum() == 11
    assert (picks.ours == picks.winner).sum() == 8


def test_gaps_match_rating_the_earlier_days_afresh(games):
    two = games[games.season.isin([2021, 2022])]
    gaps, season = rating_gaps(two), two[two.season == 2022]
    for row, game in season.iloc[20::25].iterrows():
        for basis, known in (
            ("earlier", season[season.gameday < game.gameday]),
            ("in_sample", season),
        ):
            ratings = rate(known)
            assert gaps[basis][row] == pytest.approx(
                ratings[game.home_team] - ratings[game.away_team]
            )
    assert gaps.earlier[two.week == 1].isna().all()


def test_k_is_recovered_and_its_interval_covers():
    rng = np.random.default_rng(0)
    gaps = rng.normal(0, 0.2, (400, 256))
    fits = [fit_k(gap, (rng.random(256) < expit(6.5 * gap)) * 1.0) for gap in gaps]
    assert np.median([fit.k for fit in fits]) == pytest.approx(6.5, abs=0.2)
    assert 0.92 < np.mean([fit.low < 6.5 < fit.high for fit in fits]) < 0.98


@pytest.mark.parametrize("won", [[1, 0], [0, 1]])
def test_k_is_unknown_when_nothing_limits_it(won):
    assert np.isnan(fit_k(np.array([0.2, -0.1]), np.array(won, float)).k)


def test_upsets_leave_out_ties_and_level_teams():
    gap = np.array([0.1, -0.1, 0.15, 0.1, 0.0, np.nan])
    table = upsets(gap, np.array([3, 7, 1, 0, 3, 3]), np.array([0, 0.2, 1]))
    assert table[["games", "upsets", "low", "high"]].to_numpy().tolist() == [
        pytest.approx([3, 1, 0.0615, 0.7923], abs=1e-4)  # Wilson's formula, worked by hand
    ]
