from datetime import date
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickworth.core.errors import UserError
from pickworth.core.fits import PACKAGED
from pickworth.draft.players import fitting, steps
from pickworth.draft.players.settings import PlayersSettings
from pickworth.draft.prices.veterans import downloads
from pickworth.draft.prices.veterans.deals import Deal, one_player_deals
from pickworth.draft.prices.veterans.model import load_models, pick_at
from pickworth.draft.prices.veterans.names import find_player
from pickworth.draft.prices.veterans.profile import Profile, profile_on
from pickworth.draft.trades.model import Pick, Player, Trade

MODELS = load_models(PACKAGED / "players.json")
LATEST = MODELS[max(MODELS)]
SOMEONE = Profile("x", "X", date(2024, 3, 1), "WR", None, 26, 50, 2020, 4, 70, 0, 0.5, 0.5, 0.6)


def run_study():
    trades = Path("data/raw/nflverse/trades.csv")
    return steps.fit(trades, downloads.downloaded(), PlayersSettings(), 0)


def test_changing_later_seasons_changes_no_prediction(tables, save):
    save(tables)
    before = run_study()["heldout"]
    stats, trades = tables["stats_player_week"], tables["trades"]
    stats.loc[stats["season"] >= 2018, "receiving_yards"] = 100 - stats["receiving_yards"]
    trades.loc[trades["season"] >= 2018, "pick_number"] = 251 - trades["pick_number"]
    save(tables)
    after = run_study()["heldout"]
    forecast = ["predicted_pick", "low", "high", "constant"]
    known = before["season"] <= 2018
    assert after.loc[known, forecast].equals(before.loc[known, forecast])
    assert (after.loc[~known, forecast] != before.loc[~known, forecast]).any().all()


def test_too_few_trades_are_refused(tables, save):
    save(tables | {"trades": tables["trades"].query("season > 2015")})
    with pytest.raises(UserError, match="There are 15 before"):
        run_study()


def simulated_deals(count, seed):
    rng = np.random.default_rng(seed)
    deals = []
    for _ in range(count):
        level = rng.uniform(0, 1.1)
        player = SOMEONE._replace(
            position=rng.choice(["QB", "WR", "RB", "DL"]),
            age=rng.uniform(23, 35),
            draft_pick=int(rng.integers(1, 260)),
            years=rng.uniform(1, 8),
            weeks=200,
            per_game=level,
            per_week=level * rng.uniform(0.5, 1),
            snap_share=rng.uniform(0, 1),
        )
        pick = pick_at(LATEST.score(player) + rng.normal(0, 0.5))
        deals.append(Deal(int(rng.integers(2014, 2017)), player, pick, ""))
    return deals


def test_known_prices_are_recovered_and_the_range_holds_four_in_five():
    model, fresh = fitting.fit_model(simulated_deals(2000, 0)), simulated_deals(1000, 1)
    prices = np.array([model.price(deal.player) for deal in fresh])
    true = [LATEST.price(deal.player).value for deal in fresh]
    real = np.array([deal.pick for deal in fresh])
    assert np.abs(prices[:, 0] - true).mean() < 3
    assert ((prices[:, 1] <= real) & (real <= prices[:, 2])).mean() == pytest.approx(0.8, abs=0.04)


@given(
    st.sampled_from(["QB", "RB", "WR", "DL"]),
    st.floats(0, 2),
    st.floats(21, 42),
    st.integers(2, 262),
    st.integers(1, 200),
)
def test_a_better_younger_or_earlier_drafted_player_is_no_cheaper(
    position, level, age, slot, weeks
):
    player = SOMEONE._replace(position=position, per_game=level, per_week=level, age=age)
    player = player._replace(draft_pick=slot, weeks=weeks)
    for change in ({"age": age - 1}, {"draft_pick": slot - 1}, {"per_game": level + 0.1}):
        assert LATEST.score(player._replace(**change)) >= LATEST.score(player) - 1e-9


def test_a_price_is_the_net_value_of_the_picks(league):
    def priced(day, paid, returned=(), player=Player("Sam Twin", "twin1")):  # noqa: B008
        trade = Trade.between(2020, "GB", "DAL", [player, *returned], paid, date=day)
        deals, left_out = one_player_deals([trade], records, 2014)
        return deals[0].pick if deals else left_out.account()

    def worth(pick):
        return np.exp(-0.146 * (pick - 1) ** 0.698)

    records = downloads.open_records(downloads.downloaded())
    second = np.mean(worth(np.arange(33, 65)))
    assert priced("2020-03-01", [Pick(2020, 2, 40)]) == pytest.approx(40)
    net = priced("2020-03-01", [Pick(2020, 1, 10)], [Pick(2020, 2, 40)])
    assert worth(net) == pytest.approx(worth(10) - worth(40))
    assert priced("2020-03-01", [Pick(2020, 7, 240)], [Pick(2020, 2, 40)]) == 262
    next_year = [Pick(2021, 2, became=33)]
    assert worth(priced("2020-03-01", next_year)) == pytest.approx(0.424 * second)
    assert worth(priced("2020-10-01", next_year)) == pytest.approx(second)
    assert priced("2020-10-01", next_year, player=Player("Sam Twin", "mistyped")) < 64
    assert "round is unknown (Sam Twin 2020)" in priced("2020-10-01", [Pick(2021, None)])
    assert "no record" in priced("2020-10-01", next_year, player=Player("A Coach"))


def test_production_is_against_the_best_quarter_of_starters(league):
    records = downloads.open_records(downloads.downloaded())
    best = np.mean([90, 60, *range(78, 78 - 2 * 22, -2)])  # the top 24 receivers of 2014
    game = next(g for g in records.career("w20").games if records.weeks[g.number].season == 2015)
    assert game.production == pytest.approx(40 / best, abs=1e-3)


def test_a_week_that_is_only_partly_published_is_no_absence(tables, save):
    week = tables["games"].tail(1)
    tables["games"] = tables["games"].loc[[*tables["games"].index, *[week.index[0]] * 15]]
    snaps = tables["snap_counts"]
    tables["snap_counts"] = snaps[
        (snaps["gameday"] < week["gameday"].item()) | (snaps["id"] == "son")
    ]
    save(tables)
    records = downloads.open_records(downloads.downloaded())
    assert profile_on(date(2026, 3, 1), records.career("star"), records).weeks_absent == 0


def test_real_trades_are_priced_as_well_as_the_manual_says(recorded, tmp_path, monkeypatch):
    sources = [recorded(name) for name in downloads.downloads()]
    trades = recorded("nflverse/trades.csv")
    monkeypatch.chdir(tmp_path)
    outputs = steps.fit(trades, sources, PlayersSettings(), 0)
    overall = outputs["scores"].iloc[0]
    assert overall["trades"] > 330 and overall["miss_saved"] >= 0.25
    assert 0.75 <= overall["range_covers"] <= 0.85

    records = downloads.open_records(sources)
    for name, day in [
        ("Khalil Mack", "2018-09-01"),
        ("Matthew Stafford", "2021-01-30"),
        ("Russell Wilson", "2022-03-08"),
        ("Tyreek Hill", "2022-03-23"),
        ("A.J. Brown", "2022-04-28"),
    ]:
        star = find_player(name, date.fromisoformat(day), records)
        assert MODELS[star.day.year].price(star).value < 45, name
