"""Fantasy points from weekly statistics, under a league's own scoring."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

PPR = {
    "pass_yd": 0.04,
    "pass_td": 4.0,
    "pass_int": -2.0,
    "pass_2pt": 2.0,
    "rush_yd": 0.1,
    "rush_td": 6.0,
    "rush_2pt": 2.0,
    "rec": 1.0,
    "rec_yd": 0.1,
    "rec_td": 6.0,
    "rec_2pt": 2.0,
    "fum_lost": -2.0,
    "st_td": 6.0,
}

# Sleeper's name for a statistic, and the nflverse columns that add up to it.
_COUNTS = {
    "pass_yd": ("passing_yards",),
    "pass_td": ("passing_tds",),
    "pass_int": ("passing_interceptions",),
    "pass_2pt": ("passing_2pt_conversions",),
    "pass_att": ("attempts",),
    "pass_cmp": ("completions",),
    "pass_sack": ("sacks_suffered",),
    "pass_fd": ("passing_first_downs",),
    "rush_yd": ("rushing_yards",),
    "rush_td": ("rushing_tds",),
    "rush_2pt": ("rushing_2pt_conversions",),
    "rush_att": ("carries",),
    "rush_fd": ("rushing_first_downs",),
    "rec": ("receptions",),
    "rec_tgt": ("targets",),
    "rec_yd": ("receiving_yards",),
    "rec_td": ("receiving_tds",),
    "rec_2pt": ("receiving_2pt_conversions",),
    "rec_fd": ("receiving_first_downs",),
    "rush_rec_yd": ("rushing_yards", "receiving_yards"),
    "fum_rec_td": ("fumble_recovery_tds",),
    "st_td": ("special_teams_tds",),
    "kr_yd": ("kickoff_return_yards",),
    "pr_yd": ("punt_return_yards",),
}
# nflverse counts a touchdown as a first down too, and Sleeper does not.
_FIRST_DOWNS = {f"{play}_fd": f"{play}_td" for play in ("pass", "rush", "rec")}
# nflverse's total, which older files lack, and its parts, which miss fumbles on returns.
_FUMBLES = {
    rule: (f"fumbles{lost}_total", [f"{x}_fumbles{lost}" for x in ("sack", "rushing", "receiving")])
    for rule, lost in (("fum", ""), ("fum_lost", "_lost"))
}
# nflverse does not say which kind of return scored. With this many yards of punts, it was a punt.
_PUNT_TD_YARDS = 45
# A bonus for a game in which a count is at least the first number and below the second.
_MILESTONES = {
    f"bonus_{count}_{least}": (count, least, below)
    for count, steps in {
        "pass_yd": (300, 400),
        "rush_yd": (100, 200),
        "rec_yd": (100, 200),
        "rush_rec_yd": (100, 200),
        "pass_cmp": (25,),
        "rush_att": (20,),
    }.items()
    for least, below in zip(steps, (*steps[1:], np.inf), strict=True)
}
# A bonus for each of some counts, at one position only.
_PREMIUMS = {
    **{f"bonus_rec_{at.lower()}": (at, ("rec",)) for at in ("RB", "WR", "TE")},
    **{f"bonus_fd_{at.lower()}": (at, ("rush_fd", "rec_fd")) for at in ("RB", "WR", "TE")},
    "bonus_fd_qb": ("QB", ("pass_fd", "rush_fd", "rec_fd")),
}
RULES = {*_COUNTS, *_FUMBLES, *_MILESTONES, *_PREMIUMS, "pass_inc", "kr_td", "pr_td"}
# How the rules that can apply to a QB, RB, WR or TE begin.
_OFFENCE = ("pass_", "rush_", "rec_", "kr_", "pr_", "st_", "bonus_pass", "bonus_rush", "bonus_rec")

COLUMNS = sorted(
    {column for columns in _COUNTS.values() for column in columns}
    | {column for _, parts in _FUMBLES.values() for column in parts}
)
FUMBLE_TOTALS = [total for total, _ in _FUMBLES.values()]


def unscored(scoring: Mapping[str, float]) -> list[str]:
    """The offensive rules that weekly totals cannot score, such as bonuses for long plays."""
    return sorted(
        rule
        for rule, points in scoring.items()
        if points and rule not in RULES and rule.startswith(_OFFENCE)
    )


def shortfalls(stats: pd.DataFrame, scoring: Mapping[str, float]) -> list[str]:
    """Notes on what this scoring counts, but these statistics do not."""
    notes = []
    if rare := unscored(scoring):
        notes.append(f"Weekly totals cannot score these rules: {', '.join(rare)}.")
    partial = stats.season[stats.reindex(columns=FUMBLE_TOTALS).isna().any(axis=1)]
    if len(partial) and any(map(scoring.get, _FUMBLES)):
        notes.append(f"Fumbles on returns are not in the scores of {partial.max()} and earlier.")
    return notes


def fantasy_points(
    stats: pd.DataFrame, positions: np.ndarray, scoring: Mapping[str, float]
) -> np.ndarray:
    """Points for each row of nflverse weekly statistics. Kicking and defence do not count."""

    def added(columns: Iterable[str]) -> np.ndarray:
        return np.sum([stats[each].to_numpy(float, na_value=0.0) for each in columns], axis=0)

    def count(rule: str) -> np.ndarray:
        if rule == "pass_inc":
            return count("pass_att") - count("pass_cmp")
        if rule in _MILESTONES:
            counted, least, below = _MILESTONES[rule]
            return (count(counted) >= least) & (count(counted) < below)
        if rule in _PREMIUMS:
            position, counts = _PREMIUMS[rule]
            return (positions == position) * sum(map(count, counts))
        if rule == "pr_td":
            return np.minimum(count("st_td"), count("pr_yd") >= _PUNT_TD_YARDS)
        if rule == "kr_td":
            return (count("st_td") - count("pr_td")) * (count("kr_yd") > 0)
        if rule in _FUMBLES:
            total, parts = _FUMBLES[rule]
            return np.maximum(added(parts), added([total]) if total in stats else 0)
        if rule in _FIRST_DOWNS:
            return np.maximum(added(_COUNTS[rule]) - count(_FIRST_DOWNS[rule]), 0)
        return added(_COUNTS[rule])

    points = np.zeros(len(stats))
    for rule in sorted(RULES & scoring.keys()):
        if scoring[rule]:
            points += scoring[rule] * count(rule)
    return points
