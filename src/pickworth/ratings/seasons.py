"""Tell seasons apart by their dates, in a file that does not name them."""

from itertools import pairwise

import numpy as np
import pandas as pd

YEAR = 366
OFF_SEASON = 150  # Days. No league pauses this long within a season.
SHORTEST_OFF_SEASON = 40


def seasons_from_dates(days: pd.Series) -> np.ndarray:
    """Name each game's season by the year in which it began. A blank date takes the last."""
    played_on = pd.DatetimeIndex(days.dropna().unique()).sort_values()
    starts = _first_days(played_on)
    years = [start.year for start in starts]
    # Of two that begin in one year, as when a file opens in January, the first is named earlier.
    for later, earlier in pairwise(reversed(range(len(years)))):
        years[earlier] = min(years[earlier], years[later] - 1)
    return np.array(years)[
        pd.DatetimeIndex(starts).searchsorted(days.fillna(starts[-1]), "right") - 1
    ]


def _first_days(days: pd.DatetimeIndex) -> list[pd.Timestamp]:
    """Cut at the longest pause, until no stretch outlasts a year or holds an off-season."""
    starts, stretches = [], [days]
    while stretches:
        stretch = stretches.pop()
        pauses = (stretch[1:] - stretch[:-1]).days.to_numpy()
        longest, too_long = pauses.max(initial=0), (stretch[-1] - stretch[0]).days >= YEAR
        if longest > OFF_SEASON or (too_long and longest >= SHORTEST_OFF_SEASON):
            cut = pauses.argmax() + 1
            stretches += [stretch[:cut], stretch[cut:]]
        elif too_long:  # Play never stops, so seasons are calendar years.
            starts += list(stretch[~stretch.year.duplicated()])
        else:
            starts.append(stretch[0])
    return sorted(starts)
