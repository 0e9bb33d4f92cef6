import numpy as np
import pytest

from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.rounds import round_picks

PICKS = np.arange(1, 263)


@pytest.fixture(scope="session")
def true_chart():
    """A Weibull with a dip in the middle rounds, which no Weibull can follow."""
    dip = 0.25 * np.exp(-(((PICKS - 130) / 45) ** 2))
    return Chart.of("true", 3000 * np.exp(-0.1 * (PICKS - 1) ** 0.74 - dip + dip[0]))


@pytest.fixture(scope="session")
def simulate():
    """Trades priced on a known chart, keep rate and premium, by plain arithmetic."""

    def trades(chart, seasons, each, keep_rate=None, premium=0.0, seed=0):
        rng = np.random.default_rng(seed)
        made = []
        for season in np.repeat(seasons, each).tolist():
            best = first = 0
            while best >= first:
                first = int(rng.integers(8, 200))
                paid = [Pick(season, None, first)]
                if keep_rate and rng.random() < 0.3:
                    round_ = min(7, first // 35 + int(rng.integers(1, 3)))
                    paid.append(Pick(season + 1, round_))
                    start = round_picks(season, round_)[0]
                    extra = keep_rate * np.mean([chart.value(start + n) for n in range(32)])
                else:
                    paid.append(Pick(season, None, min(255, first + int(rng.integers(15, 110)))))
                    extra = chart.value(paid[1].number)
                fair = chart.implied_pick((chart.value(first) + extra) / (1 + premium))
                best = max(1, round(fair + 0.5 * rng.standard_t(3)))
            made.append(Trade.between(season, "CLE", "NE", [Pick(season, None, best)], paid))
        return made

    return trades


@pytest.fixture(scope="session")
def paper_trades(source):
    return read_trades(source(PAPER_SOURCE))
