import pandas as pd
import pytest
from pydantic import ValidationError
from simulated import simulated_trades

from pickworth.core.errors import UserError
from pickworth.core.steps import save_outputs
from pickworth.draft.curves.settings import BootstrapSettings
from pickworth.draft.experiments import findings
from pickworth.draft.experiments.compare import compare
from pickworth.draft.experiments.settings import ExperimentsSettings, Variant
from pickworth.draft.experiments.variant import fit_variant, score_variant
from pickworth.draft.trades.export import trades_table
from pickworth.draft.trades.model import Trade
from pickworth.files import write_table

SETTINGS = BootstrapSettings()
ERAS = {"early": {"seasons": -2011}, "late": {"seasons": "2012-"}}


def season_of_trades(season, shape):
    return [
        Trade.between(
            season,
            "KC",
            "BUF",
            *([pick._replace(season=season) for pick in side] for side in (x.up_gets, x.down_gets)),
        )
        for x in simulated_trades(50, shape=shape, seed=season)
    ]


def market(folder, shapes):
    """Four seasons from 2010 on, each from a Weibull curve of its own shape."""
    trades = [x for year, shape in enumerate(shapes, 2010) for x in season_of_trades(year, shape)]
    write_table(trades_table(trades), folder / "trades.csv")
    sources = ["paper", "data/trades/mine.csv"] * (len(trades) // 2)
    return folder / "trades.csv", pd.DataFrame({"source": sources, "trade_id": range(1, 201)})


def run(folder, shapes, variants):
    inputs, parts = market(folder, shapes), []
    for name, given in variants.items():
        variant = Variant(replicates=300, **given)
        made = fit_variant(*inputs, variant, SETTINGS, 1)
        paths = {"fit": folder / f"{name}.json", "chart": folder / f"{name}.csv"}
        save_outputs({key: made[key] for key in paths}, paths)
        heldout = score_variant(*inputs, variant)["heldout"]
        parts.append((paths["fit"], pd.read_csv(paths["chart"]), made["replicates"], heldout))
    return compare(list(variants), *map(list, zip(*parts, strict=True)), SETTINGS, 1)


@pytest.mark.parametrize(("later_shape", "differ"), [(0.77, False), (0.85, True)])
def test_two_eras_are_told_apart_only_if_they_differ(tmp_path, later_shape, differ):
    found = run(tmp_path, [0.77, 0.77, later_shape, later_shape], ERAS)
    (pair,) = found["pairs"].itertuples()
    assert (pair.choice, pair.p_value < 0.05) == ("seasons", differ)
    assert found["scores"]["held_out_trades"].tolist() == [100, 50]
    assert pair.trades == 50
    assert ("could be chance" in findings.headline(found["scores"], found["choices"])) != differ


def test_the_true_curve_wins_and_the_curve_matters_more_than_the_loss(tmp_path):
    variants = {"true": {}, "squares": {"loss": "l2"}, "wrong": {"curve": "exponential"}}
    found = run(tmp_path, [0.7] * 4, variants | {"twin": {}, "none": {"seasons": 1999}})
    pairs = found["pairs"].set_index(["variant", "against"])
    assert pairs.loc[("wrong", "true"), "miss_difference_low"] > 0
    assert pairs.loc[("twin", "true"), ["curve_gap", "p_value"]].tolist() == [0, 1]
    assert found["choices"]["choice"].tolist() == ["curve", "loss"]
    assert found["skipped"].values.tolist() == [["none", "It has 0 trades, and needs 15."]]


def test_a_later_season_changes_no_earlier_forecast(tmp_path):
    one, other = (
        score_variant(*market(tmp_path, [0.77, 0.77, 0.77, last]), Variant())["heldout"]
        for last in (0.77, 0.9)
    )
    assert one[:50].equals(other[:50])
    assert not one[50:].equals(other[50:])


def test_a_variant_takes_the_trades_of_its_sources(tmp_path):
    inputs = market(tmp_path, [0.77] * 4)
    mine = Variant(sources="mine.csv", replicates=20)
    assert fit_variant(*inputs, mine, SETTINGS, 1)["fit"]["trades"] == 100
    with pytest.raises(UserError, match="Did you mean paper"):
        score_variant(*inputs, Variant(sources=["papre"]))


@pytest.mark.parametrize(
    "given", [{"a/b": {}}, {"Figures": {}}, {"scores.csv": {}}, {"x": {"seasons": "2020-2010"}}, {}]
)
def test_variants_that_cannot_serve_are_refused(given):
    with pytest.raises(ValidationError):
        ExperimentsSettings(given)


def test_adding_a_variant_reruns_only_that_one(run_workflow, saved, tmp_path):
    config = "trades: {sources: [ledger]}\nexperiments:\n  plain: {replicates: 50}\n"
    fitted = []
    for added in ("", "  robust: {curve: power, loss: huber, replicates: 50}\n"):
        saved(config + added, "config.yaml")
        done = run_workflow("experiments", "--cores", 1)
        assert done.returncode == 0, done.stderr
        files = sorted((tmp_path / "results/experiments/plain").iterdir())
        fitted.append({file.name: file.stat().st_mtime_ns for file in files})
    assert fitted[0] == fitted[1]
    scores = pd.read_csv(tmp_path / "results/experiments/scores.csv")
    assert scores[["curve", "loss"]].values.tolist() == [["weibull", "l1"], ["power", "huber"]]
    assert "Power law, Huber" in (tmp_path / "results/experiments/report.html").read_text("utf-8")
