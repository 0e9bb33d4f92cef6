"""Settings for the one table of trades, and for the user's own files."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from pickworth.core.config.base import Seasons, Settings


def _listed(value: Any) -> Any:
    return () if value is None else (value,) if isinstance(value, str) else value


class TradesSettings(Settings):
    """The trades behind latest and market"""

    sources: Annotated[
        tuple[Literal["nflverse", "paper", "ledger"], ...], BeforeValidator(_listed)
    ] = Field(
        ("nflverse", "paper", "ledger"),
        description="Any of nflverse, paper (its file) and ledger (ours, from 2024)",
    )
    seasons: Seasons | None = Field(
        None, description="The first and last season, as in 2015-2025; null for all"
    )
    files: Annotated[tuple[Path, ...], BeforeValidator(_listed)] = Field(
        (), description="Your own files of trades, besides those in data/trades/"
    )
    charts: Annotated[tuple[Path, ...], BeforeValidator(_listed)] = Field(
        (), description="Your own value charts, besides those in data/charts/"
    )


SECTIONS = {"trades": TradesSettings}
