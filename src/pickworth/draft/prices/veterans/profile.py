"""What was known of a player on a date, as the few numbers that his price rests on."""

from datetime import date
from typing import NamedTuple

from pickworth.draft.prices.veterans.records import Career, Records

SEASON = 17  # weeks
STAR = 0.75  # production
_PLAYED = 16 / 17  # a team has one week off
_ABSENCE = 2 * SEASON  # weeks without a game, after which a man has left the league
_ROOKIE_AGE = 22.3  # on 1 January of his first season's year, where his birth date is unknown
_UNMEASURED = 0.65  # the production of an every-down player for whom there are no statistics


class Profile(NamedTuple):
    id: str
    name: str
    day: date
    position: str
    team: str | None  # of his last game, or else the one that drafted him
    age: float
    draft_pick: int | None
    first_season: int
    years: float  # since his draft
    weeks: int  # that the league has played since then, as far as the records go
    weeks_absent: int
    # Production is 1 for the best quarter of the starters at his position.
    per_game: float  # production in the games that he played, over a long memory
    per_week: float  # recent production, with missed games as 0
    snap_share: float  # in the games that he played

    @property
    def production(self) -> float:
        return (self.per_game + self.per_week) / 2

    @property
    def has_left(self) -> bool:
        return self.weeks_absent > _ABSENCE


def profile_on(day: date, career: Career, records: Records) -> Profile:
    """Nothing that happened on or after `day` has any part in it."""
    weeks = records.weeks_before(day)
    games = [game for game in career.games if game.number < len(weeks)]
    weeks_in_league = sum(week.season >= career.first_season for week in weeks)
    made = [
        _UNMEASURED * game.snaps if game.production is None else game.production for game in games
    ]

    def faded(values: list[float], half_life: float) -> float:
        ages = (len(weeks) - 1 - game.number for game in games)
        return sum(
            value * 0.5 ** (age / half_life) for value, age in zip(values, ages, strict=True)
        )

    def per_game(values: list[float], half_life: float) -> float:
        # Three empty games are added, so that one good afternoon makes no star.
        return faded(values, half_life) / (faded([1.0] * len(games), half_life) + 3)

    possible = _PLAYED * sum(0.5 ** (age / SEASON) for age in range(weeks_in_league))
    first_year = date(career.first_season, 1, 1)
    return Profile(
        id=career.id,
        name=career.name,
        day=day,
        position=games[-1].position if games else career.position,
        team=games[-1].team if games else career.draft_team,
        age=_years(career.born, day) if career.born else _ROOKIE_AGE + _years(first_year, day),
        draft_pick=career.draft_pick,
        first_season=career.first_season,
        years=max(_years(date(career.first_season, 4, 30), day), 0),
        weeks=weeks_in_league,
        weeks_absent=len(weeks) - 1 - games[-1].number if games else weeks_in_league,
        per_game=max(per_game(made, 2 * SEASON), 0),
        per_week=max(faded(made, SEASON) / (possible + 1), 0),
        snap_share=per_game([game.snaps for game in games], SEASON),
    )


def _years(start: date, end: date) -> float:
    return (end - start).days / 365.25
