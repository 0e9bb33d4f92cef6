import shutil

import pytest
from pytest import approx

from pickworth import UserError, find_chart, find_packages
from pickworth.draft.desk.capital import draft_capital
from pickworth.draft.desk.context import Prices
from pickworth.draft.desk.holdings import who_holds
from pickworth.draft.trades.model import Pick
from pickworth.draft.trades.selections import SELECTIONS_FILE


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_pick_is_counted_once_and_the_total_is_the_charts():
    capital, chart = draft_capital(season=2027, chart="johnson"), find_chart("johnson")
    teams = capital.as_dict()["teams"]
    picks = [(pick["round"], pick["original"]) for team in teams for pick in team["picks"]]
    assert len(picks) == len(set(picks)) == 224
    assert [team["points"] for team in teams] == sorted((t["points"] for t in teams), reverse=True)
    assert all(team["low"] < team["points"] < team["high"] for team in teams)
    firsts = sum(p["points"] for team in teams for p in team["picks"] if p["round"] == 1)
    assert firsts == approx(sum(chart.values[:32]), rel=0.002)
    assert teams[0]["team"] == "NYJ"  # three first-round picks
    assert capital.as_of in str(capital) and capital.odds_date in str(capital)


def test_the_range_of_a_teams_own_picks_is_that_of_its_slot():
    (team,) = draft_capital("DET", season=2027, order=b"round,original,owner\n7,KC,NE").teams
    prices, below = Prices.here(2027, None), 0.0
    slots = [prices.slots(Pick(2027, round, original="DET")) for round in range(1, 8)]
    for place in range(32):
        if (below := below + slots[0][place][1]) >= 0.1:
            break
    assert team.high == approx(sum(prices.market_chart.value(s[place][0]) for s in slots), rel=0.03)


def test_a_draft_order_overrides_our_records():
    order = b"pick,team\n1,KC\n2,NE\n3,NE\n2028-R1,KC\n"
    capital = draft_capital(season=2027, chart="johnson", order=order)
    assert [team[:5] for team in capital.teams] == [
        ("NE", 1, 4800, 4800, 4800),
        ("KC", 2, 3000, 3000, 3000),
    ]
    longer = draft_capital("Chiefs", season=2027, chart="johnson", order=order, drafts=2)
    assert list(longer.to_frame()["pick"]) == ["1", "2028-R1"] and longer.teams[0].rank == 2
    assert len(repr(longer)) < 80 and longer._repr_html_().count("<tr>") == 3


def test_a_past_draft_names_the_download_and_then_stands_as_on_its_eve(source):
    with pytest.raises(UserError, match="pickworth data fetch"):
        draft_capital(season=2025)
    SELECTIONS_FILE.parent.mkdir(parents=True)
    shutil.copy(source("nflverse/draft_picks.csv"), SELECTIONS_FILE)
    # Jacksonville moved from 5 to 2 on the first night.
    assert [who_holds(2025, day).owner(2) for day in (None, "2025-05-01")] == ["CLE", "JAX"]
    # The ledgers hold draft-day swaps alone, which cannot give the holdings of an autumn.
    with pytest.raises(UserError, match="lack those with a player"):
        who_holds(as_of="2025-10-01")
    with pytest.raises(UserError, match="only as far ahead as 2028"):
        who_holds(2029, "2025-10-01")
    found = find_packages("Jaguars", up_to=2, season=2025)
    assert found.partners == ["CLE"] and not found.assumption
    assert found.packages[0].give[0].number == 5
