"""The workflow's step for the `audit` target."""

from pathlib import Path

import pandas as pd

from pickworth.audit.study import figures, models, pick_trades, tables
from pickworth.audit.study.settings import AuditSettings
from pickworth.core.reporting.figures import save
from pickworth.files import write_table


def check_models(
    held_out: Path,
    predictions: Path,
    settings: AuditSettings,
    seed: int,
    shrinkage: Path,
    **out: Path,
) -> None:
    """Write each model's tables to the paths named MODEL_TABLE in `out`."""
    trades = pick_trades.replay(pd.read_parquet(held_out), settings.trades, settings.eras, seed)
    write_table(trades, out["trades"])
    plays = models.sample_plays(pd.read_parquet(predictions), settings.plays_a_game, seed)
    checked = {
        "picks": models.check_trades(trades, settings, seed),
        "winprob": models.check_forecasts(plays, settings, seed),
    }
    for model, one in checked.items():
        for table in (tables.overview, tables.tally, tables.findings, tables.examples):
            write_table(table(one), out[f"{model}_{table.__name__}"])
    titles = {"picks": "Pick trades", "winprob": "Win probability"}
    excesses = {titles[model]: tables.excesses(one) for model, one in checked.items()}
    save(figures.found_against_held_out(excesses), shrinkage)
