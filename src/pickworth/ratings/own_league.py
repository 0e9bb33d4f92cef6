"""Rate one season of a user's own results, and account for the games that are not rated."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.ratings.results_columns import PRESEASON
from pickworth.ratings.results_file import Results
from pickworth.ratings.table import latest_season, rating_table, season_points, through
from pickworth.ratings.team_names import nfl_codes
from pickworth.ratings.weighted_wins import NFL_CURVE, WinCurve, number_teams

NFL_MARGIN = 11.5  # The mean winning margin, to which the NFL's win curve belongs
WHOLE_WINS = WinCurve(0.0, 1e-3)  # With no scores, a win is a whole win.


class Rated(NamedTuple):
    table: pd.DataFrame  # Teams are comparable only within a `group`
    notes: list[str]
    left_out: LeftOutRows


def rate_results(results: Results, season: int | None = None, week: int | None = None) -> Rated:
    """Rate a season, by default the latest, through a week or else to its playoffs."""
    everything = results.games
    if season is not None and not everything.season.any():
        raise UserError(f"{results.name} has no season column, so a season cannot be chosen.")
    if week is not None and everything.week.isna().all():
        raise UserError(f"{results.name} has no week column, so a week cannot be chosen.")
    counted = everything[everything.game_type != PRESEASON]
    if counted.result.isna().all():
        raise UserError(f"{results.name} holds only preseason games.")
    season = latest_season(counted) if season is None else season
    games = through(_playoffs_last(counted), season, week).query("season == @season")

    played, given = games.result.notna(), everything.result[games.index].notna()
    left_out = LeftOutRows()
    left_out.add("another season", counted.index[counted.season != season])
    left_out.add("preseason", everything.index.difference(counted.index))
    later = "playoffs" if week is None else f"not known to be by week {week}"
    left_out.add(later, games.index[given & ~played])
    left_out.add("not played", games.index[~given])

    notes = [f"Rated {played.sum():,} of {len(everything):,} games{_span(games, season)}."]
    if repeats := LeftOutRows((x, "Counted again") for x in games.index[played & games["repeat"]]):
        notes.append(f"{repeats.account()}: the same as an earlier row.")
    curve = NFL_CURVE if results.scored else WHOLE_WINS
    if codes := nfl_codes(games, results.name):
        games = games.assign(**{x: games[x].map(codes) for x in ("home_team", "away_team")})
    elif results.scored and (typical := games.result.abs().mean()) > 0:
        curve = WinCurve(*(points * typical / NFL_MARGIN for points in NFL_CURVE))
        notes.append(f"Scaled to this league, a margin up to {curve.close:.2g} is half a win.")
    table = rating_table(games, season_points(games), curve)
    table["group"] = table.team.map(groups_that_met(games))
    table = table.sort_values("group", kind="stable", ignore_index=True)
    return Rated(table if results.scored else table.assign(points=np.nan), notes, left_out)


def groups_that_met(games: pd.DataFrame) -> pd.Series:
    """Number the sets of teams that a chain of games links, largest first.

    A team that has yet to play is in none.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    home, away, teams = number_teams(games[games.result.notna()])
    met = coo_array((np.ones(len(home)), (home, away)), shape=(len(teams), len(teams)))
    groups = pd.Series(connected_components(met, directed=False)[1], teams)
    largest_first = groups.value_counts(sort=False).rank(ascending=False, method="first")
    return groups.map(largest_first).astype("Int64")


def _playoffs_last(games: pd.DataFrame) -> pd.DataFrame:
    """Some feeds count the playoffs' weeks from 1 again; those follow the regular season's."""
    regular = games.game_type == "REG"
    last = games.week.where(regular).groupby(games.season).transform("max")
    first = games.week.mask(regular).groupby(games.season).transform("min")
    return games.assign(week=games.week.mask(~regular & (first <= last), games.week + last))


def _span(games: pd.DataFrame, season: int) -> str:
    if "day" not in games:
        return f", season {season}" if season else ""
    first, last = (f"{day:%Y-%m-%d}" for day in (games.day.min(), games.day.max()))
    return f", season {season} by the dates ({first} to {last})"
