"""Settings for what veterans cost."""

from pydantic import Field

from pickworth.core.config.base import Settings


class PlayersSettings(Settings):
    """What veterans cost"""

    first_season: int = Field(
        2014, ge=2014, description="The first season whose trades count; statistics begin in 2013"
    )
    first_tested: int = Field(
        2017, ge=2016, description="The first season that is priced from earlier ones"
    )


SECTIONS = {"players": PlayersSettings}
