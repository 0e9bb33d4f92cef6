"""Ways to value a future pick, compared on trades that no fit had seen."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from pickworth.draft.curves.discount import Discounted, with_hindsight
from pickworth.draft.curves.families import Weibull
from pickworth.draft.curves.losses import Lp
from pickworth.draft.curves.published import MASSEY_THALER_KEEP_RATE
from pickworth.draft.curves.solver import Problem, fit
from pickworth.draft.market.leaderboard import standings
from pickworth.draft.market.model import MARKET, chart_of, keep_rate_of
from pickworth.draft.market.sample import Sample, a_round_later, known_at_the_time
from pickworth.draft.market.stored import Vintages
from pickworth.draft.trades.model import Trade

FITTED_RULE = "fitted keep rate"


def price_held_out(
    sample: Sample, vintages: Vintages, keep_rate: float | None = None
) -> pd.DataFrame:
    """Price each trade on the market chart of the time, at its keep rate unless one is given."""
    tables = []
    for season, fits in vintages.items():
        rows = sample.season == season
        tested = sample.where(rows)
        chart = chart_of(MARKET, fits[MARKET])
        keep = keep_rate or float(keep_rate_of(fits[MARKET]))
        table = {
            "season": tested.season,
            "team_up": [trade.team_up for trade in tested.trades],
            "team_down": [trade.team_down for trade in tested.trades],
            "best_pick": tested.best_pick,
            "future": tested.future,
            "implied_pick": tested.implied_picks(chart, keep),
            "log_ratio": tested.log_ratios(chart, keep),
            "trade": np.flatnonzero(rows) + 1,
        }
        tables.append(pd.DataFrame(table))
    return pd.concat([table for table in tables if len(table)], ignore_index=True)


def rank_rules(
    sample: Sample, vintages: Vintages, seasons: Collection[int], seed: int, level: float
) -> pd.DataFrame:
    """Standings of the rules, on those seasons' trades that hold a future pick."""
    chosen = sample.future & np.isin(sample.season, [each for each in vintages if each in seasons])
    if not chosen.any():
        return pd.DataFrame(columns=["rule", "trades"])
    sample = sample.where(chosen)
    rules = {
        FITTED_RULE: (sample, None),
        "fitted keep rate, team unknown": (Sample.of(sample.trades, known_at_the_time({})), None),
        f"keep rate {MASSEY_THALER_KEEP_RATE}": (sample, MASSEY_THALER_KEEP_RATE),
        "a round later each year": (Sample.of(sample.trades, a_round_later), 1.0),
        "no discount": (sample, 1.0),
    }
    predictions = pd.concat(
        price_held_out(trades, vintages, keep_rate).assign(chart=rule)
        for rule, (trades, keep_rate) in rules.items()
    )
    return standings(predictions, seed, level, FITTED_RULE).rename(columns={"chart": "rule"})


def hindsight_fits(trades: Sequence[Trade]) -> pd.DataFrame:
    """Weibull fits that know where each future pick landed, to compare with published ones."""
    sample = Sample.of(trades, with_hindsight)
    curve = Discounted(Weibull(), sample.years_ahead)
    fits = {
        loss: curve.parameters(fit(Problem(curve, sample.equations, Lp.named(loss)))[0])
        for loss in ("l1", "l2")
    }
    return pd.DataFrame.from_dict(fits, "index", columns=list(curve.names)).reset_index(
        names="loss"
    )
