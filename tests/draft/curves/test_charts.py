import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickworth.core.fits import FITTED
from pickworth.core.written import record
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.published import johnson, published_fit
from pickworth.draft.curves.store import find_chart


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


def test_a_chart_takes_arrays_and_shows_itself_briefly():
    chart = johnson()
    assert chart.value(np.array([[1, 32], [2.5, 300]])).tolist() == [[3000, 590], [2400, 1]]
    np.testing.assert_array_equal(chart.implied_pick([590, np.nan]), [32, np.nan])
    assert (
        repr(chart) == "<Chart 'johnson'; published; pick 1 = 3,000, pick 32 = 590, pick 262 = 1>"
    )
    assert chart.to_frame().set_index("pick").loc[5, "value"] == 1700


@pytest.mark.parametrize("last_pick", [60, 262, 293])
def test_a_saved_chart_opens_whole(tmp_path, last_pick):
    values, path = np.arange(last_pick, 0, -1), tmp_path / "mine.csv"
    chart = Chart.of("mine", values, values - 1, values + 1, (2002, 2025), str(path), last_pick)
    chart.save(path)
    assert find_chart(path) == chart


def test_a_chart_saved_among_our_fits_is_the_users_own(run_cli, saved):
    saved("Pick,Points\n1,10\n2,5\n", "results/charts/mine.csv")
    assert run_cli("chart", "mine", "--csv").stdout == "pick,value\n1,10\n2,5\n"


def test_chart_prefers_the_folders_own_fit_and_says_so(run_cli):
    assert "packaged, fitted on 2002-" in run_cli("chart", "l1").stderr
    Chart.of("l1", [3000, 1234], seasons=(2010, 2031)).save(FITTED / "l1.csv")
    record(FITTED / "l1.csv")
    done = run_cli("chart", "L1", "--csv")
    assert "results/charts/l1.csv, fitted on 2010-2031" in done.stderr
    assert list(csv.DictReader(io.StringIO(done.stdout)))[1] == {"pick": "2", "value": "1234"}
