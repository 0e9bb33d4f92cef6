"""Settings of the box-score study."""

from typing import Self

from pydantic import Field, model_validator

from pickworth.core.config.base import Settings


class BoxscoreSettings(Settings):
    """The box-score metric"""

    season: int = Field(2013, ge=2009, description="The season to study; Paik used 2013")
    last_season: int = Field(
        2024, ge=2011, le=2200, description="Weights and passers are followed from 2009 to this"
    )
    test_games: int = Field(56, ge=10, le=128, description="Games held out in each split")
    splits: int = Field(200, ge=2, le=5000, description="Random splits for the linear models")
    tree_splits: int = Field(8, ge=2, le=5000, description="How many of them the tree models get")
    resamples: int = Field(100, ge=1, le=2000, description="Resamples behind the averaged model")
    trees: int = Field(50, ge=1, le=1000, description="Trees in each forest of the ensemble")
    boosting_rounds: int = Field(600, ge=1, le=5000, description="Most rounds of boosting")
    boosting_rate: float = Field(0.02, gt=0, le=1, description="The learning rate of boosting")
    min_attempts: int = Field(224, ge=1, le=500, description="Passes in a season to be rated")
    bootstrap: int = Field(2000, ge=10, le=100_000, description="Resamples of passers per interval")

    @model_validator(mode="after")
    def _season_is_covered(self) -> Self:
        if self.season > self.last_season:
            raise ValueError(f"season must not be after last_season ({self.last_season})")
        return self


SECTIONS = {"boxscore": BoxscoreSettings}
