import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.fits import PACKAGED
from pickworth.core.teams import CODES
from pickworth.draft.curves.published import johnson
from pickworth.draft.market import noise
from pickworth.draft.market.quarterbacks import premiums
from pickworth.draft.market.teams import team_effects
from pickworth.draft.prices.market import load_market, save_market
from pickworth.draft.trades.model import Pick

TRADES = 3000


@pytest.fixture
def priced():
    """Prices that stray more for late picks, and twice as far with a future pick."""
    rng = np.random.default_rng(0)
    best_pick, future = rng.integers(1, 250, TRADES), rng.random(TRADES) < 0.25
    teams = rng.permuted(np.tile(sorted(CODES), (TRADES, 1)), axis=1)
    spread = 0.04 * (np.maximum(best_pick, 8) / 64) ** 0.5 * (1 + future)
    return pd.DataFrame(
        {
            "season": rng.integers(2015, 2021, TRADES),
            "team_up": teams[:, 0],
            "team_down": teams[:, 1],
            "best_pick": best_pick,
            "future": future,
            "log_ratio": spread * rng.standard_t(3, TRADES),
        }
    )


@pytest.fixture(scope="module")
def market():
    return load_market(PACKAGED / "market.json")


def test_the_spread_is_recovered(priced):
    found = noise.price_noise(priced)
    assert found.spread_at(64, False) == pytest.approx(0.04, rel=0.08)
    assert found.spread_at(144, True) == pytest.approx(0.12, rel=0.08)


def test_ranges_hold_four_trades_in_five_of_every_kind(priced):
    coverage = noise.coverage(priced.assign(percentile=noise.percentiles(priced)))
    assert coverage["inside"].between(0.75, 0.85).all()


def test_ranges_come_from_earlier_seasons_alone(priced):
    last = priced["season"] == 2020
    priced.loc[last, "log_ratio"] += 5
    found = noise.percentiles(priced)
    assert (found[last] == 0.99).all()
    assert found[priced["season"] == 2015].isna().all()


def test_a_quarterback_premium_is_told_from_the_price_of_early_picks(priced):
    early = priced["best_pick"] <= 32
    quarterback = early & (priced["best_pick"] % 2 == 0)
    priced["log_ratio"] += 0.2 * early + np.log(1.1) * quarterback
    drafted = set(zip(priced["season"][quarterback], priced["best_pick"][quarterback], strict=True))
    overall, _, later = premiums(priced, drafted, 0, 0.95).to_dict("records")
    assert 0.07 < overall["low"] < 0.1 < overall["high"] < 0.13
    assert later["trades"] == 0
    assert later["low"] < -0.5 < 0.5 < later["high"]


def test_a_draft_that_is_not_on_record_does_not_move_the_quarterback_premium(priced):
    drafted = {(season, pick) for season in range(2015, 2020) for pick in range(2, 262, 4)}
    before = premiums(priced, drafted, 0, 0.95)
    priced.loc[priced["season"] == 2020, "log_ratio"] += 1
    pd.testing.assert_frame_equal(premiums(priced, drafted, 0, 0.95), before)


def test_luck_does_not_look_like_skill(priced):
    teams = team_effects(priced.iloc[:600], noise.price_noise(priced), 0, 0.95)
    assert ((teams["low"] < 0) & (teams["high"] > 0)).all()
    assert teams["overpays"].std() < teams["seen"].std() / 3


def test_real_differences_between_teams_survive(priced):
    true = dict(zip(sorted(CODES), np.linspace(-0.04, 0.04, 32), strict=True))
    priced["log_ratio"] += priced["team_up"].map(true) - priced["team_down"].map(true)
    teams = team_effects(priced, noise.price_noise(priced), 0, 0.95)
    assert teams["overpays"].to_numpy() == pytest.approx(teams["team"].map(true), abs=0.015)


def test_a_future_pick_is_the_mean_of_its_round_times_the_keep_rate(market):
    mean = sum(johnson().values[32:64]) / 32
    assert market.pick_value(johnson(), Pick(2042, 2), 2040, 0.5) == pytest.approx(mean / 4)
    assert market.pick_value(johnson(), Pick(2041, 2, became=33), 2040) == pytest.approx(
        mean * market.keep_rate.value
    )
    assert market.pick_value(johnson(), Pick(2040, 1, 5), 2040) == 1700


def test_a_named_team_uses_its_own_odds_where_there_are_any(market):
    market = market._replace(team_slots={2041: {"CLE": [0.5, 0.5, *[0] * 30]}})
    known, unknown = Pick(2041, 1, original="CLE"), Pick(2042, 1, original="CLE")
    assert market.pick_value(johnson(), known, 2040, 1) == 2800
    assert (market.knows_team(known), market.knows_team(unknown)) == (True, False)
    assert market.slots(unknown) == market.slots(Pick(2042, 1))


@pytest.mark.parametrize("kind", [(5, False, False), (150, True, False), (2, True, True)])
def test_the_range_ends_at_the_tenth_and_ninetieth_percentiles(market, kind):
    found = [market.price_percentile(paid, 500, *kind) for paid in market.price_range(500, *kind)]
    assert found == pytest.approx([0.5, 0.1, 0.9])


def test_the_file_survives_a_round_trip_and_damage_is_named(market, tmp_path):
    path = tmp_path / "market.json"
    save_market(market, path)
    assert load_market(path)._replace(origin="packaged") == market
    path.write_text(path.read_text()[:500])
    with pytest.raises(UserError, match="damaged"):
        load_market(path)
