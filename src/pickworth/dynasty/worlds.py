"""Drawing worlds: futures made of comparable careers, and replays of the real seasons."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pickworth.dynasty.engine import MAX_WEEKS, World, pack_weeks
from pickworth.dynasty.league import League, Rules
from pickworth.dynasty.players import UNDRAFTED
from pickworth.dynasty.projection import COMPARABLES, Projection, comparables
from pickworth.dynasty.settings import ManagerSettings

FUTURE_SCHEDULES = 64
_SCHEDULE_BLOCKS = 64
_CLASS_SIZE = 72
_PAST_CLASSES = 8
# A manager weighs his preseason view like this many games of the season in progress.
_PRIOR_GAMES = 4.0
_ERROR_ROWS = 4096
# How much of each slot's demand falls on QB, RB, WR and TE.
_DEMAND = {
    "QB": (1, 0, 0, 0),
    "RB": (0, 1, 0, 0),
    "WR": (0, 0, 1, 0),
    "TE": (0, 0, 0, 1),
    "WRRB_FLEX": (0, 0.4, 0.6, 0),
    "REC_FLEX": (0, 0, 0.8, 0.2),
    "FLEX": (0, 0.35, 0.55, 0.1),
    "SUPER_FLEX": (0.9, 0.05, 0.05, 0),
}


def draw_schedules(teams: int, weeks: int, count: int, rng: np.random.Generator) -> np.ndarray:
    """Round robins with the teams and the weeks shuffled, as opponents' bits `[team, week, n]`."""
    seats = teams + teams % 2
    turn, seat = np.arange(weeks)[:, None] % (seats - 1), np.arange(seats - 1)
    facing = np.column_stack([(2 * turn - seat) % (seats - 1), turn])
    facing[np.arange(weeks), turn[:, 0]] = seats - 1
    seated = rng.permuted(np.tile(np.arange(seats), (count, 1)), axis=1)
    shuffled = rng.permuted(np.tile(np.arange(weeks), (count, 1)), axis=1)
    # The seat that evens an odd league is a bye, which nobody wins.
    bits = np.where(seated < teams, 1 << seated, 0).astype(np.int32)
    seat_of = np.argsort(seated, axis=1).T[:teams, None]
    opponent = facing.ravel()[shuffled.T * seats + seat_of] + np.arange(count) * seats
    return np.ascontiguousarray(bits.ravel()[opponent])


@dataclass(frozen=True)
class _Cast:
    """The players of a world, and the season of real football that each one lives."""

    position: np.ndarray  # [player]
    rows: np.ndarray  # [season, player], into the flat tables; -1 is no season
    scale: np.ndarray  # [season, player]
    worth: np.ndarray  # [season, player]: to a manager choosing whom to keep; -1 before he enters
    entry: np.ndarray  # [player]: the season of his rookie draft, or -1 if that is past


class Seasons:
    """Every player's season as a row: his scores, his manager's beliefs and his worth."""

    def __init__(self, projection: Projection, rules: Rules, season: int) -> None:
        history = projection.history
        self.projection, self.rules, self.season = projection, rules, season
        self.width = projection.rate.shape[1]
        self.now = season - history.first_season
        weeks = np.pad(
            history.points[:, :, :MAX_WEEKS], ((0, 0), (0, 1), (0, 0)), constant_values=np.nan
        )
        weeks = weeks.reshape(-1, MAX_WEEKS)
        played = ~np.isnan(weeks)
        self.points = np.where(played, weeks, np.float32(0))
        if rules.best_ball:
            belief = self.points
        else:
            so_far = np.pad(self.points[:, :-1], ((0, 0), (1, 0))).cumsum(axis=1)
            games = played.cumsum(axis=1, dtype=np.float32) - played
            prior = projection.rate.reshape(-1, 1).astype(np.float32)
            belief = (_PRIOR_GAMES * prior + so_far) / (_PRIOR_GAMES + games)
        self.belief = np.where(played, np.maximum(belief, np.float32(0.01)), np.float32(0))
        self.worth = (projection.lasting / self._last_starters()[history.position, None]).ravel()

    def _last_starters(self) -> np.ndarray:
        """The outlook of the worst regular starter at each position: the yardstick of worth."""
        projection, rules = self.projection, self.rules
        starters = rules.teams * np.sum([_DEMAND[slot] for slot in rules.slots], axis=0)
        levels = []
        for position, wanted in enumerate(starters):
            here = projection.active[:, self.now] & (projection.history.position == position)
            ranked = np.sort(projection.lasting[here, self.now])[::-1]
            level = max(ranked[min(round(wanted), len(ranked) - 1)], 0.5)
            levels.append(level if wanted else np.inf)
        return np.array(levels)


class Careers(Seasons):
    """Draws careers from those of comparable players, all of them played before `season`."""

    def __init__(self, projection: Projection, rules: Rules) -> None:
        super().__init__(projection, rules, projection.history.next_season)
        rookie = projection.active & (projection.experience == 0)
        rookie[:, :-_PAST_CLASSES] = False
        self.classes = int(rookie.any(axis=0).sum())
        past_rookies = np.flatnonzero(rookie)
        self.past_rookies = past_rookies[np.argsort(-self.worth[past_rookies], kind="stable")]
        rookie[:, -1] |= projection.active[:, -1]
        subjects = np.flatnonzero(rookie)
        self.subject = np.full(rookie.size, -1)
        self.subject[subjects] = np.arange(len(subjects))
        self.alike = comparables(projection, *np.divmod(subjects, self.width))
        # The constant keeps the ratio of two levels tame among players who hardly score.
        self.level = (projection.weekly + projection.lasting).ravel() + 4.0

    def draw(
        self, start: np.ndarray, entry: np.ndarray, seasons: int, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Rows, scales and worths, `[season, player]`, from each player's preseason row `start`.

        A player follows one comparable career. Where that reaches the present, he goes on with
        a career comparable to that one. Two seasons without a game end a career.
        """
        shape = (seasons, len(start))
        rows, scales, worth = np.full(shape, -1), np.ones(shape, np.float32), np.full(shape, -1.0)
        at, scale = start.copy(), np.ones(len(start))
        first = np.maximum(entry, 0)
        choices = rng.integers(COMPARABLES, size=shape)
        for season in range(seasons):
            here = first <= season
            worth[season] = np.where(here, self.worth[at] * scale, -1)
            unknown = here & ((first == season) | (at % self.width == self.now))
            moving = np.flatnonzero(unknown & (self.subject[at] >= 0))
            match = self.alike[self.subject[at[moving]], choices[season, moving]]
            scale[moving] *= self.level[at[moving]] / self.level[match]
            at[moving] = match
            playing = here & (at % self.width < self.now)
            rows[season], scales[season] = np.where(playing, at, -1), scale
            at += playing
        return rows, scales, worth


def futures(
    careers: Careers,
    league: League,
    players: np.ndarray,
    seasons: int,
    managers: ManagerSettings,
    rng: np.random.Generator,
) -> Iterator[World]:
    """Endless futures. `players` must open with the rostered ones; later rookies follow them."""
    rules, projection = league.rules, careers.projection
    rostered = sum(map(len, league.rosters))
    undrafted = (projection.experience[players, -1] == 0) & (np.arange(len(players)) >= rostered)
    size = max(_CLASS_SIZE, rules.teams * rules.draft_rounds)
    size = min(size, len(careers.past_rookies) // careers.classes)
    entry = np.concatenate(
        [np.where(undrafted & league.draft_pending, 0, -1), np.repeat(np.arange(1, seasons), size)]
    )
    ranks = np.tile(np.arange(size), seasons - 1) * careers.classes
    errors = _lineup_errors(rules, managers, rng)
    bank = draw_schedules(rules.teams, rules.weeks, _SCHEDULE_BLOCKS * FUTURE_SCHEDULES, rng)
    bank = np.stack(np.split(bank, _SCHEDULE_BLOCKS, axis=2))
    while True:
        # A later class is made of past rookies: the best of them for its best, and so on down.
        newcomers = careers.past_rookies[ranks + rng.integers(careers.classes, size=len(ranks))]
        start = np.concatenate([players * careers.width + careers.now, newcomers])
        position = projection.history.position[start // careers.width]
        cast = _Cast(position, *careers.draw(start, entry, seasons, rng), entry)
        opponents = bank[rng.integers(_SCHEDULE_BLOCKS, size=seasons)]
        yield _manage(careers, cast, rostered, opponents, errors, managers, rng)


def replays(
    real: Seasons,
    league: League,
    players: np.ndarray,
    seasons: int,
    schedules: int,
    managers: ManagerSettings,
    rng: np.random.Generator,
) -> Iterator[World]:
    """Endless replays of the real seasons, with `players` joined by all who turned up later."""
    rules, projection = league.rules, real.projection
    history, span = projection.history, slice(real.now, real.now + seasons)
    entered = history.players.entry.to_numpy() - league.season
    drafted_later = (entered > 0) & (entered < seasons) & (history.players["pick"] < UNDRAFTED)
    later = np.flatnonzero(history.games[:, span].any(axis=1) | drafted_later)
    players = np.concatenate([players, np.setdiff1d(later, players)])
    entry = np.where(entered[players] > 0, entered[players], -1)
    season = np.arange(seasons)[:, None]
    rows = np.where(season >= entry, players * real.width + real.now + season, -1)
    worth = np.where(rows >= 0, real.worth[rows], -1)
    cast = _Cast(history.position[players], rows, np.ones(rows.shape, np.float32), worth, entry)
    errors = _lineup_errors(rules, managers, rng)
    rostered = sum(map(len, league.rosters))
    while True:
        opponents = np.stack(
            [draw_schedules(rules.teams, rules.weeks, schedules, rng) for _ in range(seasons)]
        )
        yield _manage(real, cast, rostered, opponents, errors, managers, rng)


def _lineup_errors(rules: Rules, managers: ManagerSettings, rng: np.random.Generator) -> np.ndarray:
    spread = 0.0 if rules.best_ball else managers.lineup_error
    return rng.lognormal(0, spread, (_ERROR_ROWS, MAX_WEEKS)).astype(np.float32)


def _manage(
    table: Seasons,
    cast: _Cast,
    rostered: int,
    opponents: np.ndarray,
    errors: np.ndarray,
    managers: ManagerSettings,
    rng: np.random.Generator,
) -> World:
    """Draw what managers do: how they rank players, who wins each claim, their lineup errors."""
    rules = table.rules
    seasons, size = cast.rows.shape
    judged = (cast.worth + 1e-3) * rng.lognormal(0, managers.ranking_error, cast.worth.shape)
    best_first = np.argsort(-judged, axis=1)
    priority = np.empty((seasons, size), np.int32)
    np.put_along_axis(priority, best_first, np.arange(size)[None, ::-1], axis=1)
    priority[cast.worth < 0] = -1

    # The best of each class go to the rookie draft, where every manager has his own list.
    rookies = np.full((seasons, rules.teams * rules.draft_rounds), -1, np.int32)
    appeal = np.full((seasons, rules.teams, rookies.shape[1]), -np.inf)
    free = np.arange(size) >= rostered
    for season, ranked in enumerate(best_first):
        best = ranked[cast.entry[ranked] == season][: rookies.shape[1]]
        rookies[season, : len(best)] = best
        taste = rng.normal(0, managers.ranking_error, (rules.teams, len(best)))
        appeal[season, :, : len(best)] = np.log(judged[season, best]) + taste
        free[best] = False
    wishes = np.argsort(-appeal, axis=2).astype(np.int32)
    dealt = np.full(-(-free.sum() // rules.teams) * rules.teams, -1, np.int32)
    dealt[: free.sum()] = np.flatnonzero(free)
    free_agents = rng.permutation(dealt).reshape(rules.teams, -1)

    error_rows = rng.integers(len(errors), size=cast.rows.shape)
    cards = pack_weeks(
        table.points, table.belief, cast.rows, cast.scale, cast.position, errors, error_rows
    )
    return World(cards, cast.position, priority, rookies, wishes, free_agents, opponents)
