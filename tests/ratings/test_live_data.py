"""The study's steps on sources as a publisher serves them in the middle of a season."""

import numpy as np
import pandas as pd
import pytest

from pickworth.ratings import steps
from pickworth.ratings.settings import RatingsSettings

SETTINGS = RatingsSettings(simulations=100, test_seasons=(2015, 2017))


@pytest.mark.parametrize("today", ["2017-06-01", "2017-09-08", "2018-01-10"])
def test_an_unfinished_season_and_a_malformed_trade(source, tmp_path, capsys, today):
    games = pd.read_parquet(source("nflverse/games.parquet")).query("2012 <= season <= 2017")
    unplayed = games.gameday >= today
    games.loc[unplayed, ["result", "home_score", "away_score", "spread_line"]] = np.nan
    games.loc[games.game_id == "2016_01_CAR_DEN", "spread_line"] = np.nan
    games = games[~unplayed | (games.game_type == "REG")].assign(new_column=1)
    games.to_parquet(schedule := tmp_path / "games.parquet")
    trades = pd.read_csv(source("nflverse/trades.csv")).query("2012 <= season <= 2017")
    trades.loc[trades.pick_season.first_valid_index(), "pick_season"] = 4
    trades.to_csv(tmp_path / "trades.csv", index=False)

    passing = [source("nflverse/stats_player_week_2016.parquet")]
    forecasts = steps.forecast(schedule, passing)["forecasts"]
    slots = steps.simulate(schedule, SETTINGS, 0)
    picks = source("nflverse/draft_picks.csv")
    out = steps.judge(
        schedule, forecasts, slots["slots"], picks, [tmp_path / "trades.csv"], SETTINGS, 0
    )

    last_game = games.gameday[games.result.notna()].max()
    assert set(slots["slots_now"].results_to) == set(out["outlook"].results_to) == {last_game}
    assert {2018, 2019, 2020} <= set(slots["slots_now"].draft)
    assert out["k"].k.between(0, 15).all()
    assert out["left_out"].game_id.tolist() == ["2016_01_CAR_DEN"]
    assert out["first_rounds"].draft.max() == 2017
    assert "Left out" in capsys.readouterr().err
