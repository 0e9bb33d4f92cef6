import numpy as np
import pandas as pd
import pytest

from pickworth.core.reporting.claims import Claim
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.paper import chain, claims
from pickworth.draft.paper.settings import PaperSettings
from pickworth.draft.paper.tables import TABLE_1_WITH_CI
from pickworth.draft.trades.ledgers import ledger_files
from pickworth.files import write_table


@pytest.mark.parametrize(
    ("paper", "fit", "verdict"),
    [
        ({}, {"losses": "huber"}, "holds"),
        ({"seasons": "2006-2010"}, {}, "cannot be tested"),
        ({"published_replicates": 5}, {}, "cannot be tested"),
        ({}, {"package_norm": 2}, "cannot be tested"),
    ],
)
def test_the_papers_numbers_are_judged_only_on_its_settings(paper, fit, verdict):
    settings = PaperSettings(**paper), FitSettings(**fit), BootstrapSettings()
    (judged,) = claims.only_on_its_settings([Claim("", "", "", "holds", "")], *settings)
    assert judged.verdict == verdict
    assert verdict == "holds" or next(iter(paper or fit)) in judged.why


@pytest.mark.parametrize(
    ("gap", "verdict"), [(1.9, "holds"), (2.9, "partly"), (3.1, "does not hold")]
)
def test_a_mean_is_judged_by_its_gap_in_standard_errors(gap, verdict):
    spread = np.resize([-1, 1], 100) * np.sqrt(0.99)  # a standard deviation of 1
    stops = pd.concat(
        pd.DataFrame(
            {"lambda": rate + spread, "beta": shape + spread + gap * np.sqrt(0.02)}
        ).assign(loss=loss, run="resampled")
        for loss, (rate, shape) in TABLE_1_WITH_CI.items()
    )
    columns = [f"{name}{end}" for name in ("lambda", "beta") for end in ("", "_low", "_high")]
    judged = claims.about_table_1(pd.DataFrame(1.0, ["l1", "l2"], columns), stops)
    assert [claim.verdict for claim in judged if "with CI" in claim.claim] == [verdict] * 2


def run_chain(trades, fit, jobs=1):
    settings = BootstrapSettings(replicates=1500, jobs=jobs)
    parts = [chain.resample(trades, fit, settings, 1, job + 1)["part"] for job in range(jobs)]
    return chain.intervals(trades, parts, fit, settings)


@pytest.fixture
def trades(tmp_path):
    write_table(chain.preprocess(ledger_files(), None)["trades"], tmp_path / "trades.csv")
    return tmp_path / "trades.csv"


def test_jobs_change_no_result_and_each_stored_fit_names_its_curve(trades):
    fit = FitSettings(curves="power", losses="huber")
    one, three = (run_chain(trades, fit, jobs) for jobs in (1, 3))
    assert all(one[name].equals(three[name]) for name in one)
    assert one["fits"]["curve"].tolist() == ["weibull", "weibull", "power"]


def test_the_published_charts_add_up_whatever_the_package_norm(trades):
    charts = []
    for fit in (FitSettings(), FitSettings(package_norm=2)):
        results = run_chain(trades, fit)
        charts.append(chain.publish_charts(results["curves"], results["fits"], fit)["l2"])
    assert charts[1].values == pytest.approx(charts[0].values, rel=1e-3)
