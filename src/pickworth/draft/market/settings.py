"""Settings for the market chart and the leaderboard."""

from typing import Annotated

from pydantic import Field

from pickworth.core.config.base import Settings

Room = Annotated[float, Field(ge=0, le=2)]


class MarketSettings(Settings):
    """The market chart and the leaderboard"""

    first_scored: int = Field(
        2014, gt=1900, lt=2200, description="The first season that the leaderboard scores"
    )
    johnson_room: tuple[Room, ...] = Field(
        (0.5, 0.0), min_length=1, description="Candidates: prior sd of the share of Johnson's bend"
    )
    spline_room: tuple[Room, ...] = Field(
        (0.05, 0.25), min_length=1, description="Candidates: prior sd of each spline coefficient"
    )
    half_lives: tuple[Annotated[float, Field(ge=1)] | None, ...] = Field(
        (None, 5.0),
        min_length=1,
        description="Candidates: seasons in which a trade's weight halves; null for never",
    )
    replicates: int = Field(
        1000, ge=20, le=100_000, description="Resamples for the chart, keep rate and premium"
    )
    window: int = Field(6, ge=2, le=50, description="Seasons in each rolling window")


SECTIONS = {"market": MarketSettings}
