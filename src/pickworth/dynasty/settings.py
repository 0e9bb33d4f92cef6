"""Settings for the dynasty trade model and its test bed."""

from itertools import pairwise
from typing import Literal

from pydantic import Field

from pickworth.audit.settings import SearchSettings
from pickworth.core.config.base import Settings

FIRST_SEASON = 2013
LAST_RECORDED = 2025  # Later seasons have no copy in the catalogue of sources.
BOARDS = (2021, 2022, 2023)
# The sources that go out of date within a season.
CHANGING = (
    "nflverse/players.parquet",
    "nflverse/draft_picks.csv",
    "dynastyprocess/db_playerids.csv",
    "dynastyprocess/values-players.csv",
)
FUTURES = 480  # Behind the answer for one league


def weekly_name(season: int) -> str:
    return f"nflverse/stats_player_week_{season}.parquet"


def source_names(last_season: int) -> list[str]:
    """The files that the model reads: players and ids, weekly statistics, then market boards."""
    return [
        *CHANGING[:3],
        "dynastyprocess/playerids-2026.csv",
        *map(weekly_name, range(FIRST_SEASON, last_season + 1)),
        *(f"dynastyprocess/values-{board}.csv" for board in ("players", *BOARDS)),
    ]


class ManagerSettings(Settings):
    lineup_error: float = Field(
        0.15, ge=0, le=1, description="The spread, in logs, of a weekly misjudgement of a player"
    )
    ranking_error: float = Field(
        0.15, ge=0, le=1, description="The same in rookie drafts, cuts and waiver claims"
    )


class BedSettings(Settings):
    leagues: int = Field(24, ge=2, le=1000, description="Leagues a year; half are superflex")
    trades_per_league: int = Field(300, ge=5, le=1000, description="Random trades in each league")
    teams: int = Field(12, ge=4, le=16, description="Teams in a league")
    playoff_places: int = Field(6, ge=1, le=15, description="Teams that make the playoffs")
    roster_limit: int = Field(24, ge=12, le=32, description="Players on a roster")
    futures: int = Field(
        120, ge=2, le=2000, description="Futures behind each prediction; best a multiple of 60"
    )
    replays: int = Field(16, ge=2, le=1000, description="Replays of the real seasons")
    schedules: int = Field(1024, ge=1, le=10_000, description="Seasons played in each replay")


class DynastySettings(Settings):
    """Dynasty trades"""

    last_season: int = Field(
        LAST_RECORDED, ge=2025, description="The last season of scores that the study reads"
    )
    fix_year: Literal[2021, 2022, 2023] = Field(
        2021, description="The draft year that the correction is fitted on"
    )
    jobs: int = Field(
        2, ge=1, le=1000, description="Jobs that share a year's leagues; never changes a result"
    )
    test_bed: BedSettings = Field(BedSettings(), description="Leagues from the 2021-23 boards")
    managers: ManagerSettings = Field(ManagerSettings(), description="How far managers err")
    search: SearchSettings = Field(SearchSettings(), description="The audit of the test bed")

    def shares(self) -> list[tuple[int, int]]:
        """Each job's leagues of a year, from the first number up to the second."""
        leagues = self.test_bed.leagues
        jobs = min(self.jobs, leagues)
        return list(pairwise(leagues * job // jobs for job in range(jobs + 1)))


SECTIONS = {"dynasty": DynastySettings}
