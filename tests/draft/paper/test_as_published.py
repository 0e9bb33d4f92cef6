import numpy as np
import pandas as pd
import pytest

from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.paper import as_published
from pickworth.draft.paper.claims import mean_gap
from pickworth.draft.paper.settings import PaperSettings
from pickworth.draft.paper.tables import TABLE_1
from pickworth.draft.trades.readers import read_trades


@pytest.fixture(scope="module")
def trades(source):
    return read_trades(source(PAPER_SOURCE))


@pytest.fixture(scope="module")
def stops(trades):
    settings = PaperSettings(nudged_starts=30, published_replicates=100)
    solved = as_published.solved_for_second(trades)
    runs = [as_published.stopping_points(solved, loss, settings, seed=1) for loss in ("l1", "l2")]
    return pd.concat(runs).groupby(["loss", "run"])


def test_the_counts(trades):
    counts = as_published.counts(trades).iloc[0]
    assert counts[["in_file", "in_file_future", "used"]].tolist() == [487, 91, 460]


def test_the_loss_at_table_1_and_the_nelder_mead_fits(trades):
    checks = (
        as_published.checks(as_published.solved_for_second(trades))
        .set_index(["point", "loss"])
        .sort_index()
    )
    at_table_1 = checks.loc["Table 1", "loss_value"].tolist()
    assert at_table_1 == pytest.approx([0.5498274948, 0.5785283142], abs=1e-9)
    np.testing.assert_allclose(
        checks.loc["Nelder-Mead", ["lambda", "beta"]],
        [(0.142700, 0.611975), (0.016179, 0.978521)],
        atol=1e-6,
    )


def test_the_loss_is_still_falling_far_down_the_valley(trades):
    loss = as_published.PublishedLoss.of(as_published.solved_for_second(trades), "l2")
    far = loss.at(np.array([(rate, 8) for rate in np.geomspace(1e-18, 1e-17, 40)]))
    assert far.min() < loss.at(np.array([TABLE_1["l2"]]))[0]
    assert loss.at(np.array([(-1.0, 1), (1, 0)])).tolist() == [1e10, 1e10]


@pytest.mark.parametrize("loss", ["l1", "l2"])
def test_table_1_lies_inside_the_scatter_of_nudged_starts(stops, loss):
    shapes = stops.get_group((loss, "nudged"))["beta"]
    assert shapes.min() < TABLE_1[loss][1] < shapes.max()
    assert shapes.max() - shapes.min() > 0.5


@pytest.mark.parametrize(("loss", "reference"), [("l1", (0.023, 1.13)), ("l2", (0.031, 1.65))])
def test_the_bootstrap_means(stops, loss, reference):
    drawn = stops.get_group((loss, "resampled"))[["lambda", "beta"]]
    assert ((drawn.mean() - list(reference)).abs() < 4 * drawn.sem()).all()


def test_delta_has_no_useful_minimum(trades):
    gaps = [
        mean_gap(FitSample.chosen_from(trades, "The file"), rate, 0.698) for rate in (0.146, 2, 20)
    ]
    assert gaps[0] > gaps[1] > gaps[2]
    assert gaps[2] < 1e-12
