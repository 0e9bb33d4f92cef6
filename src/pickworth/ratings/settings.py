"""Settings for team ratings, game forecasts and draft slots."""

from datetime import date

from pydantic import Field, field_validator

from pickworth.core.config.base import Seasons, Settings


class RatingsSettings(Settings):
    """Team ratings and draft slots"""

    test_seasons: Seasons = Field(
        (2015, 2025), description="Seasons on which the forecasts are scored"
    )
    passing_seasons: Seasons = Field(
        (2013, 2025), description="Seasons of weekly player statistics behind quarterbacks' form"
    )
    simulations: int = Field(
        4000, ge=100, le=1_000_000, description="Seasons played out for each draft's slots"
    )
    as_of: date | None = Field(
        None, description="The day of the report's draft slots; null is after the latest result"
    )

    @field_validator("test_seasons")
    @classmethod
    def _has_32_teams(cls, seasons: tuple[int, int]) -> tuple[int, int]:
        if seasons[0] < 2003:
            raise ValueError("start in 2003 or later, after the league's first season of 32 teams")
        return seasons


SECTIONS = {"ratings": RatingsSettings}
