"""Settings for error discovery on our own models."""

from pydantic import Field

from pickworth.audit.settings import SearchSettings
from pickworth.core.config.base import Settings


class AuditSettings(Settings):
    """Error discovery on our own models"""

    trades: int = Field(
        21_600, ge=100, le=1_000_000, description="Random pick trades to value and replay"
    )
    eras: int = Field(3, ge=2, le=10, description="Runs of draft classes that serve as their folds")
    plays_a_game: int = Field(
        30, ge=1, description="Win-probability forecasts drawn from each game"
    )
    search: SearchSettings = Field(SearchSettings(), description="The four discovery methods")


SECTIONS = {"audit": AuditSettings}
