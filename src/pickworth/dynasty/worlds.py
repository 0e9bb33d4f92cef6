"""Drawing worlds: futures made of comparable careers, and replays of the real seasons."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pickworth.dynasty.engine import MAX_WEEKS, World, pack_weeks
from pickworth.dynasty.league import League, Rules
from pickworth.dynasty.players import UNDRAFTED, class_is_known
from pickworth.dynasty.projection import COMPARABLES, PRIOR_GAMES, Projection, comparables
from pickworth.dynasty.settings import ManagerSettings

FUTURE_SCHEDULES = 64
# Futures are drawn in batches, in which each player follows each of his comparables once.
BATCH = COMPARABLES
_CLASS_SIZE = 72
_PAST_CLASSES = 8
_ERROR_ROWS = 4096
_WORTH_STEPS = 10_000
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
    """Round robins with the teams and the weeks shuffled, as `World.meetings`."""
    seats = teams + teams % 2
    turns = seats - 1
    # The turn of a round robin in which two seats meet. A seat meets itself in a turn of no weeks.
    seat = np.arange(seats)
    turn_of = (seat[:, None] + seat) % turns
    turn_of[-1] = turn_of[:, -1] = 2 * seat % turns
    turn_of[seat, seat] = turns
    weeks_of = np.zeros((turns + 1, count), np.uint16)
    shuffled = rng.permuted(np.tile(np.arange(weeks), (count, 1)), axis=1).T
    for game, week in enumerate(shuffled):
        weeks_of[game % turns] |= (1 << week).astype(np.uint16)
    # The seat that evens an odd league is a bye, which nobody wins.
    seated = np.ascontiguousarray(rng.permuted(np.tile(seat, (count, 1)), axis=1).T[:teams])
    turn = turn_of.take(seated[:, None] * seats + seated)
    return weeks_of.take(turn * count + np.arange(count))


def dealt_evenly(options: int, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Random choices `[*shape, future]` that use each option equally often in a batch of futures.

    Each future is as random as ever, but their mean is far steadier (Latin hypercube sampling).
    """
    deck = np.arange(BATCH) + rng.integers(options, size=(*shape, 1))
    return rng.permuted(deck % options, axis=-1)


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
            belief = (PRIOR_GAMES * prior + so_far) / (PRIOR_GAMES + games)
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
        self.present = np.arange(rookie.size) % self.width == self.now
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
        self, start: np.ndarray, first: np.ndarray, seasons: int, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Rows, scales and worths, `[future, season, player]`, for one batch of futures.

        From season `first[player]`, at the preseason row `start[future, player]`, a player follows
        one comparable career. Where that reaches the present, he goes on with a career comparable
        to that one. Two seasons without a game end a career.
        """
        shape = (BATCH, seasons, len(first))
        rows, scales, worth = np.empty(shape, int), np.empty(shape, np.float32), np.empty(shape)
        at, scale = start.copy(), np.ones(start.shape)
        for season in range(seasons):
            here = first <= season
            worth[:, season] = np.where(here, self.worth[at] * scale, -1)
            unknown = here & ((first == season) | self.present[at])
            moving = np.nonzero(unknown & (self.subject[at] >= 0))
            choices = dealt_evenly(COMPARABLES, first.shape, rng).T
            match = self.alike[self.subject[at[moving]], choices[moving]]
            scale[moving] *= self.level[at[moving]] / self.level[match]
            at[moving] = match
            playing = here & ~self.present[at]
            rows[:, season], scales[:, season] = np.where(playing, at, -1), scale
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
    """Endless futures. `players` must open with the rostered ones; later rookies follow them.

    Seasons that lie between the last scores and the league's own are drawn too, and passed over.
    """
    rules, history = league.rules, careers.projection.history
    rostered, unseen = sum(map(len, league.rosters)), league.season - careers.season
    entered = history.players.entry.to_numpy()[players]
    undrafted = (entered == league.season) & (np.arange(len(players)) >= rostered)
    size = max(_CLASS_SIZE, rules.teams * rules.draft_rounds)
    size = min(size, len(careers.past_rookies) // careers.classes)
    drafts = np.arange(1 if class_is_known(history.players, league.season) else 0, seasons)
    entry = np.concatenate([np.where(undrafted, 0, -1), np.repeat(drafts, size)])
    first = np.concatenate([entered - careers.season, entry[len(players) :] + unseen]).clip(0)
    if not league.draft_pending:
        # Whoever came from a draft that the league has held is on a roster, or else is left over.
        first[len(players) :][entry[len(players) :] == 0] = seasons + unseen
        entry[entry == 0] = -1
    ranks = np.tile(np.arange(size), len(drafts)) * careers.classes
    known = np.tile(players * careers.width + careers.now, (BATCH, 1))
    errors = _lineup_errors(rules, managers, rng)
    bank = draw_schedules(rules.teams, rules.weeks, BATCH * FUTURE_SCHEDULES, rng)
    schedules = np.stack(np.split(bank, BATCH, axis=2))
    while True:
        # A later class is made of past rookies: the best of them for its best, and so on down.
        newcomers = careers.past_rookies[ranks + dealt_evenly(careers.classes, ranks.shape, rng).T]
        start = np.hstack([known, newcomers])
        position = history.position[start // careers.width]
        drawn = careers.draw(start, first, unseen + seasons, rng)
        rows, scales, worth = (each[:, unseen:] for each in drawn)
        for future, meetings in enumerate(schedules):
            cast = _Cast(position[future], rows[future], scales[future], worth[future], entry)
            yield _manage(careers, cast, rostered, meetings, errors, managers, rng)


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
        meetings = draw_schedules(rules.teams, rules.weeks, schedules, rng)
        yield _manage(real, cast, rostered, meetings, errors, managers, rng)


def _lineup_errors(rules: Rules, managers: ManagerSettings, rng: np.random.Generator) -> np.ndarray:
    spread = 0.0 if rules.best_ball else managers.lineup_error
    return rng.lognormal(0, spread, (_ERROR_ROWS, MAX_WEEKS)).astype(np.float32)


def _manage(
    table: Seasons,
    cast: _Cast,
    rostered: int,
    meetings: np.ndarray,
    errors: np.ndarray,
    managers: ManagerSettings,
    rng: np.random.Generator,
) -> World:
    """Draw what managers do: how they rank players, who wins each claim, their lineup errors."""
    rules = table.rules
    seasons, size = cast.rows.shape
    judged = (cast.worth + 1e-3) * rng.lognormal(0, managers.ranking_error, cast.worth.shape)
    # A player's number breaks ties, so that no two priorities are the same.
    steps = np.minimum(judged * _WORTH_STEPS, 2**31 // size - 2).astype(np.int32)
    priority = np.where(cast.worth < 0, -1, (steps + 1) * size + np.arange(size, dtype=np.int32))

    # The best of each class go to the rookie draft, where every manager has his own list.
    rookies, wishes, free = [], [], np.arange(size) >= rostered
    for season in range(seasons):
        entering = np.flatnonzero(cast.entry == season)
        best = entering[np.argsort(-priority[season, entering])[: rules.teams * rules.draft_rounds]]
        taste = rng.lognormal(0, managers.ranking_error, (rules.teams, len(best)))
        rookies.append(best)
        wishes.append(np.argsort(-taste * priority[season, best], axis=1).astype(np.uint16))
        free[best] = False
    dealt = np.full(-(-free.sum() // rules.teams) * rules.teams, -1, np.int32)
    dealt[: free.sum()] = rng.permutation(np.flatnonzero(free))
    free_agents = rng.permutation(dealt.reshape(-1, rules.teams).T)

    error_rows = rng.integers(len(errors), size=cast.rows.shape)
    cards = pack_weeks(
        table.points, table.belief, cast.rows, cast.scale, cast.position, errors, error_rows
    )
    return World(cards, cast.position, priority, rookies, wishes, free_agents, meetings)
