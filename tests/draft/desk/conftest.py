from pathlib import Path

import pytest

from pickworth.core.written import record
from pickworth.draft.curves.chart import Chart
from pickworth.draft.prices.fairness import Fairness, Stakes
from pickworth.draft.prices.market import Estimate, Market


def write_simple_market(folder):
    """A market to do sums in by hand.

    Pick n costs 3000/n. The fair range is a fifth of the points that change hands, and a quarter of
    those paid in future picks. Real trades' scores are spread evenly.
    """
    charts = folder / "results" / "charts"
    values = [3000 / pick for pick in range(1, 263)]
    Chart.of("market", values, seasons=(2010, 2020)).save(charts / "market.csv")
    ends = [0, 32, 64, 100, 136, 176, 216, 257]
    Market(
        seasons=(2010, 2020),
        trades=500,
        keep_rate=Estimate(0.5, 0.4, 0.6),
        quarterback_premium=Estimate(0.5, 0.1, 0.9),
        fairness=Fairness(Stakes(0.2, 0.2, 0.2, 0.25), [(n - 50) / 40 for n in range(1, 100)]),
        early_trades=[1, 2, 3, 3, 9],
        quarterback_trades=[2, 9],
        rounds=[[ends[at] + 1, ends[at + 1]] for at in range(7)],
        team_slots={2028: {"CLE": [0.5, 0.5] + [0.0] * 30}},
        odds_date="2026-02-08",
    ).save(charts / "market.json")
    for name in ("market.csv", "market.json"):
        record(charts / name)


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
