"""One table of plays, whichever source they came from: the state before every snap.

`team` has the ball, and on a kickoff is the receiver. `kind` is scrimmage, kickoff or try, and
`down` is 0 where there is none. `clock` is the seconds left in the quarter; overtime periods are
quarters 5 and up. Timeouts are NaN where the source has none. `field_goal_try` marks a kick at
goal, `points` is what the team scores on the play, and `won` is 0.5 after a tie.
"""

import numpy as np
import pandas as pd

SNAP_COLUMNS = [
    "game_id",
    "play_id",
    "quarter",
    "clock",
    "team",
    "kind",
    "down",
    "distance",
    "yards_to_goal",
    "score",
    "opponent_score",
    "field_goal_try",
    "timeouts",
    "opponent_timeouts",
]
_WHOLE = ["play_id", "quarter", "clock", "down", "distance", "yards_to_goal", "score"]
_WHOLE += ["opponent_score", "season", "week", "points"]


def timeouts_allowed(quarter: int, playoff: bool) -> int:
    return 3 if quarter <= 4 or playoff else 2


def check_finals(finals: pd.DataFrame, schedule: pd.DataFrame) -> pd.DataFrame:
    """List the played games of `schedule` that a source lacks or adds up wrongly, with why."""
    games = schedule[schedule["result"].notna()].merge(
        finals, on="game_id", how="left", suffixes=("", "_rebuilt")
    )
    wrong = games[
        (games["home_score"] != games["home_score_rebuilt"])
        | (games["away_score"] != games["away_score_rebuilt"])
    ]
    reasons = [
        "not in the source"
        if np.isnan(game.home_score_rebuilt)
        else f"plays add up to {game.away_score_rebuilt:.0f}-{game.home_score_rebuilt:.0f}; "
        f"the final was {game.away_score:.0f}-{game.home_score:.0f}"
        for game in wrong.itertuples()
    ]
    return wrong[["season", "game_id"]].assign(reason=reasons).reset_index(drop=True)


def build_plays(
    snaps: pd.DataFrame, finals: pd.DataFrame, schedule: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Join snaps to the schedule. Return the plays of games that check out, and the other games."""
    left_out = check_finals(finals, schedule)
    games = schedule[schedule["result"].notna() & ~schedule["game_id"].isin(left_out["game_id"])]
    joined = ["home_team", "away_team", "home_score", "away_score", "result", "spread_line"]
    plays = games[["game_id", "season", "week", "game_type", *joined]].merge(snaps, on="game_id")
    home = plays["team"] == plays["home_team"]
    sign = np.where(home, 1, -1)
    opening_receiver = plays.groupby("game_id")["team"].transform("first")
    plays = plays.assign(
        opponent=plays["away_team"].where(home, plays["home_team"]),
        home=home,
        # A field goal from a fair catch has no down; like a fourth down, it is one kick.
        down=plays["down"].mask((plays["kind"] == "scrimmage") & (plays["down"] == 0), 4),
        receives_second_half=plays["team"] != opening_receiver,
        favoured_by=sign * plays["spread_line"],
        points=_score_after(plays, home) - plays["score"],
        won=(np.sign(sign * plays["result"]) + 1) / 2,
    )
    plays = plays.drop(columns=joined)
    types = dict.fromkeys(_WHOLE, "int32") | {"timeouts": float, "opponent_timeouts": float}
    return plays.astype(types), left_out


def _score_after(plays: pd.DataFrame, home: pd.Series) -> pd.Series:
    """The team's score at the next snap, or at the end of the game."""
    after = plays.groupby("game_id")[["team", "score", "opponent_score"]].shift(-1)
    final = plays["home_score"].where(home, plays["away_score"])
    return (
        after["score"].where(after["team"] == plays["team"], after["opponent_score"]).fillna(final)
    )


def compare_plays(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """Return, for two readings of the same games, the share of plays that agree on each field."""
    keys = ["game_id", "play_id"]
    both = ours.merge(theirs, on=keys, how="outer", suffixes=("", "_other"), indicator=True)
    shared = both[both["_merge"] == "both"]
    scrimmage = shared[shared["kind"] == "scrimmage"]
    rows = [("play is in both", len(both), len(shared) / len(both))]
    for field in SNAP_COLUMNS[2:-2]:
        plays = scrimmage if field in ("distance", "yards_to_goal") else shared
        rows.append((field, len(plays), (plays[field] == plays[f"{field}_other"]).mean()))
    return pd.DataFrame(rows, columns=["field", "rows", "agreement"])
