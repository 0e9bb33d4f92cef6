"""The workflow's step that scores the forecasts and draws the figures."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError, suggest
from pickworth.core.reporting.claims import write_claims
from pickworth.core.reporting.figures import calibration_chart, save
from pickworth.files import write_table
from pickworth.games.nflverse import read_play_by_play
from pickworth.winprob import claims as text
from pickworth.winprob import figures, scoring
from pickworth.winprob.model import load_model
from pickworth.winprob.names import FLIPPED, FOREST, LOGISTIC, NFLFASTR, NO_STRENGTH, OURS, RATED
from pickworth.winprob.settings import WinprobSettings


def evaluate(
    predictions: Path,
    rivals: Path,
    model: Path,
    full_width: list[Path],
    settings: WinprobSettings,
    seed: int,
    **out: Path,
) -> None:
    """Write each table and figure to the path of its name in `out`."""
    plays, others = pd.read_parquet(predictions), pd.read_parquet(rivals)
    forecasts = pd.concat([plays["wp"].rename(OURS), others.drop(columns=NFLFASTR)], axis=1)
    resampling = settings.bootstrap, seed
    tested, game = plays["season"] == settings.test_season, _example(plays, settings.example_game)
    later = plays["season"] > settings.test_season

    tables = scoring.scorecard(plays[tested], forecasts[tested], *resampling)
    fair = forecasts.drop(columns=FLIPPED)
    tables["seasons"] = scoring.by_season(plays, fair, *resampling)
    tables["later"] = scoring.overall(plays[later], fair[later], *resampling)
    tables["nflfastr"] = _beside_nflfastr(plays, others[NFLFASTR], full_width, model, *resampling)
    tables["published"] = text.PUBLISHED.reset_index()
    for name, table in tables.items():
        write_table(table, out[name])

    opening = forecasts[game].iloc[0]
    opening = opening if plays[game].iloc[0]["favoured_by"] >= 0 else 1 - opening
    excess = scoring.overconfidence(plays[tested], plays.loc[tested, "wp"], *resampling)
    write_claims(text.claims(tables, excess, opening, settings.test_season), out["claims"])

    shown = [OURS, LOGISTIC, FOREST, NO_STRENGTH]
    main = {name: table[table["model"].isin(shown)] for name, table in tables.items()}
    regulation = main["quarter"][main["quarter"]["quarter"] != "overtime"]
    save(figures.game_chart(plays[game], forecasts.loc[game, shown]), out["game_chart"])
    save(calibration_chart(main["calibration"]), out["calibration_chart"])
    save(figures.group_chart(regulation, "quarter"), out["quarter_chart"])
    save(figures.week_chart(main["week"], main["trend"].head(1)), out["week_chart"])
    seasons = tables["seasons"]
    save(figures.season_chart(seasons[seasons["model"].isin([*shown, RATED])]), out["season_chart"])


def _example(plays: pd.DataFrame, game_id: str) -> pd.Series:
    rows = plays["game_id"] == game_id
    if not rows.any():
        hint = suggest(game_id, plays["game_id"].unique())
        raise UserError(f"winprob.example_game: {game_id} is not among the games scored.{hint}")
    return rows


def _beside_nflfastr(
    plays: pd.DataFrame, theirs: pd.Series, files: list[Path], model: Path, count: int, seed: int
) -> pd.DataFrame:
    """Score both on the plays that carry `vegas_wp`, in the downloads or in `files`."""
    shared = plays.assign(nflfastr_wp=theirs).dropna(subset="nflfastr_wp")
    if files and shared.empty:
        snaps = pd.concat(read_play_by_play(file)[0] for file in files)
        full = snaps[["game_id", "play_id", "timeouts", "opponent_timeouts", "nflfastr_wp"]]
        shared = plays.drop(columns=["timeouts", "opponent_timeouts"]).merge(full.dropna())
    both = {OURS: load_model(model).predict(shared), NFLFASTR: shared["nflfastr_wp"]}
    return scoring.overall(shared, pd.DataFrame(both), count, seed)
