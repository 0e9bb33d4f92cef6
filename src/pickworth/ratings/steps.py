"""The workflow's steps: from the schedule to forecasts and draft slots, and how good they were."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows
from pickworth.core.steps import Frame, Outputs
from pickworth.games.schedule import read_schedule
from pickworth.ratings.settings import RatingsSettings
from pickworth.ratings.slots import (
    after_latest_result,
    draft_slots,
    last_result_before,
    latest_slots,
    spring_slots,
    summarise,
)
from pickworth.ratings.table import latest_season, nfl_table
from pickworth.ratings.weighted_wins import outcome


def forecast(schedule: Path, passing: list[Path]) -> Outputs:
    from pickworth.ratings.forecast import forecast_games
    from pickworth.ratings.quarterbacks import read_passing

    games, chosen = forecast_games(read_schedule(schedule), read_passing(passing))
    return {"forecasts": games.dropna().round(6), "chosen": chosen.round(4)}


def simulate(schedule: Path, settings: RatingsSettings, seed: int) -> Outputs:
    games = read_schedule(schedule)
    return {
        "slots": spring_slots(games, settings.simulations, seed),
        "slots_now": latest_slots(games, settings.simulations, seed),
    }


def judge(
    schedule: Path,
    forecasts: Frame,
    slots: Frame,
    picks: Path,
    trades: list[Path],
    settings: RatingsSettings,
    seed: int,
) -> Outputs:
    games = read_schedule(schedule)
    return (
        _judge_weighted_wins(games)
        | _judge_forecasts(games, forecasts, settings, seed)
        | _judge_slots(games, slots, _real_first_rounds(games, picks, trades), settings, seed)
    )


def _judge_weighted_wins(games: pd.DataFrame) -> Outputs:
    from pickworth.core.reporting.claims import claims_table
    from pickworth.ratings import claims, figures, scoring

    latest, gaps = latest_season(games), scoring.regular_gaps(games)
    slopes, bands = scoring.k_by_season(gaps), scoring.upsets_by_gap(gaps)
    return {
        "table": nfl_table(games, latest).assign(season=latest).round(4),
        "k": slopes.round(4),
        "upsets": bands.round(4),
        "playoff_picks": claims.playoff_picks(games),
        "claims": claims_table(claims.judge_claims(games, slopes, bands)),
        "upset_rates": figures.upset_rates(bands, slopes),
        "k_over_time": figures.k_over_time(slopes),
    }


def _judge_forecasts(
    games: pd.DataFrame, forecasts: pd.DataFrame, settings: RatingsSettings, seed: int
) -> Outputs:
    from pickworth.core.evaluation import calibrations
    from pickworth.core.reporting.figures import calibration_chart
    from pickworth.ratings import scoring

    chances = scoring.rival_forecasts(games, forecasts)
    played = (games.game_type == "REG") & games.result.notna()
    tested = played & games.season.between(*settings.test_seasons)
    # Every method is scored on the same games.
    unrated = tested & chances.isna().any(axis=1)
    if not (tested & ~unrated).any():
        raise UserError(
            "ratings.test_seasons holds no played game with a closing spread: the results end in "
            f"{latest_season(games)}."
        )
    left_out = LeftOutRows((game, "no closing spread") for game in games.game_id[unrated])
    games, chances = games[tested & ~unrated], chances[tested & ~unrated]
    bins = calibrations(chances, outcome(games.result.to_numpy()), bins=10)
    return {
        "scores": scoring.score_forecasts(games, chances, seed).round(6),
        "scores_by_season": scoring.brier_by_season(games, chances).round(6),
        "left_out": left_out.to_frame().rename(columns={"row": "game_id"}),
        "calibration": bins.round(4),
        "calibration_curves": calibration_chart(bins),
    }


def _real_first_rounds(games: pd.DataFrame, picks: Path, trade_files: list[Path]) -> pd.DataFrame:
    from pickworth.draft.trades.readers import read_trades
    from pickworth.draft.trades.selections import read_selections
    from pickworth.ratings.real_order import check_first_rounds

    trades = [trade for path in trade_files for trade in read_trades(path)]
    return check_first_rounds(games, read_selections(picks), trades)


def _judge_slots(
    games: pd.DataFrame,
    springs: pd.DataFrame,
    real: pd.DataFrame,
    settings: RatingsSettings,
    seed: int,
) -> Outputs:
    from pickworth.ratings import figures, scoring

    accuracy = scoring.score_slots(springs, real, settings.test_seasons, seed)
    if accuracy.empty:
        raise UserError("ratings.test_seasons holds no finished season.")
    by_finish = scoring.worth_by_finish(springs, real)
    day = settings.as_of or after_latest_result(games)
    teams = summarise(draft_slots(games, day, settings.simulations, seed))
    return {
        "first_rounds": real,
        "slot_scores": accuracy.round(4),
        "worth": by_finish.round(1),
        "outlook": teams.round(4).assign(as_of=day, results_to=last_result_before(games, day)),
        "slot_ranges": figures.slot_ranges(teams),
        "pick_worth": figures.pick_worth(by_finish),
    }
