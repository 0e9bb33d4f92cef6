"""One variant's jobs: its fit and held-out misses, and its bootstrap."""

from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.bootstrap import bootstrap
from pickworth.core.errors import UserError, suggest
from pickworth.core.evaluation import Floats, Mask, walk_forward
from pickworth.core.steps import Frame, Outputs
from pickworth.draft.curves.chart import Chart
from pickworth.draft.curves.curve import chart_values
from pickworth.draft.curves.fitting import fit_one, pose, refit_each, with_replicates
from pickworth.draft.curves.result import Fit, Fits
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.curves.settings import BootstrapSettings, FitSettings
from pickworth.draft.curves.solver import survey
from pickworth.draft.experiments.settings import Variant
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import select
from pickworth.draft.trades.trade_list import TradeList

LEAST_TRAINING = 15  # trades
HELD_OUT_SEASONS = 13  # at most, and never more than the later half
COMPARED_PICKS = np.array([1, 10, 16, 32, 64, 100, 150, 200])
HELD_OUT_COLUMNS = ["trade", "season", "best_pick", "implied_pick"]


class Pool:
    """Every swap of picks. All variants resample these, so that their differences are paired."""

    def __init__(self, trades: Path, quality: pd.DataFrame) -> None:
        listed = read_trades(trades)  # in the order of their ids, which count from 1
        id_of = {id(trade): number for number, trade in enumerate(listed, 1)}
        self.trades = select(listed, future_picks=True)[0]
        self.ids = np.array([id_of[id(trade)] for trade in self.trades], dtype=int)
        self.numbers, self.quality = self.trades.numbers, quality

    def chosen_by(self, variant: Variant) -> Mask:
        first, last = variant.seasons
        chosen = (self.numbers.season >= (first or 0)) & (self.numbers.season <= (last or np.inf))
        if variant.sources:
            chosen &= np.isin(self.ids, self._ids_in(variant.sources))
        return np.asarray(chosen & (self.numbers.plain | variant.future_picks))

    def _ids_in(self, sources: tuple[str, ...]) -> pd.Series:
        known = {name: name for name in self.quality["source"].unique()}
        known = {Path(name).name: name for name in known} | known
        for name in set(sources) - set(known):
            raise UserError(
                f"experiments: '{name}' is not among the sources of trades.{suggest(name, known)} "
                f"They are: {', '.join(dict.fromkeys(known.values()))}."
            )
        wanted = [name for key, name in known.items() if key in sources]
        return self.quality.loc[self.quality["source"].isin(wanted), "trade_id"]

    def where(self, chosen: Mask) -> TradeList:
        return self.trades.take(np.flatnonzero(chosen))

    def fit(self, variant: Variant, chosen: Mask) -> Fit:
        if chosen.sum() < LEAST_TRAINING:
            raise UserError(f"It has {chosen.sum()} trades, and needs {LEAST_TRAINING}.")
        sample = FitSample.of(self.where(chosen), [])
        return fit_one(sample, variant.curve, variant.loss, FitSettings())


def fit_variant(
    trades: Path, quality: Frame, variant: Variant, settings: BootstrapSettings, seed: int
) -> Outputs:
    """A variant that cannot be fitted says why, and does not stop the others."""
    pool = Pool(trades, quality)
    chosen = pool.chosen_by(variant)
    try:
        fits = Fits(only=pool.fit(variant, chosen))
    except UserError as error:
        nothing = pd.DataFrame({"pick": []})
        described = variant.model_dump() | {"problem": str(error)}
        return {"fit": described, "chart": nothing, "replicates": nothing}

    def on_its_trades(counts: Floats) -> Floats:
        own = counts[:, chosen]
        own[own.sum(axis=1) == 0] = 1  # a resample can miss a small variant altogether
        return refit_each(fits, own)

    drawn = bootstrap(on_its_trades, len(chosen), variant.replicates, seed)
    fit = with_replicates(fits, drawn, settings.level)["only"]
    values = {f"pick_{pick}": fit.resampled_values[:, pick - 1] for pick in COMPARED_PICKS}
    fitted = {"parameters": fit.parameters, "intervals": fit.intervals, "loss_value": fit.loss}
    sample = {"trades": len(fit.sample), "fitted_seasons": fit.sample.seasons}
    return {
        "fit": variant.model_dump() | sample | fitted | {"fallbacks": fit.fallbacks},
        "chart": fit.chart,
        "replicates": fit.replicates.assign(**values),
    }


def score_variant(trades: Path, quality: Frame, variant: Variant) -> Outputs:
    """Price each recent season's same-year trades from the variant's own trades of earlier ones.

    Every variant is tested on the same trades, whatever seasons and sources it learns from.
    """
    pool = Pool(trades, quality)
    chosen, numbers = pool.chosen_by(variant), pool.numbers
    seasons = np.unique(numbers.season).tolist()
    recent = seasons[len(seasons) // 2 :][-HELD_OUT_SEASONS:]
    scored: list[tuple[int, int, int, float]] = []
    for _, earlier, tested in walk_forward(numbers.season, recent):
        training = chosen & earlier
        if training.sum() < LEAST_TRAINING:
            continue
        # A refit that collapses is scored as it is: leaving it out would flatter the variant.
        problem = pose(
            FitSample.of(pool.where(training), []), variant.curve, variant.loss, FitSettings()
        )
        values = chart_values(problem.curve, survey(problem)[0][:1])[0]
        test = numbers.take(np.flatnonzero(tested & numbers.plain))
        by_number = np.append(0, values)  # 0 stands for no pick
        worth = by_number[test.down].sum(axis=1) - by_number[test.up[:, 1:]].sum(axis=1)
        implied = Chart.of("refit", values).implied_pick(worth)
        ids = pool.ids[tested & numbers.plain]
        scored += zip(ids, test.season, test.up[:, 0], implied, strict=True)
    return {"heldout": pd.DataFrame(scored, columns=HELD_OUT_COLUMNS)}
