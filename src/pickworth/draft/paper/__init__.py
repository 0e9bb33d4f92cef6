"""The draft paper, as published and as corrected."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [
    Study(
        "paper",
        "It fits a curve of pick values to real trades, as published and as corrected.",
        PAPER,
        method=True,
    ),
    Study(
        "latest",
        "It fits the corrected curve to every season, and to any trades that you add.",
        PAPER,
        method=True,
    ),
    Study(
        "example",
        "It fits the corrected curve to our own small ledgers, with no download.",
        PAPER,
        method=True,
    ),
]
