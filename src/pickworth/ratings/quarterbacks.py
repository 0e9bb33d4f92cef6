"""What was known of each game's starting quarterbacks before the day of the game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from statistics import mode

import numpy as np
import pandas as pd

from pickworth.core.published.rows import SEASON_AND_WEEK, PublishedRows

EFFECTS = ("past_play", "few_plays", "few_starts", "new_starter")
PLAYS = ["attempts", "sacks_suffered", "carries"]
# Yards for each event. Expected points would be finer, but their model has seen later seasons.
YARDS = {
    "passing_yards": 1,
    "rushing_yards": 1,
    "sack_yards_lost": -1,
    "passing_first_downs": 9,
    "rushing_first_downs": 9,
    "passing_tds": 20,
    "rushing_tds": 20,
    "passing_interceptions": -45,
}
# Round figures, not tuned. Past play fades by the game and by the off-season, and is shrunk as if
# by PRIOR_PLAYS average plays.
GAME_FADE, SEASON_FADE, LEAGUE_FADE = 0.95, 0.8, 0.998
PRIOR_PLAYS, SEASONED_STARTS, RECENT_STARTS = 250, 8, 5


def read_passing(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Return each passer's plays and adjusted yards by week, from nflverse's player weeks."""
    return pd.concat(map(_read_season, paths))


def _read_season(path: str | Path) -> pd.DataFrame:
    keys = ["player_id", "season", "week"]
    file = PublishedRows.read(path, "nflverse's player weeks", [*keys, *PLAYS, *YARDS])
    file.read_numbers(SEASON_AND_WEEK | dict.fromkeys([*PLAYS, *YARDS], (-999, 999)))
    file.rows = file.rows[file.rows.attempts > 0]
    file.require([*keys, *PLAYS, *YARDS])
    file.skip_repeats(*keys)
    file.tell()
    weeks = file.rows
    # The sign of sack yards differs between nflverse's releases.
    counts = weeks[list(YARDS)].assign(sack_yards_lost=lambda f: f.sack_yards_lost.abs())
    return weeks[keys].assign(plays=weeks[PLAYS].sum(axis=1), yards=counts @ pd.Series(YARDS))


def quarterback_effects(games: pd.DataFrame, passing: pd.DataFrame) -> pd.DataFrame:
    """Return the home starter's `EFFECTS` less the away starter's, for games in order of date.

    Where no starter is named yet, it is whoever started most of the team's last five games.
    """
    lines = {
        (player, season, week): (plays, yards)
        for player, season, week, plays, yards in passing.to_numpy().tolist()
    }
    starts: Counter[str] = Counter()
    starters: defaultdict[str, list[str]] = defaultdict(list)
    form: dict[str, tuple[float, float, int]] = {}
    league_plays = league_yards = 0.0

    def form_of(player: str, season: int) -> tuple[float, float]:
        plays, surplus, last_season = form.get(player, (0.0, 0.0, season))
        fade = SEASON_FADE ** (season - last_season)
        return plays * fade, surplus * fade

    sides = [
        games[["gameday", "season", "week", "result", f"{side}_team", f"{side}_qb_id"]]
        .fillna({f"{side}_qb_id": ""})
        .to_numpy()
        for side in ("home", "away")
    ]
    rows = []
    for _, group in groupby(np.hstack(sides).reshape(-1, 6).tolist(), key=lambda row: row[0]):
        day = list(group)
        for _, season, _, _, team, named in day:
            recent = starters[team][: -RECENT_STARTS - 1 : -1]
            player = named or (mode(recent) if recent else "")
            plays, surplus = form_of(player, season)
            rows.append(
                (
                    surplus / (plays + PRIOR_PLAYS),
                    PRIOR_PLAYS / (plays + PRIOR_PLAYS),
                    SEASONED_STARTS / (starts[player] + SEASONED_STARTS),
                    bool(named and recent) and named != recent[0],
                )
            )
        for _, season, week, result, team, player in day:
            if not player or np.isnan(result):
                continue
            starts[player] += 1
            starters[team].append(player)
            if line := lines.get((player, season, week)):
                league_plays = league_plays * LEAGUE_FADE + line[0]
                league_yards = league_yards * LEAGUE_FADE + line[1]
                plays, surplus = form_of(player, season)
                gained = line[1] - line[0] * league_yards / league_plays
                form[player] = plays * GAME_FADE + line[0], surplus * GAME_FADE + gained, season
    values = np.array(rows)
    return pd.DataFrame(values[::2] - values[1::2], games.index, list(EFFECTS))
