"""The paper's question in full: any curve, any loss and any era, side by side."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [
    Study(
        "experiments",
        "It fits many curves, losses and eras to real trades, and says which choice matters.",
        PAPER,
        method=True,
    )
]
