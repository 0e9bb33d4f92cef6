"""The workflow's steps: read, call the library, write."""

from pathlib import Path

import pandas as pd

from pickworth.core.errors import UserError
from pickworth.core.evaluation import calibrations
from pickworth.draft.trades.readers import read_trades
from pickworth.files import write_table
from pickworth.games.schedule import read_schedule
from pickworth.ratings import scoring
from pickworth.ratings.forecast import forecast_games
from pickworth.ratings.quarterbacks import read_passing
from pickworth.ratings.real_order import check_first_rounds
from pickworth.ratings.settings import RatingsSettings
from pickworth.ratings.slots import after_latest_result, draft_slots, spring_slots, summarise
from pickworth.ratings.table import latest_season, nfl_table
from pickworth.ratings.weighted_wins import outcome


def forecast(schedule: Path, passing: list[Path], forecasts: Path, chosen: Path) -> None:
    games, settings = forecast_games(read_schedule(schedule), read_passing(passing))
    write_table(games.dropna().round(6), forecasts)
    write_table(settings.round(4), chosen)


def simulate(schedule: Path, slots: Path, simulations: int, seed: int) -> None:
    write_table(spring_slots(read_schedule(schedule), simulations, seed), slots)


def judge_games(
    schedule: Path,
    forecasts: Path,
    test_seasons: tuple[int, int],
    seed: int,
    table: Path,
    k: Path,
    upsets: Path,
    playoff_picks: Path,
    claims: Path,
    scores: Path,
    scores_by_season: Path,
    calibration: Path,
    upset_rates: Path,
    k_over_time: Path,
    calibration_curves: Path,
) -> None:
    from pickworth.core.reporting.claims import write_claims
    from pickworth.core.reporting.figures import calibration_chart, save
    from pickworth.ratings import claims as text
    from pickworth.ratings import figures

    games = read_schedule(schedule)
    latest = latest_season(games)
    write_table(nfl_table(games, latest).assign(season=latest).round(4), table)

    gaps = scoring.regular_gaps(games)
    slopes, bands = scoring.k_by_season(gaps), scoring.upsets_by_gap(gaps)
    write_table(slopes.round(4), k)
    write_table(bands.round(4), upsets)
    write_table(text.playoff_picks(games), playoff_picks)
    write_claims(text.text_claims(games, slopes, bands), claims)

    chances = scoring.rival_forecasts(games, pd.read_csv(forecasts))
    tested = games.season.between(*test_seasons) & (games.game_type == "REG") & games.result.notna()
    if not tested.any():
        raise UserError(f"ratings.test_seasons holds no played game: the results end in {latest}.")
    if (unrated := chances[tested].isna().any(axis=1)).any():
        lacking = ", ".join(games.game_id[tested][unrated].head(10))
        raise UserError(f"{schedule} has no closing spread for {lacking}. Change test_seasons.")
    games, chances = games[tested], chances[tested]
    bins = calibrations(chances, outcome(games.result.to_numpy()), bins=10)
    write_table(scoring.score_forecasts(games, chances, seed).round(6), scores)
    write_table(scoring.brier_by_season(games, chances).round(6), scores_by_season)
    write_table(bins.round(4), calibration)

    save(figures.upset_rates(bands, slopes), upset_rates)
    save(figures.k_over_time(slopes), k_over_time)
    save(calibration_chart(bins), calibration_curves)


def judge_slots(
    schedule: Path,
    slots: Path,
    picks: Path,
    trades: list[Path],
    settings: RatingsSettings,
    seed: int,
    first_rounds: Path,
    slot_scores: Path,
    worth: Path,
    outlook: Path,
    slot_ranges: Path,
    pick_worth: Path,
) -> None:
    from pickworth.core.reporting.figures import save
    from pickworth.ratings import figures

    games, springs = read_schedule(schedule), pd.read_csv(slots)
    deals = [trade for path in trades for trade in read_trades(path)]
    real = check_first_rounds(games, pd.read_csv(picks), deals)
    accuracy = scoring.score_slots(springs, real, settings.test_seasons, seed)
    if accuracy.empty:
        raise UserError("ratings.test_seasons holds no finished season.")
    write_table(real, first_rounds)
    write_table(accuracy.round(4), slot_scores)

    by_finish = scoring.worth_by_finish(springs, real)
    write_table(by_finish.round(1), worth)

    day = settings.as_of or after_latest_result(games)
    teams = summarise(draft_slots(games, day, settings.simulations, seed))
    write_table(teams.round(4).assign(as_of=day), outlook)
    save(figures.slot_ranges(teams), slot_ranges)
    save(figures.pick_worth(by_finish), pick_worth)
