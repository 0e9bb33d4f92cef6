from math import log
from pathlib import Path

import pytest

from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.store import save_chart
from pickworth.draft.prices.market import Estimate, Market, Noise, save_market


def write_simple_market(folder):
    """A market to do sums in by hand: pick n costs 3000/n, and fair is 0.9 to 1.2 times value."""
    charts = folder / "results" / "charts"
    values = [3000 / pick for pick in range(1, 263)]
    save_chart(Chart.of("market", values, seasons=(2010, 2030)), charts / "market.csv")
    noise = Noise(
        {"same_year": [[1, 1.0], [262, 1.0]], "future": [[1, 2.0], [262, 2.0]]},
        [0.01, 0.1, 0.5, 0.9, 0.99],
        [log(0.5), log(0.9), 0.0, log(1.2), log(2)],
    )
    ends = [0, 32, 64, 100, 136, 176, 216, 257]
    market = Market(
        seasons=(2010, 2030),
        trades=500,
        keep_rate=Estimate(0.5, 0.4, 0.6),
        quarterback_premium=Estimate(0.25, 0.1, 0.4),
        move_up_premium=Estimate(0.0, 0.0, 0.0),
        noise=noise,
        rounds=[[ends[at] + 1, ends[at + 1]] for at in range(7)],
        team_slots={2028: {"CLE": [0.5, 0.5] + [0.0] * 30}},
    )
    save_market(market, charts / "market.json")


@pytest.fixture
def simple_market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_simple_market(tmp_path)


@pytest.fixture(scope="module")
def empty_folder(tmp_path_factory):
    """Work from the packaged fits, whatever the checkout has built."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("empty"))
        yield Path.cwd()
