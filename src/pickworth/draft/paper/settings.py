"""Settings for the draft paper."""

from pydantic import Field

from pickworth.core.config.base import Seasons, Settings

LOSSES = ("l1", "l2")
PAPERS_SEASONS, PAPERS_LEVEL, PAPERS_REPLICATES = (2006, 2023), 0.95, 100


class PaperSettings(Settings):
    """The draft paper"""

    seasons: Seasons = Field(PAPERS_SEASONS, description="The first and last draft to fit")
    published_replicates: int = Field(
        PAPERS_REPLICATES, ge=2, le=10_000, description="Resamples in the as-published run"
    )
    nudged_starts: int = Field(
        30, ge=2, le=10_000, description="Reruns of the as-published fit from a nudged start"
    )
    nudge: float = Field(1e-8, gt=0, lt=0.1, description="The relative size of that nudge")


SECTIONS = {"paper": PaperSettings}
