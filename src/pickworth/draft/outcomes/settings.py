"""Settings for what picks yield."""

from pydantic import Field

from pickworth.core.config.base import Settings


class OutcomesSettings(Settings):
    """What picks yield"""

    first_class: int = Field(1994, ge=1980, description="The first draft whose careers count")
    career_seasons: int = Field(
        12, ge=4, le=25, description="Seasons that must have passed before a class's careers count"
    )
    contract_years: int = Field(
        5, ge=4, description="Years before second contracts count; 5 covers the fifth-year option"
    )
    bust: float = Field(
        0.005, ge=0, lt=0.1, description="A bust's second contract is this share of the cap or less"
    )
    elite: float = Field(
        0.10, gt=0, lt=1, description="An elite one is this share or more (Brill and Wyner: 0.15)"
    )
    star: float = Field(
        0.75, gt=0, le=1, description="A star gets this share of his position's top five, or more"
    )
    replicates: int = Field(
        1000, ge=20, le=20_000, description="Resamples of the players, for the 95% intervals"
    )


SECTIONS = {"outcomes": OutcomesSettings}
