"""The workflow's steps for the `outcomes` target."""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.reporting.claims import write_claims
from pickworth.core.reporting.figures import save
from pickworth.draft.curves import published
from pickworth.draft.curves.store import load_chart, save_chart
from pickworth.draft.outcomes import figures, players, questions, yields
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.files import write_table


def leave_classes_out(draft_picks: Path, held_out: Path, settings: OutcomesSettings) -> None:
    careers = players.used(players.read_careers(draft_picks, settings))
    write_table(yields.held_out_yields(careers), held_out)


def fit(
    draft_picks: Path,
    second_contracts: Path,
    rookie_scale: Path,
    charts: list[Path],
    by_pick: Path,
    classes: Path,
    curse: Path,
    outcomes: Path,
    surplus: Path,
    settings: OutcomesSettings,
    seed: int,
) -> None:
    careers = players.read_careers(draft_picks, settings)
    contracts = players.read_contracts(second_contracts, settings)
    write_table(players.class_table(careers, contracts).round(6), classes)
    careers, contracts = players.used(careers), players.used(contracts)
    cost = players.read_rookie_cost(rookie_scale)

    curves = yields.fit_curves(careers, contracts, cost, settings.replicates, seed)
    paths = {path.stem: path for path in charts}
    for kind, outcome in yields.CHARTED.items():
        seasons = players.seasons_of(careers if outcome in careers else contracts)
        for position in yields.POSITIONS:
            name = yields.chart_name(kind, position)
            save_chart(yields.as_chart(name, curves[outcome, position], seasons), paths[name])
    table = yields.curve_table(curves, cost)
    write_table(table, by_pick)
    write_table(questions.curse_table(curves, contracts, cost, seed), curse)
    save(figures.outcomes_by_pick(table, careers, contracts), outcomes)
    save(figures.surplus_by_pick(table), surplus)


def compare(
    second_contracts: Path,
    draft_values: Path,
    charts: list[Path],
    held_out: Path,
    curse: Path,
    accuracy: Path,
    reading: Path,
    claims: Path,
    price_yield: Path,
    depth_stars: Path,
    settings: OutcomesSettings,
    seed: int,
) -> None:
    chart = {path.stem: load_chart(path) for path in charts}
    rivals = [chart["market"], published.johnson(), *published.nflverse_charts(draft_values)]
    write_table(yields.accuracy(pd.read_parquet(held_out), rivals, seed), accuracy)

    contracts = players.used(players.read_contracts(second_contracts, settings))
    ideals = {
        "depth": 1.0 - yields.fit_outcome(contracts, "bust", settings.replicates, seed),
        "stars": yields.fit_outcome(contracts, "elite", settings.replicates, seed),
    }
    prices = {name: chart[name] for name in ("l1", "l2", "market")}
    write_table(questions.reading_table(prices, ideals), reading)
    tested = questions.reading_claims(chart["l1"], chart["l2"], **ideals)
    write_claims([*questions.curse_claims(pd.read_csv(curse)), *tested], claims)

    save(
        figures.price_against_yield(chart["market"], chart["yield"], chart["surplus"]), price_yield
    )
    shapes = {name: np.array(price.values) for name, price in prices.items()}
    shapes |= {name: ideal.values for name, ideal in ideals.items()}
    save(figures.depth_or_stars(shapes), depth_stars)
