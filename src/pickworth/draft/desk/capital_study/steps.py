"""The workflow's step for draft capital. It asks the desk, which reads the folder's own results."""

import pandas as pd
from matplotlib.figure import Figure

from pickworth.core.reporting.figures import BLACK, BLUE, new_figure
from pickworth.core.steps import Outputs
from pickworth.core.teams import team_name
from pickworth.draft.desk.capital import draft_capital
from pickworth.draft.desk.holdings import pick_record
from pickworth.draft.trades.holdings import DRAFTS_AHEAD


def count(season: int) -> Outputs:
    capital, ahead = (draft_capital(season=season, drafts=drafts) for drafts in (1, DRAFTS_AHEAD))
    teams = capital.to_frame()
    teams["three_drafts"] = teams["team"].map({team.team: team.points for team in ahead.teams})
    picks = [
        {"team": team.team}
        | pick_record(held.pick, season)
        | {"slot": held.slot_in_words(), "points": held.points}
        for team in ahead.teams
        for held in team.picks
    ]
    notes = [str(capital), *dict.fromkeys(capital.remarks + ahead.remarks)]
    return {
        "teams": teams,
        "picks": pd.DataFrame(picks),
        "notes": pd.DataFrame({"note": notes}),
        "ranking": _ranking(teams),
    }


def _ranking(teams: pd.DataFrame) -> Figure:
    figure, axes = new_figure(size=(6.5, 7))
    names = teams["team"].map(team_name)
    axes.barh(names, teams["points"], color=BLUE, alpha=0.7, label="Expected worth")
    axes.hlines(names, teams["low"], teams["high"], color=BLACK, linewidth=1, label="Range")
    axes.set(xlabel="Points at market prices (pick 1 is 3,000)", ylim=(len(teams) - 0.4, -0.6))
    axes.grid(axis="y", visible=False)
    axes.legend(loc="lower right")
    return figure
