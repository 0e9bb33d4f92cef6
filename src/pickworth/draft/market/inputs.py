"""Read what the study takes from other studies and from nflverse."""

import logging
from pathlib import Path

import pandas as pd

from pickworth.draft.market.sample import Forecasts, Sample, known_at_the_time
from pickworth.draft.trades.readers import read_trades
from pickworth.draft.trades.select import left_out_rows, require_enough, select
from pickworth.draft.trades.selections import read_selections

log = logging.getLogger(__name__)


def read_forecasts(path: Path) -> Forecasts:
    """Each team's chances of each slot, from the ratings study."""
    chances = pd.read_csv(path).pivot(
        index=["as_of_season", "draft", "team"], columns="slot", values="probability"
    )
    forecasts: dict[int, dict[int, dict[str, list[float]]]] = {}
    for (season, draft, team), row in zip(chances.index, chances.to_numpy().tolist(), strict=True):
        forecasts.setdefault(int(season), {}).setdefault(int(draft), {})[team] = row
    return forecasts


def forecast_dates(path: Path) -> dict[int, str]:
    """The date of the last game behind each season's forecast."""
    dates = pd.read_csv(path, usecols=["as_of_season", "results_to"]).dropna()
    return dates.groupby("as_of_season")["results_to"].max().to_dict()


def read_positions(path: Path) -> dict[tuple[int, int], str]:
    """The position of the player taken, by season and pick."""
    return {slot: made.position for slot, made in read_selections(path).items() if made.position}


def read_sample(path: Path, forecasts: Forecasts) -> Sample:
    kept, left_out = select(read_trades(path), future_picks=True)
    log.info("%s: %d trades used. %s", path, len(kept), left_out_rows(left_out).summary("trade"))
    require_enough(kept, left_out, path.as_posix())
    return Sample.of(list(kept), known_at_the_time(forecasts))
