import pytest

from pickworth.draft.curves.published import PAPER_SOURCE
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select


@pytest.fixture(scope="session")
def paper_trades(source):
    return select(read_trades(source(PAPER_SOURCE)))[0]
