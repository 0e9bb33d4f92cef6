"""Settings of the win-probability study."""

from typing import Self

from pydantic import Field, model_validator

from pickworth.core.config.base import Seasons, Settings


class WinprobSettings(Settings):
    """Win probability"""

    train_seasons: Seasons = Field(
        (2010, 2016), description="Seasons that the study's model is fitted on"
    )
    test_season: int = Field(2017, description="The season that gets the full evaluation")
    last_season: int = Field(
        2025,
        le=2200,
        description="The last season scored, and the last that the commands' model learns from",
    )
    playoffs: bool = Field(False, description="Score playoff games too; the thesis did not")
    example_game: str = Field("2017_11_WAS_NO", description="nflverse's id of the game to chart")
    trace_decay: float = Field(
        0.85, ge=0, le=1, description="λ of TD(λ); at 1 the model learns from results alone"
    )
    width: int = Field(32, ge=2, le=512, description="Units in the network's first layer")
    epochs: int = Field(
        16, ge=1, le=1000, description="Rounds of training, each on 300,000 plays at most"
    )
    trees: int = Field(50, ge=1, le=2000, description="Trees in the Lock-Nettleton style forest")
    bootstrap: int = Field(2000, ge=10, le=100_000, description="Resamples of games per interval")

    @model_validator(mode="after")
    def _tests_follow_training(self) -> Self:
        if not 2009 <= self.train_seasons[0] <= self.train_seasons[1] < self.test_season:
            raise ValueError("train_seasons must start in 2009 or later and end before test_season")
        if self.last_season < self.test_season:
            raise ValueError("last_season must not be before test_season")
        return self


SECTIONS = {"winprob": WinprobSettings}
