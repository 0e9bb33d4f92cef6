"""How well forecasts hold in close finishes and overtime, situation by situation."""

import numpy as np
import pandas as pd

from pickworth.core.evaluation import cluster_means, interval

# Yards to goal from which a field goal is likely: a kick of about 53 yards.
KICKING_RANGE = 35
CLOCKS = {"5:00 to 2:01": (121, 300), "2:00 to 0:31": (31, 120), "Last 30 seconds": (0, 30)}


def situations(plays: pd.DataFrame) -> dict[tuple[str, str], pd.Series]:
    """Return the rows of each situation, by its time and the state of the team with the ball."""
    lead, near = plays["lead"], plays["yards_to_goal"] <= KICKING_RANGE
    snap = plays["kind"] == "scrimmage"
    states = {"Down 4 to 8": lead.between(-8, -4)}
    for name, behind in {"Down 3": (-3, -3), "Down 1 or 2": (-2, -1), "Level": (0, 0)}.items():
        states[f"{name}, out of range"] = lead.between(*behind) & ~near
        states[f"{name}, in range"] = lead.between(*behind) & near
    states |= {"Up 1 to 3": lead.between(1, 3), "Up 4 to 8": lead.between(4, 8)}
    fourth, overtime = snap & (plays["quarter"] == 4), snap & (plays["quarter"] > 4)
    rows = {
        (when, state): fourth & plays["clock"].between(*clock) & in_state
        for when, clock in CLOCKS.items()
        for state, in_state in states.items()
    }
    sudden_death = overtime & (lead == 0) & ~plays["opening_drive"]
    return rows | {
        ("2:20 to 2:01", "Up 1 to 8"): fourth
        & plays["clock"].between(121, 140)
        & lead.between(1, 8),
        ("Overtime", "Opening drive"): overtime & plays["opening_drive"],
        ("Overtime", "Replying to a score"): overtime & (lead < 0),
        ("Overtime", "Next score wins, over 2:00 left"): sudden_death & (plays["clock"] > 120),
        ("Overtime", "Next score wins, last 2:00"): sudden_death & (plays["clock"] <= 120),
    }


def by_situation(plays: pd.DataFrame, replicates: int, seed: int) -> pd.DataFrame:
    """Set the means of two forecasts, `wp` and `refitted`, beside the share that won.

    The gap is that share less `wp`, and its 95% interval resamples games.
    """
    table = []
    for (when, state), rows in situations(plays).items():
        chosen = plays.loc[rows, ["game_id", "wp", "refitted", "won"]]
        gap, games = chosen["won"] - chosen["wp"], chosen["game_id"].nunique()
        ends = np.full(2, np.nan)
        if games > 1:
            ends = interval(cluster_means(gap, chosen["game_id"], replicates, seed))
        means = chosen[["wp", "refitted", "won"]].mean()
        table.append((when, state, games, len(chosen), *means, gap.mean(), *ends))
    columns = ["when", "state", "games", "plays", "forecast", "refitted", "observed"]
    return pd.DataFrame(table, columns=[*columns, "gap", "gap_low", "gap_high"]).query("games > 0")
