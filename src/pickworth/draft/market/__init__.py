"""The market chart, and the ranking of charts on trades that they had not seen."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [
    Study(
        "market",
        "It finds what picks trade for, and ranks value charts on trades they had not seen.",
        PAPER,
    )
]
