"""The workflow's steps of the box-score study."""

import pandas as pd

from pickworth.boxscore import figures, linear, splits
from pickworth.boxscore import passers as passing
from pickworth.boxscore.claims import PUBLISHED_SCORES, claims
from pickworth.boxscore.features import EIGHT, PUBLISHED, PUBLISHED_INTERCEPT, season_rows
from pickworth.boxscore.history import weights_by_season
from pickworth.boxscore.settings import BoxscoreSettings
from pickworth.core.reporting.claims import claims_table
from pickworth.core.steps import Frame, Outputs

CURVE_CHARTS = {
    "selection_chart": ([splits.SELECTION_CV, splits.SELECTION_TEST], "Statistics selected"),
    "local_chart": ([splits.LOCAL], "τ, the width of the weighting"),
    "forest_chart": ([splits.FOREST], "Trees in each forest"),
    "boosting_chart": (list(splits.BOOSTED.values()), "Rounds of boosting"),
}


def reproduce(boxscores: Frame, settings: BoxscoreSettings, seed: int) -> Outputs:
    rows = season_rows(boxscores, settings.season)
    features, points = rows[EIGHT].to_numpy(float), rows["points"].to_numpy(float)
    fit = linear.least_squares(features, points)
    trials = splits.run_splits(rows, settings, seed)
    averaged = trials.coefficients.melt(var_name="feature", value_name="coefficient")
    used = boxscores[boxscores["game_id"].isin(rows["game_id"])]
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
    charts = {"fit_chart": figures.fit_chart(linear.with_intercept(features) @ fit, points)}
    linear_error = trials.scores[trials.scores["model"] == splits.LINEAR].set_index("split")["mse"]
    for name, (curves, label) in CURVE_CHARTS.items():
        same_splits = trials.curves.loc[trials.curves["curve"] == curves[0], "split"].unique()
        baseline, log = linear_error[same_splits].mean(), name == "local_chart"
        charts[name] = figures.error_chart(tables["curves"], curves, label, baseline, log)
    return tables | charts | {"claims": claims_table(claims(rows, trials, tables["passing"]))}


def extend(boxscores: Frame, passers: Frame, settings: BoxscoreSettings, seed: int) -> Outputs:
    yearly, drift = weights_by_season(boxscores, settings.bootstrap, seed)
    seasons = passing.passer_seasons(passers, boxscores, settings.min_attempts)
    return {
        "weights": yearly,
        "drift": drift,
        "passer_seasons": seasons,
        "next_season": passing.next_season(seasons, settings.bootstrap, seed),
        "weights_chart": figures.weights_chart(yearly),
        "passers_chart": figures.passers_chart(seasons[seasons["season"] == settings.season]),
    }
