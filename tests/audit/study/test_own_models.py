import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from pickworth.audit.settings import SearchSettings
from pickworth.audit.study import models, pick_trades, tables
from pickworth.audit.study.settings import AuditSettings
from pickworth.draft.curves import published

SETTINGS = AuditSettings(search=SearchSettings(min_size=100))


@pytest.fixture(scope="module")
def classes():
    picks = np.tile(np.arange(1, 251), 21)
    expected = 60 * np.exp(-picks / 80)
    return pd.DataFrame(
        {
            "season": np.repeat(np.arange(2000, 2021), 250),
            "pick": picks,
            "player": "A",
            "expected": expected,
            "career_value": np.random.default_rng(0).normal(expected, 5),
        }
    )


def test_a_replay_adds_up_the_careers_of_its_picks(classes):
    trades = pick_trades.replay(classes, 500, 3, seed=1)
    assert len(trades) == 500
    assert trades["era"].unique().tolist() == ["2000-2006", "2007-2013", "2014-2020"]
    by_slot, johnson = classes.set_index(["season", "pick"]), published.johnson()
    for trade in trades.iloc[::10].itertuples():
        gets, gives = (
            [int(entry.split()[0]) for entry in side.split("; ")]
            for side in (trade.gets, trade.gives)
        )
        draft = by_slot.loc[trade.season, ["expected", "career_value"]]
        gain = draft.loc[gets].sum() - draft.loc[gives].sum()
        assert [trade.predicted, trade.realized] == pytest.approx(gain.tolist(), abs=0.006)
        assert trade.best_pick == min(gets) < min(gives)
        assert len(set(trade.players)) == len(gets + gives)
        ratio = sum(map(johnson.value, gives)) / sum(map(johnson.value, gets))
        assert trade.price_ratio == pytest.approx(ratio, abs=0.001)
    assert trades.query("kind == 'fair'")["price_ratio"].median() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("late_pick_bonus", [0, 8])
def test_a_bias_in_the_chart_is_confirmed_only_if_it_is_there(classes, late_pick_bonus):
    chart = classes.assign(expected=classes["expected"] + late_pick_bonus * (classes["pick"] > 100))
    checked = models.check_trades(pick_trades.replay(chart, 3000, 3, 1), SETTINGS, 0)
    confirmed = tables.tally(checked).groupby("target")["confirmed"].sum()
    assert (confirmed["miss (over)"] + confirmed["miss (under)"] > 0) == bool(late_pick_bonus)
    assert len(tables.examples(checked)) == 3 * len(tables.findings(checked))


def test_a_forecast_that_ignores_home_advantage_is_caught():
    rng, games = np.random.default_rng(2), 3000
    plays = pd.DataFrame(0, range(games), list(models.PLAY_FACTS)).assign(
        season=np.arange(games) % 3,
        game_id=range(games),
        team=rng.integers(32, size=games).astype(str),
        opponent=rng.integers(32, size=games).astype(str),
        home=rng.random(games) < 0.5,
        lead=rng.normal(size=games),
    )
    plays["wp"] = expit(plays["lead"])
    plays["won"] = 1.0 * (rng.random(games) < expit(plays["lead"] + plays["home"]))
    found = tables.findings(models.check_forecasts(plays, SETTINGS, 0))
    bias = found[found["target"] == "miss (under)"].iloc[0]
    assert bias["verdict"] == "confirmed"
    assert '"at home" is yes' in bias["sentence"]
