"""Each team's likely slot in the coming drafts, by playing out the seasons before them."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.draft.curves.published import johnson
from pickworth.draft.trades.holdings import DRAFTS_AHEAD
from pickworth.ratings.kalman import Fit, Strength, fit_by_season, fixtures_of, strength_at
from pickworth.ratings.league import CANCELLED, FIRST_SEASON, INDEX, TEAMS, Rules, rules_of
from pickworth.ratings.standings import settle_seasons
from pickworth.ratings.table import latest_season, through

SIMULATIONS = 4000
BATCH = 2000
PLAYOFF_GAMES = 13
SEASON_WEEKS = 17.0
JOHNSON = np.array(johnson().values[:32])


def season_of(day: date) -> int:
    """Return the season that sets the next draft's order. A draft counts as over on 1 May."""
    return day.year if day.month >= 5 else day.year - 1


def finished_seasons(games: pd.DataFrame) -> list[int]:
    """Return the seasons whose Super Bowl has been played."""
    return sorted(games.season[(games.game_type == "SB") & games.result.notna()])


def after_latest_result(games: pd.DataFrame) -> date:
    """Return the first day on which every result is known and the next draft is still open."""
    latest = after_week(games, latest_season(games), int(games.week.max()))
    return max(latest, date(finished_seasons(games)[-1] + 1, 5, 1))


def last_result_before(games: pd.DataFrame, day: date) -> str:
    """Return the date of the last game behind a forecast made on this day."""
    return games.gameday[games.result.notna() & (games.gameday < day.isoformat())].max()


def after_week(games: pd.DataFrame, season: int, week: int | None = None) -> date:
    """Return the day after a week's last result, or else the regular season's; week 0 is spring."""
    known = through(games, season, week).query("season == @season and result.notna()").gameday
    return date.fromisoformat(known.max()) + timedelta(days=1) if len(known) else date(season, 5, 1)


def known_on(games: pd.DataFrame, day: date) -> pd.DataFrame:
    """Return the schedule as it stood on the morning of a day."""
    today = day.isoformat()
    pending = [
        game | {"game_type": "REG", "location": "Home"}
        for game in CANCELLED
        if today <= str(game["gameday"]) and (games.season == game["season"]).any()
    ]
    games = games.assign(result=games.result.where(games.gameday < today))
    if pending:
        games = pd.concat([games, pd.DataFrame(pending)])
    return games.sort_values("gameday", kind="stable", ignore_index=True)


class SimulatedSeasons(NamedTuple):
    """One row a simulated season; teams are positions in `league.TEAMS`."""

    seeds: np.ndarray  # run, conference, seed
    slots: np.ndarray  # run, team


def play_out(
    games: pd.DataFrame,
    strengths: np.ndarray,
    home_edge: float,
    noise: float,
    rules: Rules,
    rng: np.random.Generator,
) -> SimulatedSeasons:
    """Finish one season once for each row of team strengths, keeping the results it has."""
    runs = len(strengths)
    home, away = (games[side].map(INDEX).to_numpy(np.int64) for side in ("home_team", "away_team"))
    result, regular = games.result.to_numpy(float), (games.game_type == "REG").to_numpy()
    decided = np.zeros((32, 32))
    decided[home[~regular], away[~regular]] = np.nan_to_num(result[~regular])
    edge = home_edge * (games.location != "Neutral").to_numpy()[regular]
    home, away, result = home[regular], away[regular], result[regular]

    # Only a margin's sign is used, so these stay in units of the noise.
    margins = rng.standard_normal((runs, len(home)))
    margins += (strengths / noise) @ (np.eye(32)[home] - np.eye(32)[away]).T
    margins += edge / noise
    margins[:, ~np.isnan(result)] = result[~np.isnan(result)]
    settled = SimulatedSeasons(
        np.empty((runs, 2, rules.seeds), np.int64), np.empty((runs, 32), np.int64)
    )
    settle_seasons(
        home,
        away,
        margins,
        np.ascontiguousarray(strengths),
        float(home_edge),
        noise * rng.standard_normal((runs, PLAYOFF_GAMES)),
        decided - decided.T,
        rng.random((runs, 32)),
        rules.by_round,
        rules.across_conferences,
        *settled,
    )
    return settled


def _relabellings(runs: int, rng: np.random.Generator) -> np.ndarray:
    """Shuffle divisions within conferences and teams within divisions, once for each run."""
    divisions = rng.random((runs, 2, 4)).argsort() + np.array([[0], [4]])
    return (4 * divisions[..., None] + rng.random((runs, 2, 4, 4)).argsort()).reshape(runs, 32)


def _slot_chances(
    games: pd.DataFrame,
    strength: Strength,
    rules: Rules,
    shuffle: bool,
    simulations: int,
    rng: np.random.Generator,
) -> np.ndarray:
    order = strength.teams.get_indexer(TEAMS)
    factor = np.linalg.cholesky(strength.covariance[np.ix_(order, order)])
    counts = np.zeros(32 * 32)
    for done in range(0, simulations, BATCH):
        runs = min(BATCH, simulations - done)
        team = _relabellings(runs, rng) if shuffle else np.tile(np.arange(32), (runs, 1))
        drawn = strength.mean[order] + rng.standard_normal((runs, 32)) @ factor.T
        drawn = np.take_along_axis(drawn, team, axis=1)
        slots = play_out(games, drawn, strength.mean[-1], strength.noise, rules, rng).slots
        counts += np.bincount((32 * team + slots - 1).ravel(), minlength=32 * 32)
    return counts / simulations


def fit_margins(games: pd.DataFrame) -> dict[int, Fit]:
    """Choose each season's filter for margins alone: future starters are unknown."""
    fixtures = fixtures_of(games)
    return fit_by_season(fixtures, fixtures.margin[:, None])


def draft_slots(
    games: pd.DataFrame,
    day: date,
    simulations: int = SIMULATIONS,
    seed: int = 0,
    fits: dict[int, Fit] | None = None,
    drafts: int = 2,
) -> pd.DataFrame:
    """Return `probability` by `draft`, `team` and `slot`, for the next `drafts` drafts.

    Only results before `day` are used. A slot is the team's own place in the order, whoever holds
    the pick. `fits`, from `fit_margins`, saves refitting over many calls.
    """
    season, last = season_of(day), int(games.season.max())
    if not FIRST_SEASON <= season <= last + 1:
        raise UserError(
            f"Draft slots run from {FIRST_SEASON}-05-01, when the league reached 32 teams, to "
            f"{last + 2}-04-30, as the schedule ends with the {last} season."
        )
    games = known_on(games[games.season <= season], day)
    fixtures, fit = fixtures_of(games), (fits or fit_margins(games))[season]
    current = games[games.season == games.season.max()]
    # Opponents further off are unknown, so the teams are dealt at random into known fixtures.
    template = current[current.game_type == "REG"].assign(result=np.nan)
    rng = np.random.default_rng([seed, season])
    chances = []
    for year in range(season, season + drafts):
        scheduled = year == season <= last
        clock = fixtures.clock[(fixtures.season == year) & ~np.isnan(fixtures.margin)]
        now = clock.max(initial=0.0)
        # A random walk's average over a span varies as its value a third of the way through.
        strength = strength_at(fixtures, fit, year, now + (SEASON_WEEKS - now) / 3)
        schedule = current if scheduled else template
        # A pick three drafts off is worth too little to need the same precision.
        runs = simulations if year < season + 2 else simulations // 4
        chances.append(
            _slot_chances(schedule, strength, rules_of(season), not scheduled, runs, rng)
        )
    index = pd.MultiIndex.from_product(
        [range(season + 1, season + drafts + 1), TEAMS, range(1, 33)],
        names=["draft", "team", "slot"],
    )
    return pd.DataFrame({"probability": np.concatenate(chances)}, index).sort_index().reset_index()


def spring_slots(
    games: pd.DataFrame, simulations: int = SIMULATIONS, seed: int = 0
) -> pd.DataFrame:
    """Return the odds as of each year's draft, to the one after the last finished season."""
    fits = fit_margins(games)
    springs = range(max(FIRST_SEASON, min(fits)), finished_seasons(games)[-1] + 2)
    tables = [_dated_slots(games, date(year, 5, 1), simulations, seed, fits) for year in springs]
    return pd.concat(tables, ignore_index=True)


def latest_slots(
    games: pd.DataFrame, simulations: int = SIMULATIONS, seed: int = 0
) -> pd.DataFrame:
    """Return the odds from every result so far, for each draft that is still open.

    Once a season is over, the order that it settled comes first.
    """
    fits, season = fit_margins(games), latest_season(games)
    odds = _dated_slots(games, after_latest_result(games), simulations, seed, fits)
    if season not in finished_seasons(games):
        return odds
    settled = draft_slots(games, date(season + 1, 4, 30), simulations, seed, fits, drafts=1)
    dates = odds[["as_of_season", "results_to"]].iloc[0]
    return pd.concat([settled.assign(**dates), odds], ignore_index=True)[odds.columns]


def _dated_slots(
    games: pd.DataFrame, day: date, simulations: int, seed: int, fits: dict[int, Fit]
) -> pd.DataFrame:
    odds = draft_slots(games, day, simulations, seed, fits, DRAFTS_AHEAD)
    odds.insert(0, "as_of_season", season_of(day))
    return odds.assign(results_to=last_result_before(games, day))


def summarise(slots: pd.DataFrame) -> pd.DataFrame:
    """Reduce each distribution to its mean, median, 80% range, early chances and worth.

    Slots are whole numbers, so each end of the range leaves out the tail nearest to 10%.
    `johnson` is the expected points on Johnson's chart, with no discount for the wait.
    """
    keys = [column for column in slots if column not in ("slot", "probability")]
    wide = slots.pivot(index=keys, columns="slot", values="probability")
    chance = wide.to_numpy()
    so_far = chance.cumsum(axis=1)
    middle = so_far - chance / 2
    median = (so_far < 0.5).sum(axis=1) + 1
    summary = {
        "mean": chance @ np.arange(1, 33),
        "median": median,
        "low": np.minimum((middle < 0.1).sum(axis=1) + 1, median),
        "high": np.maximum((middle <= 0.9).sum(axis=1), median),
        "p_first": chance[:, 0],
        "p_top_10": so_far[:, 9],
        "johnson": chance @ JOHNSON,
    }
    return pd.DataFrame(summary, wide.index).reset_index()
