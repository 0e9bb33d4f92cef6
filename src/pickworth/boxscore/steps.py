"""The workflow's steps of the box-score study. Each writes to the path of its name in `out`."""

from pathlib import Path

import pandas as pd

from pickworth.boxscore import figures, linear, splits
from pickworth.boxscore import passers as passing
from pickworth.boxscore.claims import PUBLISHED_SCORES, claims
from pickworth.boxscore.features import EIGHT, PUBLISHED, PUBLISHED_INTERCEPT, season_rows
from pickworth.boxscore.history import weights_by_season
from pickworth.boxscore.settings import BoxscoreSettings
from pickworth.core.reporting.claims import write_claims
from pickworth.core.reporting.figures import save
from pickworth.files import write_table

CURVE_CHARTS = {
    "selection_chart": ([splits.SELECTION_CV, splits.SELECTION_TEST], "Features selected"),
    "local_chart": ([splits.LOCAL], "τ"),
    "forest_chart": ([splits.FOREST], "Trees in each forest"),
    "boosting_chart": (list(splits.BOOSTED.values()), "Rounds of boosting"),
}


def reproduce(boxscores: Path, settings: BoxscoreSettings, seed: int, **out: Path) -> None:
    lines = pd.read_parquet(boxscores)
    rows = season_rows(lines, settings.season)
    features, points = rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float)
    fit = linear.least_squares(features, points)
    trials = splits.run_splits(rows, settings, seed)
    averaged = trials.coefficients.melt(var_name="feature", value_name="coefficient")
    used = lines[lines["game_id"].isin(rows["game_id"])]
    tables = {
        "coefficients": pd.DataFrame({"feature": [*EIGHT, "intercept"], "coefficient": fit}),
        "averaged": splits.spread(averaged, "feature").assign(
            published=[*PUBLISHED.values(), PUBLISHED_INTERCEPT]
        ),
        "scores": splits.spread(trials.scores, "model"),
        "curves": splits.spread(trials.curves, ["curve", "x"]),
        "selection": splits.selection_table(trials.ranks),
        "passing": passing.rating_against_points(rows),
        "published": PUBLISHED_SCORES,
        "season": pd.DataFrame(
            {
                "season": [settings.season],
                "games": len(rows) // 2,
                "official_first_downs": used["first_downs"].notna().all(),
                "cut_short": " ".join(used.query("cut_short == True")["game_id"].unique()),
            }
        ),
    }
    for name, table in tables.items():
        write_table(table, out[name])
    write_claims(claims(rows, trials, tables["passing"]), out["claims"])

    save(figures.fit_chart(linear.with_intercept(features) @ fit, points), out["fit_chart"])
    linear_error = trials.scores[trials.scores["model"] == splits.LINEAR].set_index("split")["mse"]
    for name, (curves, label) in CURVE_CHARTS.items():
        same_splits = trials.curves.loc[trials.curves["curve"] == curves[0], "split"].unique()
        baseline = linear_error[same_splits].mean()
        chart = figures.error_chart(
            tables["curves"], curves, label, baseline, name == "local_chart"
        )
        save(chart, out[name])


def extend(
    boxscores: Path, passers: Path, settings: BoxscoreSettings, seed: int, **out: Path
) -> None:
    lines = pd.read_parquet(boxscores)
    yearly, drift = weights_by_season(lines, settings.bootstrap, seed)
    seasons = passing.passer_seasons(pd.read_parquet(passers), lines, settings.min_attempts)
    write_table(yearly, out["weights"])
    write_table(drift, out["drift"])
    write_table(seasons, out["passer_seasons"])
    write_table(passing.next_season(seasons, settings.bootstrap, seed), out["next_season"])
    save(figures.weights_chart(yearly), out["weights_chart"])
    studied = seasons[seasons["season"] == settings.season]
    save(figures.passers_chart(studied), out["passers_chart"])
