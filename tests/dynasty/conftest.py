from pathlib import Path
from runpy import run_path

import pytest

from pickworth.dynasty.data import read_football
from pickworth.dynasty.scoring import PPR
from pickworth.dynasty.settings import source_names


@pytest.fixture(scope="session")
def football(source):
    return read_football(2025, [source(name) for name in source_names(2025)])


@pytest.fixture(scope="session")
def known(football):
    return football.history(PPR).before(2021)


@pytest.fixture(scope="session")
def plain_odds():
    return run_path(str(Path(__file__).with_name("plain_loop.py")))["playoff_odds"]
