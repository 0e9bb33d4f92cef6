import json
from datetime import date

import pytest

from pickworth.core.errors import UserError
from pickworth.draft.desk import player as desk
from pickworth.draft.desk.player import AmbiguousPlayer, NoPrice, UnknownPlayer, price_player
from pickworth.draft.trades.readers import read_trades

TODAY = "2026-06-01"


@pytest.mark.parametrize(
    "typed",
    ["A.J. Starr Jr.", "aj starr", "A. J. STARR", "Starr", "WR A.J. Starr", "Starr (Eagles)"],
)
def test_a_name_is_found_however_it_is_typed(league, typed):
    assert price_player(typed, TODAY).player == "A.J. Starr Jr."


def test_a_name_means_the_man_who_was_playing_then(league):
    assert price_player("Patrick Nunez", TODAY).player == "Pat Núñez II"
    assert price_player("Pat Nunez", "2017-03-01").player == "Patrick Núñez"
    assert price_player("Sam Twin", "2021-03-01").position == "WR"
    with pytest.raises(UnknownPlayer):
        price_player("Top Rookie", "2026-03-01")


def test_each_choice_of_an_ambiguous_name_names_one_player(league):
    with pytest.raises(AmbiguousPlayer) as error:
        price_player("Sam Twin", TODAY)
    assert {price_player(each, TODAY).team for each in error.value.choices} == {"DAL", "GB"}
    done = league("player", "Sam", "Twin")
    assert done.returncode == 2 and "TE Sam Twin GB" in done.stderr


@pytest.mark.parametrize(
    ("name", "as_of", "error", "words"),
    [
        ("Old Hand", TODAY, NoPrice, "last played in 2021"),
        ("Star", TODAY, UnknownPlayer, "Did you mean Starr"),
        ("", TODAY, UnknownPlayer, "Give one"),
        ("Starr", "4/28/2022", UserError, "Write the date as"),
        ("Starr", "2016-12-31", UserError, "before 2017"),
        ("Starr", "9999-01-01", UserError, "too far ahead"),
    ],
)
def test_what_has_no_price_is_refused_with_its_cause(league, name, as_of, error, words):
    with pytest.raises(error, match=words):
        price_player(name, as_of)


def test_a_man_who_retired_later_had_a_price_in_his_day(league):
    assert price_player("Old Hand", "2018-03-01").pick < 100


def test_the_extremes_make_football_sense(league):
    star, rookie, kicker, tackle = (
        price_player(name, TODAY) for name in ("Starr", "Top Rookie", "Long Leg", "tackle")
    )
    assert star.pick <= 10 and "beyond the real trades" in star.caution
    assert (rookie.pick, rookie.caution) == (9, None)
    assert kicker.pick > 200
    assert "blocking" in tackle.headline()
    for price in (star, rookie, kicker, tackle):
        assert 1 <= price.low <= price.pick <= price.high <= 262
        assert price.points_low <= price.points <= price.points_high
        assert price.drivers[-1].pick == price.pick
        assert price.drivers[0].pick - sum(driver.effect for driver in price.drivers) == price.pick


def test_a_season_that_is_not_in_the_data_is_named_and_is_no_absence(league):
    before, after = (price_player("Sam Twin DAL", day) for day in ("2026-07-01", "2026-12-01"))
    assert after.drivers[1] == before.drivers[1]
    assert "snap_counts_2026" in " ".join(after.notes)
    assert "snap_counts_2026" not in " ".join(before.notes)


def test_similar_trades_are_earlier_ones_of_players_like_him(league, monkeypatch):
    monkeypatch.setattr(desk, "known_trades", lambda: read_trades("data/raw/nflverse/trades.csv"))
    price = price_player("w35", date(2018, 3, 15))
    assert len(price.comparables) == 5
    assert all(each.date < "2018-03-15" and each.production > 0.8 for each in price.comparables)
    assert all(each.paid == str(each.pick) for each in price.comparables)
    assert "of 2014-2017" in price.notes[-1]


def test_later_games_change_no_price(tables, save):
    save(tables)
    days = ("2022-10-20", "2022-12-01")
    before = [price_player("Sam Twin DAL", day) for day in days]
    stats = tables["stats_player_week"]
    later = stats["gameday"] >= days[0]
    stats.loc[later, "receiving_yards"] = 200 - stats["receiving_yards"]
    save(tables)
    after = [price_player("Sam Twin DAL", day) for day in days]
    assert after[0] == before[0]
    assert after[1].pick < before[1].pick


def test_json_a_table_and_a_notebook_hold_the_same_price(league):
    price = price_player("tackle", TODAY)
    printed = json.loads(league("player", "tackle", "--as-of", TODAY, "--json").stdout)
    assert printed == price.as_dict()
    assert {"player", "pick", "low", "high", "comparables"} <= printed.keys()
    assert price.to_frame()["pick"].tolist() == [price.pick]
    assert f"pick {price.pick}" in league("player", "tackle", "--as-of", TODAY).stdout
    assert "&lt;b&gt;Big" in price._repr_html_() and len(repr(price)) < 80


def test_with_no_download_it_names_the_command(run_cli, tmp_path):
    done = run_cli("player", "A.J. Brown")
    assert done.returncode == 2 and "`pickworth data fetch`" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_rookie_whom_the_lists_give_different_ids_is_one_man(tables, save):
    players = tables["players"]
    listed = {"gsis_id": "00-1", "display_name": "Top Rookie", "position": "QB", "draft_pick": 9}
    players.loc[len(players)] = listed | {"rookie_season": 2026, "draft_year": 2026}
    save(tables)
    assert price_player("Top Rookie", TODAY).pick == 9
