"""The workflow's step that scores the forecasts and draws the figures."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError, suggest
from pickworth.core.reporting.claims import claims_table
from pickworth.core.reporting.figures import calibration_chart
from pickworth.core.steps import Frame, Outputs
from pickworth.winprob import figures, scoring
from pickworth.winprob.claims import PUBLISHED, claims
from pickworth.winprob.finishes import by_situation
from pickworth.winprob.model import load_model
from pickworth.winprob.names import FLIPPED, FOREST, LOGISTIC, NFLFASTR, NO_STRENGTH, OURS, RATED
from pickworth.winprob.settings import WinprobSettings

DRAWN = [OURS, LOGISTIC, FOREST, NO_STRENGTH]


def evaluate(
    predictions: Frame, rivals: Frame, model: Path, settings: WinprobSettings, seed: int
) -> Outputs:
    """Score the study's forecasts. `model` is the fit to every season, shown only beside them."""
    plays, resampling = predictions, (settings.bootstrap, seed)
    forecasts = pd.concat([plays["wp"].rename(OURS), rivals], axis=1)
    tested, later = plays["season"] == settings.test_season, plays["season"] > settings.test_season
    game = _example(plays, settings.example_game)
    # Only a full copy of nflverse's play-by-play carries nflfastR's forecasts.
    shared = forecasts[NFLFASTR].notna()
    fair = forecasts.drop(columns=[FLIPPED, NFLFASTR])

    tables = scoring.scorecard(plays[tested], forecasts[tested].drop(columns=NFLFASTR), *resampling)
    tables |= {
        "seasons": scoring.by_season(plays, fair, *resampling),
        "later": scoring.overall(plays[later], fair[later], *resampling),
        "nflfastr": scoring.overall(
            plays[shared], forecasts.loc[shared, [OURS, NFLFASTR]], *resampling
        ),
        "published": PUBLISHED.reset_index(),
    }
    opening = forecasts[game].iloc[0]
    opening = opening if plays[game].iloc[0]["favoured_by"] >= 0 else 1 - opening
    excess = scoring.overconfidence(plays[tested], plays.loc[tested, "wp"], *resampling)
    late = plays[plays["quarter"] >= 4]
    situations = by_situation(late.assign(refitted=load_model(model).predict(late)), *resampling)

    drawn = {name: table[table["model"].isin(DRAWN)] for name, table in tables.items()}
    by_season = tables["seasons"][tables["seasons"]["model"].isin([*DRAWN, RATED])]
    return tables | {
        "situations": situations,
        "claims": claims_table(claims(tables, excess, opening, settings.test_season)),
        "game_chart": figures.game_chart(plays[game], forecasts.loc[game, DRAWN]),
        "calibration_chart": calibration_chart(drawn["calibration"]),
        "quarter_chart": figures.group_chart(
            drawn["quarter"].query("quarter != 'overtime'"), "quarter"
        ),
        "week_chart": figures.week_chart(drawn["week"], drawn["trend"].head(1)),
        "season_chart": figures.season_chart(by_season),
    }


def _example(plays: pd.DataFrame, game_id: str) -> pd.Series:
    rows = plays["game_id"] == game_id
    if not rows.any():
        hint = suggest(game_id, plays["game_id"].unique())
        raise UserError(f"winprob.example_game: {game_id} is not among the games scored.{hint}")
    return rows
