"""What to expect of a player before a season, and whose careers to expect it from.

A regression for each position gives the centre. The spread (bad weeks, missed games,
retirement, long shots) is never modelled: it is what comparable players went on to do.
"""

from dataclasses import dataclass, replace

import numpy as np

from pickworth.dynasty.history import History
from pickworth.dynasty.league import POSITIONS
from pickworth.dynasty.players import UNDRAFTED

COMPARABLES = 60
_MEMORY = (1.0, 0.45, 0.2)
_PHANTOM_GAMES = 2.0
_RIDGE = 0.003
_LEAST_RATE = 1.0
# A preseason view weighs like this many games of the season in progress, and this share of a
# season's surprise lasts into later ones. Both were measured on 2014 to 2019.
PRIOR_GAMES = 4.0
_CARRIES_OVER = 0.63
_WEEKS_A_GAME = 18 / 17
_TRAIT_STEPS = 256
_AT_ONCE = 32


@dataclass(frozen=True)
class Projection:
    """Preseason views, as `[player, season - first_season]`, up to the history's next season.

    `rate` is points per game played, `weekly` is points per week with missed games as zero,
    and `lasting` is `weekly` over this season and the next two. `active` marks those in their
    first two seasons, and those who played in either of the two seasons before.
    """

    history: History
    rate: np.ndarray
    weekly: np.ndarray
    lasting: np.ndarray
    age: np.ndarray
    experience: np.ndarray
    active: np.ndarray


def project(history: History, fit_before: int | None = None) -> Projection:
    """Fit on the seasons before `fit_before` (by default all), then view every preseason."""
    known = (fit_before or history.next_season) - history.first_season
    seasons = np.arange(history.first_season, history.next_season + 1)
    age = seasons - history.players.born.to_numpy()[:, None]
    experience = seasons - history.players.entry.to_numpy()[:, None]
    # Those who enter after the next season are viewed as they will be when they do.
    age[:, -1] -= np.minimum(experience[:, -1], 0)
    experience[:, -1] = np.maximum(experience[:, -1], 0)
    length = np.append(history.weeks_played - 1, 1)  # less the bye
    games = np.pad(history.games, ((0, 0), (0, 1)))
    totals = np.pad(history.totals, ((0, 0), (0, 1)))
    active = np.isin(experience, (0, 1)) | (_earlier(games, 1) + _earlier(games, 2) > 0)
    # The first season has no past, so its veterans would look like players who never scored.
    active[:, 0] = False

    player, season = np.nonzero(experience >= 0)
    pick = history.players["pick"].to_numpy()[player]
    design = _design(totals, games, length, (player, season), age, experience, pick)
    weekly = totals / length
    ahead = np.pad(weekly, ((0, 0), (0, 2)))
    targets = (
        (totals / np.maximum(games, 1), games, 1, _LEAST_RATE),
        (weekly, np.ones_like(games), 1, 0.0),
        ((weekly + ahead[:, 1:-1] + ahead[:, 2:]) / 3, np.ones_like(games), 3, 0.0),
    )
    views = [np.full(age.shape, floor) for *_, floor in targets]
    for position in range(len(POSITIONS)):
        rows = np.flatnonzero(history.position[player] == position)
        at, x = (player[rows], season[rows]), design[rows]
        for view, (target, weight, span, floor) in zip(views, targets, strict=True):
            seen = active[at] & (at[1] + span <= known)
            coefficients = _ridge(x[seen], target[at][seen], weight[at][seen])
            # Rounded, so that a processor's last digits decide no tie later on.
            view[at] = np.maximum(x @ coefficients, floor).round(3)
    rate, weekly, lasting = views
    return Projection(history, rate, weekly, lasting, age, experience, active)


def with_season_so_far(projection: Projection, points: np.ndarray) -> Projection:
    """Bring the last view up to date with `points[player, week]` of the season in progress."""
    weeks, games = points.shape[1], (~np.isnan(points)).sum(axis=1)
    scored = np.nansum(points, axis=1, dtype=float)
    rate, weekly, lasting, active = (
        each.copy()
        for each in (projection.rate, projection.weekly, projection.lasting, projection.active)
    )
    rate[:, -1] = np.maximum(
        (PRIOR_GAMES * rate[:, -1] + scored) / (PRIOR_GAMES + games), _LEAST_RATE
    )
    news = (scored * _WEEKS_A_GAME - weeks * weekly[:, -1]) / (PRIOR_GAMES + weeks)
    weekly[:, -1] = np.maximum(weekly[:, -1] + news, 0)
    lasting[:, -1] = np.maximum(lasting[:, -1] + news * (1 + 2 * _CARRIES_OVER) / 3, 0)
    active[:, -1] |= games > 0
    return replace(projection, rate=rate, weekly=weekly, lasting=lasting, active=active)


def comparables(projection: Projection, players: np.ndarray, seasons: np.ndarray) -> np.ndarray:
    """For each player and season index, the most alike preseasons whose outcome is known.

    The result is `[subject, comparable]`, as flat indices into the projection's arrays.
    """
    history = projection.history
    traits = np.stack(
        [
            projection.rate / projection.rate[projection.active].std() * 2,
            projection.weekly / projection.weekly[projection.active].std() * 2,
            projection.lasting / projection.lasting[projection.active].std() * 3,
            projection.age / 2.5,
            np.minimum(projection.experience, 2),
        ],
        axis=2,
    )
    # Whole numbers make every distance exact, and so the same on any processor.
    traits = (np.nan_to_num(traits) * _TRAIT_STEPS).round()
    finished = projection.active.copy()
    finished[:, -1] = False
    nearest = np.empty((len(players), COMPARABLES), np.int64)
    for position in range(len(POSITIONS)):
        pool = np.flatnonzero(finished & (history.position == position)[:, None])
        theirs = traits.reshape(-1, traits.shape[2])[pool]
        # Squared distances, less a subject's own term. The fraction makes no two of them equal.
        own, cross = (theirs**2).sum(axis=1) - np.arange(len(pool)) / 2**16, -2 * theirs.T
        subjects = np.flatnonzero(history.position[players] == position)
        for some in np.array_split(subjects, len(subjects) // _AT_ONCE + 1):
            distance = own + traits[players[some], seasons[some]] @ cross
            closest = np.argpartition(distance, COMPARABLES - 1, axis=1)[:, :COMPARABLES]
            nearest[some] = pool[np.sort(closest, axis=1)]
    return nearest


def _earlier(by_season: np.ndarray, seasons: int) -> np.ndarray:
    return np.pad(by_season, ((0, 0), (seasons, 0)))[:, :-seasons]


def _design(
    totals: np.ndarray,
    games: np.ndarray,
    length: np.ndarray,
    at: tuple[np.ndarray, np.ndarray],
    age: np.ndarray,
    experience: np.ndarray,
    pick: np.ndarray,
) -> np.ndarray:
    points, played = (
        sum(weight * _earlier(counts, lag)[at] for lag, weight in enumerate(_MEMORY, 1))
        for counts in (totals, games)
    )
    form = points / (played + _PHANTOM_GAMES) / 10
    last_year = _earlier(totals / length, 1)[at] / 10
    attendance = _earlier(games / length, 1)[at]
    years = (np.clip(age[at], 20, 38) - 26) / 5
    capital = np.log((UNDRAFTED + 10) / (pick + 10)) / 3
    rookie, second_year = experience[at] == 0, experience[at] == 1
    return np.column_stack(
        [
            np.ones(len(pick)),
            form,
            form**2,
            last_year,
            attendance,
            years,
            np.maximum(years, 0),
            form * years,
            form * np.maximum(years, 0),
            rookie,
            second_year,
            capital * rookie,
            capital**2 * rookie,
            capital * second_year,
            capital * ~rookie / np.maximum(experience[at], 1),
        ]
    )


def _ridge(x: np.ndarray, y: np.ndarray, weight: np.ndarray) -> np.ndarray:
    weighted = x.T * weight
    penalty = _RIDGE * weight.sum() * np.diag([0, *x.var(axis=0)[1:]]) + 1e-9 * np.eye(x.shape[1])
    return np.linalg.solve(weighted @ x + penalty, weighted @ y)
