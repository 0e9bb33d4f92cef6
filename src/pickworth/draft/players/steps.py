"""The workflow's steps for the `players` target."""

from pathlib import Path

import pandas as pd

from pickworth.core.steps import Outputs
from pickworth.draft.players import figures, fitting, scoring
from pickworth.draft.players.settings import PlayersSettings
from pickworth.draft.prices.veterans.deals import one_player_deals
from pickworth.draft.prices.veterans.downloads import open_records
from pickworth.draft.prices.veterans.model import TERMS
from pickworth.draft.trades.readers import read_trades


def fit(trades: Path, sources: list[Path], settings: PlayersSettings, seed: int) -> Outputs:
    records = open_records(sources)
    deals, left_out = one_player_deals(read_trades(trades), records, settings.first_season)
    models = fitting.fit_each_season(deals, settings.first_tested)
    tested = scoring.held_out(deals, models)
    weights = models[max(models)].weights
    return {
        "players": {str(season): model._asdict() for season, model in models.items()},
        "heldout": tested,
        "scores": scoring.scores(tested, seed),
        "weights": pd.DataFrame(
            [(name, term.expected, weights[name]) for name, term in TERMS.items()],
            columns=["term", "expected_weight", "fitted_weight"],
        ),
        "left_out": left_out.to_frame().rename(columns={"row": "player"}),
        "predicted_against_real": figures.predicted_against_real(tested),
    }
