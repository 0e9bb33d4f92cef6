import numpy as np
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.fits import PACKAGED
from pickworth.core.teams import CODES
from pickworth.draft.curves.published import johnson, published_fit
from pickworth.draft.desk.context import Prices, PricingContext
from pickworth.draft.market import premium, ranges
from pickworth.draft.market.exchanges import STAKES, Valuation
from pickworth.draft.market.model import CURVE
from pickworth.draft.market.noise import FREEDOM, fit_spread
from pickworth.draft.market.sample import Sample, known_at_the_time
from pickworth.draft.market.stored import load_leaderboard
from pickworth.draft.market.teams import team_effects
from pickworth.draft.prices.fairness import LARGEST_SHARE, Fairness, Stakes
from pickworth.draft.prices.market import load_market, load_past_markets
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.select import select

TRADES = 3000
TRUE = Fairness(Stakes(0.3, 0.15, 0.45, 0.2), ())


@pytest.fixture
def priced():
    """Trades of which four in five lie within the range of TRUE."""
    rng = np.random.default_rng(0)
    at_stake = 200 * rng.dirichlet([0.5] * 4, TRADES)
    teams = rng.permuted(np.tile(sorted(CODES), (TRADES, 1)), axis=1)
    gain = at_stake @ TRUE.shares * rng.standard_normal(TRADES) / 1.2816
    return pd.DataFrame(at_stake, columns=STAKES).assign(
        team_up=teams[:, 0], team_down=teams[:, 1], gain=gain, received=1000, log_ratio=-gain / 1000
    )


@pytest.fixture(scope="module")
def market():
    return load_market(PACKAGED / "market.json")


def test_the_spread_of_residuals_is_recovered():
    rng = np.random.default_rng(0)
    features = np.column_stack([np.ones(TRADES), rng.standard_normal(TRADES)])
    residuals = np.exp(features @ [-3, 0.5]) * rng.standard_t(FREEDOM, TRADES)
    assert fit_spread(residuals, features) == pytest.approx([-3, 0.5], abs=0.05)


def test_the_fair_range_is_recovered(priced):
    found = ranges.fit_fairness(priced)
    assert found.shares == pytest.approx(TRUE.shares, abs=0.03)
    assert [found.percentile(end) for end in (-1, 0, 1)] == pytest.approx([0.1, 0.5, 0.9], abs=0.02)


def test_no_noise_is_so_wild_that_a_one_sided_trade_is_fair(priced):
    *stretches, future = ranges.fit_fairness(priced[:200].assign(gain=1e4)).shares
    assert max(stretches) + future == pytest.approx(LARGEST_SHARE)


def test_a_seasons_market_comes_from_earlier_seasons_alone(simulate, true_chart):
    earlier = simulate(true_chart, [2018, 2019], 40, keep_rate=0.5)
    vintages = {season: {"market": CURVE.starts()[0].tolist()} for season in range(2018, 2022)}
    positions = {(season, pick): "QB" for season in vintages for pick in range(1, 33)}

    def markets(chart):
        sample = Sample.of(earlier + simulate(chart, [2020], 90, seed=1), known_at_the_time({}))
        held_out = ranges.HeldOut(sample, vintages, {}, positions)
        return held_out.past_markets({})[2020], held_out.market_before(2021)

    (one, one_later), (other, other_later) = map(markets, (true_chart, published_fit("paper-l1")))
    assert one == other
    assert one_later.fairness != other_later.fairness
    assert one_later.quarterback_trades != other_later.quarterback_trades


def test_the_packaged_range_holds_real_trades_and_not_struck_ones(paper_trades):
    sample = Sample.of(select(paper_trades, future_picks=True)[0], known_at_the_time({}))
    vintages = load_leaderboard(PACKAGED / "leaderboard.json").vintages
    held_out = ranges.HeldOut(sample, vintages, {}, {})
    past = load_past_markets(PACKAGED / "market-history.json")
    judged = (ranges.judged(each, past) for each in (held_out.priced, held_out.struck))
    table = ranges.coverage(*(each[each["season"] >= 2014] for each in judged))
    assert table["trades"].min() > 10
    assert 0.75 <= table["inside"].iloc[0] <= 0.88
    assert table["inside"].iloc[-1] <= 0.03


def test_what_changes_hands_in_a_real_trade():
    picks = [Pick(2020, 1, 10)], [Pick(2020, 1, 20), Pick(2020, 2, 50)]
    trade, valuation = Trade.between(2020, "CLE", "NE", *picks), Valuation(johnson(), 0.5, {})
    # On Johnson's chart 1,300 for 850 and 400. Picks 32 and 160 are worth 590 and 27.4.
    whole, struck = (valuation.exchanges([trade], strike).iloc[0] for strike in (False, True))
    assert list(whole[["gain", *STAKES]]) == pytest.approx([50, 450, 372.6, 27.4, 0])
    assert list(struck[["gain", *STAKES]]) == pytest.approx([450, 450, 0, 0, 0])


def test_a_premium_is_recovered_and_few_trades_leave_it_vague(priced):
    priced["top_points"] = priced["early"]
    priced["gain"] -= 0.6 * priced["top_points"]
    found = premium.premium_estimate(priced[:500], 0, 0.95)
    assert 0.45 < found.low < 0.6 < found.high < 0.75
    none = premium.premium_estimate(priced[:0], 0, 0.95)
    assert none.low < -1 < none.value == 0 < 1 < none.high


def test_luck_does_not_look_like_skill(priced):
    teams = team_effects(priced.iloc[:600], TRUE, 0, 0.95)
    assert ((teams["low"] < 0) & (teams["high"] > 0)).all()
    assert teams["overpays"].std() < teams["seen"].std() / 3


def test_real_differences_between_teams_survive(priced):
    true = dict(zip(sorted(CODES), np.linspace(-0.04, 0.04, 32), strict=True))
    priced["log_ratio"] += priced["team_up"].map(true) - priced["team_down"].map(true)
    teams = team_effects(priced, TRUE, 0, 0.95)
    assert teams["overpays"].to_numpy() == pytest.approx(teams["team"].map(true), abs=0.015)


def on_johnson(market, pick, season, keep_rate=None):
    return Prices(PricingContext({"market": johnson()}, market), season, keep_rate).value(pick)


def test_a_future_pick_is_the_mean_of_its_round_times_the_keep_rate(market):
    mean = sum(johnson().values[32:64]) / 32
    assert on_johnson(market, Pick(2042, 2), 2040, 0.5) == pytest.approx(mean / 4)
    assert on_johnson(market, Pick(2041, 2, became=33), 2040) == pytest.approx(
        mean * market.keep_rate.value
    )
    assert on_johnson(market, Pick(2040, 1, 5), 2040) == 1700


def test_a_named_team_uses_its_own_odds_where_there_are_any(market):
    market = market._replace(team_slots={2041: {"CLE": [0.5, 0.5, *[0] * 30]}})
    known, unknown = Pick(2041, 1, original="CLE"), Pick(2042, 1, original="CLE")
    assert on_johnson(market, known, 2040, 1) == 2800
    assert (market.knows_team(known), market.knows_team(unknown)) == (True, False)
    assert market.slots(unknown) == market.slots(Pick(2042, 1))


def test_the_file_survives_a_round_trip_and_damage_is_named(market, tmp_path):
    path = tmp_path / "market.json"
    market.save(path)
    assert load_market(path)._replace(origin="packaged") == market
    path.write_text(path.read_text()[:500])
    with pytest.raises(UserError, match="pickworth run market"):
        load_market(path)
