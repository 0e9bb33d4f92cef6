"""Which fits the commands use, and whose files a run may replace."""

from pathlib import Path

import pytest

from pickworth.core.config.load import load_config
from pickworth.core.errors import UserError
from pickworth.core.fits import FITTED, PACKAGED, basis, fitted_file, saved_charts
from pickworth.core.steps import save_outputs
from pickworth.core.written import inherit_results

TRADES, CHART = Path("results/trades/trades.csv"), FITTED / "market.csv"
LEDGER = "data/trades/mine.csv"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(**overrides):
    """Two steps, of which the second sees the trades' settings only through its input."""
    config = load_config(overrides=overrides).model_dump(mode="json")
    save_outputs({"a": "trades"}, {"a": TRADES}, basis({"trades": config["trades"]}, []))
    save_outputs({"a": "chart"}, {"a": CHART}, basis({"market": config["market"]}, [TRADES]))


def test_a_fit_is_used_while_its_own_settings_stand(saved):
    run()
    assert fitted_file("market.csv") == CHART
    saved("dynasty: {jobs: 1}", "config.yaml")
    assert fitted_file("market.csv") == CHART
    saved("trades: {seasons: 2012-2014}", "config.yaml")
    assert fitted_file("market.csv") == PACKAGED / "market.csv"


def test_a_fit_on_one_runs_settings_is_passed_over(saved, capsys):
    run(trades={"seasons": "2012-2014"})
    assert fitted_file("market.csv") == PACKAGED / "market.csv"
    assert "other settings" in capsys.readouterr().err
    saved("trades: {seasons: 2012-2014}", "config.yaml")
    assert fitted_file("market.csv") == CHART


@pytest.mark.parametrize("change", ["deleted", "edited", "added"])
def test_a_fit_does_not_outlive_its_ledgers(saved, change):
    ledger = saved("one", LEDGER)
    run()
    assert fitted_file("market.csv") == CHART
    if change == "deleted":
        ledger.unlink()
    else:
        saved("two", LEDGER if change == "edited" else "data/trades/more.csv")
    assert fitted_file("market.csv") == PACKAGED / "market.csv"


@pytest.mark.parametrize("after_a_run", [False, True])
def test_a_users_file_stops_the_step_before_anything_is_replaced(saved, after_a_run):
    inherit_results()
    if after_a_run:
        run()
    saved("mine", CHART)
    with pytest.raises(UserError, match=r"results/charts/market\.csv, which it did not write"):
        save_outputs({"a": "new", "b": "new"}, {"a": TRADES, "b": CHART})
    assert CHART.read_text() == "mine"
    assert TRADES.read_text() == "trades" if after_a_run else not TRADES.exists()
    assert fitted_file("market.csv") == PACKAGED / "market.csv"


def test_results_of_an_earlier_release_are_replaced_with_a_copy_kept(saved):
    saved("digest", "results/.code/market.txt")
    saved("old, and perhaps edited", CHART)
    inherit_results()
    assert fitted_file("market.csv") == PACKAGED / "market.csv"
    run()
    assert CHART.read_text() == "chart"
    assert Path("results/.replaced/charts/market.csv").read_text() == "old, and perhaps edited"


def test_a_chart_saved_among_the_fits_is_the_users(saved):
    run()
    saved("pick,value\n1,10\n", FITTED / "ours.csv")
    assert saved_charts() == [FITTED / "ours.csv"]
