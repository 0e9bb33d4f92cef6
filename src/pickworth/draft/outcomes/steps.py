"""The workflow's steps for the `outcomes` target."""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.reporting.claims import claims_table
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves import published
from pickworth.draft.curves.store import load_chart
from pickworth.draft.outcomes import figures, players, questions, yields
from pickworth.draft.outcomes.chances import fit_chances
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.draft.prices.outcomes import EVERYONE, PickOutcomes

_SHIPPED_REFITS = 200  # enough for the interval of a trade's gap, and quick without NumPy


def fit(
    draft_picks: Path,
    second_contracts: Path,
    rookie_scale: Path,
    settings: OutcomesSettings,
    seed: int,
) -> Outputs:
    all_careers = players.read_careers(draft_picks, settings)
    all_contracts = players.read_contracts(second_contracts, settings)
    careers, contracts = players.used(all_careers), players.used(all_contracts)
    cost = players.read_rookie_cost(rookie_scale)
    fitted = yields.fit_curves(careers, contracts, cost, settings.replicates, seed)

    charts = {}
    for kind, outcome in yields.CHARTED.items():
        seasons = players.seasons_of(careers if outcome in careers else contracts)
        for position in yields.POSITIONS:
            name = kind if position == "all" else f"{kind}-{position}"
            curve = fitted.curves[outcome, position]
            charts[name.replace("-", "_")] = yields.as_chart(name, curve, seasons)
    by_pick = yields.curve_table(fitted.curves, yields.POSITIONS, yields.OUTCOMES)
    by_pick.insert(2, "rookie_cost", cost[by_pick["pick"] - 1].round(6))
    positions = [EVERYONE, *sorted(contracts["position"].unique())]
    by_position = yields.curve_table(fitted.curves, positions, ("bust", "star"))
    return {
        **charts,
        "outcomes": _for_the_desk(fitted, by_position, contracts, cost, settings),
        "by_pick": by_pick,
        "by_position": by_position,
        "classes": players.class_table(all_careers, all_contracts).round(6),
        "curse": questions.curse_table(fitted.curves, contracts, cost, seed),
        "held_out": yields.held_out_yields(careers),
        "outcomes_by_pick": figures.outcomes_by_pick(by_pick, careers, contracts),
        "surplus_by_pick": figures.surplus_by_pick(by_pick),
    }


def _for_the_desk(
    fitted: yields.Fitted,
    by_position: pd.DataFrame,
    contracts: pd.DataFrame,
    cost: np.ndarray,
    settings: OutcomesSettings,
) -> PickOutcomes:
    return PickOutcomes(
        classes=players.seasons_of(contracts),
        players=len(contracts),
        bust_pay=settings.bust,
        star_pay=players.star_pay(contracts, settings).round(4).to_dict(),
        earliest=contracts.groupby("position")["pick"].min().to_dict(),
        rookie_cost=cost.round(6).tolist(),
        curves={
            outcome: rows[: 1 + _SHIPPED_REFITS].round(4).tolist()
            for outcome, rows in fitted.coefficients.items()
        },
        chances={
            outcome: {
                position: rows.filter(like=outcome).round(3).to_numpy().tolist()
                for position, rows in by_position.groupby("position")
            }
            for outcome in ("bust", "star")
        },
    )


def compare(
    second_contracts: Path,
    draft_values: Path,
    charts: list[Path],
    held_out: Frame,
    curse: Frame,
    settings: OutcomesSettings,
    seed: int,
) -> Outputs:
    chart = {path.stem: load_chart(path) for path in charts}
    rivals = [chart["market"], published.johnson(), *published.nflverse_charts(draft_values)]
    contracts = players.used(players.read_contracts(second_contracts, settings))
    positions = sorted(contracts["position"].unique())
    bust, elite = (
        fit_chances(contracts, outcome, settings.replicates, seed).among(positions)
        for outcome in ("bust", "elite")
    )
    ideals = {"depth": 1.0 - bust, "stars": elite}
    prices = {name: chart[name] for name in ("l1", "l2", "market")}
    shapes = {name: np.array(price.values) for name, price in prices.items()}
    shapes |= {name: ideal.values for name, ideal in ideals.items()}
    tested = questions.reading_claims(chart["l1"], chart["l2"], **ideals)
    return {
        "accuracy": yields.accuracy(held_out, rivals, seed),
        "reading": questions.reading_table(prices, ideals),
        "claims": claims_table([*questions.curse_claims(curse), *tested]),
        "price_yield": figures.price_against_yield(
            chart["market"], chart["yield"], chart["surplus"]
        ),
        "depth_stars": figures.depth_or_stars(shapes),
    }
