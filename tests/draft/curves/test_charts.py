import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickworth.core.fits import FITTED
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.published import johnson, published_fit
from pickworth.draft.curves.store import load_chart, save_chart
from pickworth.files import PIPELINE

LEDGER = PIPELINE / "data/ledger_2024_2025.csv"


def test_johnsons_chart():
    chart = johnson()
    assert sum(chart.values[:224]) == pytest.approx(60_684.4)
    picks = (1, 5, 32, 64, 100, 224, 225, 262)
    assert [chart.value(pick) for pick in picks] == [3000, 1700, 590, 270, 100, 2, 1, 1]


def test_table_2_follows_from_table_1():
    l1, l2 = published_fit("paper-l1"), published_fit("paper-l2")
    assert [round(l1.value(pick), 2) for pick in (2, 10, 257)] == [2996.98, 2928.53, 142.60]
    assert [round(l2.value(pick), 2) for pick in (2, 10, 257)] == [2999.97, 2994.50, 17.36]
    assert [round(chart.value(32) / 30) for chart in (l1, l2)] == [87, 97]
    assert [pick for pick in range(1, 263) if l2.value(pick) > l1.value(pick)] == [*range(2, 147)]


@given(st.floats(1, 224))
def test_a_falling_chart_inverts_by_interpolation(pick):
    worth = np.interp(pick, range(1, 263), johnson().values)
    assert johnson().implied_pick(worth) == pytest.approx(pick)


def test_rises_and_flat_stretches_invert_to_their_first_pick():
    chart = Chart.of("bumpy", [100, 80, 90, 60, 60, 40])
    assert chart.implied_picks([500, 90, 80, 60, 40, 1]) == [1, 1.5, 2, 4, 6, 262]


def test_a_saved_chart_opens_whole(tmp_path):
    chart = Chart.of("mine", [9.5, 3], [9, 2], [10, 4], (2002, 2025), str(tmp_path / "mine.csv"))
    save_chart(chart, tmp_path / "mine.csv")
    assert load_chart(tmp_path / "mine.csv") == chart


def test_chart_prefers_the_folders_own_fit_and_says_so(run_cli):
    assert "packaged, fitted on 2002-" in run_cli("chart", "l1").stderr
    save_chart(Chart.of("l1", [3000, 1234], seasons=(2010, 2031)), FITTED / "l1.csv")
    done = run_cli("chart", "L1", "--csv")
    assert "results/charts/l1.csv, fitted on 2010-2031" in done.stderr
    assert list(csv.DictReader(io.StringIO(done.stdout)))[1] == {"pick": "2", "value": "1234"}


def test_fit_prints_json_and_lists_the_rows_left_out(run_cli):
    done = run_cli("fit", LEDGER, "--seasons", "2024", "--loss", "L2", "--bootstrap", 50, "--json")
    result = json.loads(done.stdout)
    rows = list(enumerate(LEDGER.read_text().splitlines(), 1))
    future = [number for number, line in rows if line.startswith("2024") and "-R" in line]
    assert result["left_out"]["includes a future pick"] == future
    assert result["trades"] == 28 - len(future)
    (fit,) = result["fits"].values()
    assert fit["beta_ci"][0] < fit["beta"] < fit["beta_ci"][1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chart", "jonson"], "Did you mean johnson?"),
        (["fit", "absent.csv"], "absent.csv"),
        (["fit", LEDGER, "--loss", "huber"], "'huber' is not a loss"),
        (["fit", LEDGER, "--seasons", "2024-2030"], "the last is 2025"),
        (["fit", LEDGER, "--seasons", "recent"], "as in 2015-2023"),
        (["fit", LEDGER, "--bootstrap", "99999999"], "200000"),
    ],
)
def test_a_mistake_gets_one_line(run_cli, arguments, message):
    done = run_cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr.splitlines()[-1]
