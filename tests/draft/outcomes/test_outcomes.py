import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from pickworth.core.errors import UserError
from pickworth.core.fits import PACKAGED
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.store import find_chart, load_chart
from pickworth.draft.outcomes import players, questions, yields
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.draft.outcomes.smoothing import PICKS, ByPick, fit_by_pick
from pickworth.draft.prices.outcomes import load_outcomes

SETTINGS = OutcomesSettings()
TRUE_MEAN = 70 * PICKS**-0.15 * np.exp(-0.008 * PICKS)
TRUE_CHANCE = expit(1 - 0.4 * np.log(PICKS) - 0.01 * PICKS)


def test_known_curves_are_recovered():
    rng, picks = np.random.default_rng(0), np.tile(PICKS, 1000)
    amounts = fit_by_pick(picks, rng.exponential(TRUE_MEAN[picks - 1])).curve()
    chances = fit_by_pick(picks, rng.random(len(picks)) < TRUE_CHANCE[picks - 1], chance=True)
    assert amounts.values == pytest.approx(TRUE_MEAN, rel=0.04)
    assert chances.curve().values == pytest.approx(TRUE_CHANCE, abs=0.02)


def test_the_fit_equals_a_general_optimizers():
    picks = np.tile(PICKS, 5)
    amounts = np.random.default_rng(1).exponential(TRUE_MEAN[picks - 1])
    shapes = np.array([np.log(picks), np.log(picks + 10), picks / 100, (picks / 100) ** 2])

    def loss(linked):
        return (np.exp(linked) - amounts * linked).mean()

    bounds = [(None, None)] + [(0, None)] * 4
    best = minimize(
        lambda b: loss(b[0] - b[1:] @ shapes), [3, 0, 0, 0, 0], bounds=bounds, tol=1e-13
    )
    ours = fit_by_pick(picks, amounts).curve().values
    assert loss(np.log(ours[picks - 1])) == pytest.approx(best.fun)


def test_intervals_cover_the_truth():
    rng, picks = np.random.default_rng(2), np.tile(PICKS, 7)
    covered = []
    for seed in range(25):
        amounts = rng.exponential(TRUE_MEAN[picks - 1])
        table = fit_by_pick(picks, amounts, False, 100, seed).curve().table()
        covered.append(((table["low"] < TRUE_MEAN) & (table["high"] > TRUE_MEAN))[[4, 31, 99, 199]])
    assert 0.87 <= np.mean(covered) < 1


@pytest.mark.parametrize("outcomes", [PICKS * 0, PICKS * 0 + 1, PICKS <= 3, PICKS > 100])
def test_degenerate_chances_give_a_finite_curve_that_never_rises(outcomes):
    fit = fit_by_pick(PICKS, outcomes, chance=True, replicates=20).curve()
    assert np.isfinite(fit.replicates).all()
    assert (np.diff(fit.values) <= 1e-12).all()
    assert fit.values.mean() == pytest.approx(outcomes.mean(), abs=1e-3)


def test_unfinished_classes_are_not_counted_as_busts(source):
    everyone = players.read_contracts(source("brill-wyner/data_2ndContract.csv"), SETTINGS)
    by_name = everyone.set_index("player")
    assert players.seasons_of(players.used(everyone)) == (2013, 2019)
    # The source has him at no pay, on the fifth-year option of the class of 2020.
    assert by_name.loc["Justin Jefferson", ["pay", "status"]].tolist() == [0, "outcome not yet in"]
    assert everyone.loc[everyone["pay"] == 0.005, "bust"].all()


def test_brill_and_wyners_cut_off_picks_their_sixteen(source):
    path = source("brill-wyner/data_2ndContract.csv")
    assert players.read_contracts(path, OutcomesSettings(elite=0.15))["elite"].sum() == 16


def test_careers_wait_for_their_seasons_a_blank_is_zero_and_a_bad_row_is_named(tmp_path, capsys):
    rows = [(2000, 1, 50), (2000, 2, None), (2000, 300, 5), (2001, 1, 9), (2002, 1, 7)]
    rows += [(1990, 1, 3), (2003, 1, 4), (2013, 1, 2), (2014, 1, None)]
    path = tmp_path / "picks.csv"
    frame = pd.DataFrame(rows, columns=["season", "pick", "w_av"])
    frame = frame.assign(pfr_player_name="A", position="QB", round=1, team="CHI")
    path.write_text(frame.to_csv(index=False) + "2001,two,8,A,QB,1,CHI\n")
    assert players.used(players.read_careers(path, SETTINGS))["career_value"].tolist() == [
        50,
        0,
        9,
        7,
    ]
    assert "row 11" in capsys.readouterr().err
    with pytest.raises(UserError, match="Fewer than 3 classes"):
        players.read_careers(path, OutcomesSettings(career_seasons=13))


def simulated_careers():
    picks = np.tile(PICKS, 4)
    values = np.random.default_rng(3).exponential(TRUE_MEAN[picks - 1])
    seasons = np.repeat(np.arange(2000, 2004), len(PICKS))
    return pd.DataFrame({"season": seasons, "pick": picks, "player": "A", "career_value": values})


def test_a_class_has_no_say_in_its_own_expectation():
    careers = simulated_careers()
    own = careers["season"] == 2001
    changed = careers.assign(career_value=careers["career_value"] * np.where(own, 3, 1))
    before, after = (yields.held_out_yields(table)["expected"] for table in (careers, changed))
    assert before[own].equals(after[own])
    assert (after[~own] > before[~own]).all()


def test_accuracy_ranks_the_true_chart_above_a_wrong_one():
    charts = [Chart.of("true", 9 * TRUE_MEAN), Chart.of("steep", 1 / PICKS)]
    table = yields.accuracy(yields.held_out_yields(simulated_careers()), charts, 0).set_index(
        "chart"
    )
    assert table.loc["true", "rmse"] == pytest.approx(table.loc["yield", "rmse"], rel=0.02)
    assert table.loc["steep", "low"] > 0


@pytest.mark.parametrize(("top_cost", "verdict"), [(0.09, "holds"), (0.01, "does not hold")])
def test_the_curse_is_found_where_it_is_planted(top_cost, verdict):
    rng, picks = np.random.default_rng(4), np.tile(PICKS, 40)
    pay = rng.gamma(9, TRUE_MEAN[picks - 1] / 700 / 9)
    deals = pd.DataFrame({"pick": picks, "pay": pay, "career_value": pay})
    deals[["bust", "star", "elite"]] = 0
    deals["position"] = rng.choice(["QB", "WR"], len(picks))
    deals["quarterback"] = deals["position"] == "QB"
    cost = top_cost * np.exp(-0.1 * (PICKS - 1))
    curves = yields.fit_curves(deals, deals, cost, 20, 0).curves
    table = questions.curse_table(curves, deals, cost, 0)
    assert table["top"][0] == pytest.approx(TRUE_MEAN[0] / 700 - top_cost, abs=0.01)
    assert [claim.verdict for claim in questions.curse_claims(table)] == [verdict] * 3


def test_the_reading_holds_only_where_each_loss_matches_its_aim():
    flat, steep = PICKS**-0.3, PICKS**-1.5
    depth, stars = (ByPick(curve, np.tile(curve, (5, 1))) for curve in (flat, steep))

    def verdicts(l1, l2):
        claims = questions.reading_claims(Chart.of("l1", l1), Chart.of("l2", l2), depth, stars)
        return [claim.verdict for claim in claims]

    assert verdicts(flat, steep) == ["holds", "holds"]
    assert verdicts(steep, flat) == ["does not hold", "does not hold"]
    assert verdicts(steep, steep) == ["does not hold", "partly"]
    assert questions.distance(np.array([3.0, 1]), np.array([5.0, 5])) == 0.25


@pytest.mark.parametrize("position", ["", "-qb", "-other"])
@pytest.mark.parametrize("kind", yields.CHARTED)
def test_the_charts_are_to_hand_offline(kind, position, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chart = find_chart(kind + position)
    assert (chart.origin, chart.value(1)) == ("packaged", 3000)
    assert all(
        0 <= a <= b <= c for a, b, c in zip(chart.low, chart.values, chart.high, strict=True)
    )


def test_the_packaged_yield_chart_is_the_fit_to_the_recorded_data(recorded):
    careers = players.used(players.read_careers(recorded("nflverse/draft_picks.csv"), SETTINGS))
    fitted = fit_by_pick(careers["pick"], careers["career_value"]).curve().values
    fitted -= fitted[-1]
    chart = load_chart(PACKAGED / "yield.csv")
    assert chart.values == pytest.approx(3000 * fitted / fitted[0], abs=0.02)
    assert chart.seasons == players.seasons_of(careers)


def test_what_any_free_rookie_would_bring_adds_nothing_to_a_chart():
    plain, padded = (ByPick(TRUE_MEAN + free, TRUE_MEAN[None] + free) for free in (0, 25))
    charts = [yields.as_chart("yield", curve, (2000, 2001)) for curve in (plain, padded)]
    assert charts[0].values == pytest.approx(charts[1].values, abs=0.011)
    assert charts[0].value(262) == 0


@pytest.mark.parametrize("name", yields.CHARTED)
@pytest.mark.parametrize("received", [range(200, 210), [3]])
def test_the_first_pick_beats_a_heap_of_late_ones_and_the_third(name, received):
    chart = load_chart(PACKAGED / f"{name}.csv")
    gap = load_outcomes(PACKAGED / "outcomes.json").gap(name, {1: -1} | dict.fromkeys(received, 1))
    assert gap.value == pytest.approx(sum(map(chart.value, received)) - 3000, abs=2)
    assert gap.low < gap.value < gap.high < 0


def test_one_newton_step_scatters_as_refitting_in_full_does():
    rng, picks = np.random.default_rng(5), np.tile(PICKS, 21)
    amounts = rng.exponential(TRUE_MEAN[picks - 1])
    resamples = rng.integers(len(picks), size=(200, len(picks)))
    refits = [fit_by_pick(picks[rows], amounts[rows]).curve().values for rows in resamples]
    stepped = fit_by_pick(picks, amounts, replicates=1000).curve().replicates
    assert np.log(stepped).std(axis=0) == pytest.approx(np.log(refits).std(axis=0), rel=0.15)
