"""The workflow's step for the page of graded trades."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from pickworth.core.errors import UserError
from pickworth.core.reporting.figures import BLUE, GREY, new_figure
from pickworth.core.steps import Outputs
from pickworth.draft.desk.history import wording
from pickworth.draft.desk.history.grades import Drafts
from pickworth.draft.desk.history.records import Mean, team_records
from pickworth.draft.desk.history.search import History, graded_in_order
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.selections import read_selections


def grade_all(trades: Path, selections: Path) -> Outputs:
    drafts = Drafts(read_selections(selections))
    graded = graded_in_order(read_trades(trades), drafts)
    history = History(graded, team_records(graded), [])
    if not history.records:
        raise UserError("No trade of picks can be graded: each needs earlier seasons' prices.")
    words = pd.DataFrame(wording.trade_rows(graded), columns=wording.TRADE_HEADER)
    records = history.records_frame()
    standings = pd.DataFrame(wording.record_rows(history.records), columns=wording.RECORD_HEADER)
    # Each is the view of the team that got the best pick.
    judged = [each for each in graded if each.gain is not None and each.trade.best_pick]
    careers = [(x.outcome, x.career_gain) for x in judged if x.career_gain is not None]
    groups = {
        "moved down": [-gain for _, gain in careers],
        "won on the day": [x if won == "ahead" else -x for won, x in careers if won != "fair"],
    }
    hindsight = pd.DataFrame(
        {"side": name, **Mean.of(gains)._asdict(), "got_more": sum(gain > 0 for gain in gains)}
        for name, gains in groups.items()
    )
    return {
        "graded": pd.concat([history.to_frame(), words], axis=1),
        "records": pd.concat([records, standings], axis=1),
        "hindsight": hindsight.assign(last_class=drafts.last_judged_class),
        "team_records": draw_records(records),
    }


def draw_records(records: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, size=(6.5, 6.5), sharey=True)
    names = [wording.team(code) for code in records["team"]]
    measures = {
        "gain": ("On the day", "Mean gain a trade, in market points"),
        "career_gain": ("In hindsight", "Mean gain a trade, in career value"),
    }
    for axes, (measure, (title, unit)) in zip(panels, measures.items(), strict=True):
        value, low, high = (
            records[f"{measure}_{x}"].astype(float) for x in ("value", "low", "high")
        )
        axes.axvline(0, color=GREY, linewidth=0.8, label="Even")
        axes.hlines(names, low, high, color=BLUE, alpha=0.5, label="95% interval")
        axes.plot(value, names, "o", color=BLUE, markersize=4, label="Team's mean")
        axes.set(title=title, xlabel=unit, ylim=(len(names) - 0.5, -0.5))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
