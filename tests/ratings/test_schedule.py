import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.games.schedule import read_schedule


def test_moved_franchises_take_todays_codes(source):
    games = read_schedule(source("nflverse/games.parquet")).set_index("game_id")
    assert games.home_team.nunique() == 32
    assert games.loc["2014_11_OAK_SD", ["away_team", "home_team"]].tolist() == ["LV", "LAC"]
    assert games.gameday.is_monotonic_increasing


def test_another_table_is_refused(tmp_path):
    pd.DataFrame({"game_id": ["a"]}).to_parquet(tmp_path / "other.parquet")
    with pytest.raises(UserError, match="lacks season"):
        read_schedule(tmp_path / "other.parquet")
