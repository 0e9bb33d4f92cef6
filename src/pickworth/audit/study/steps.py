"""The workflow's step for the `audit` target."""

from pickworth.audit.study import figures, models, pick_trades, tables
from pickworth.audit.study.settings import AuditSettings
from pickworth.core.steps import Frame, Outputs


def check_models(
    held_out: Frame, predictions: Frame, settings: AuditSettings, seed: int
) -> Outputs:
    trades = pick_trades.replay(held_out, settings.trades, settings.eras, seed)
    plays = models.sample_plays(predictions, settings.plays_a_game, seed)
    picks = models.check_trades(trades, settings, seed)
    winprob = models.check_forecasts(plays, settings, seed)
    excesses = {"Pick trades": tables.excesses(picks), "Win probability": tables.excesses(winprob)}
    outputs = {"trades": trades, "shrinkage": figures.found_against_held_out(excesses)}
    for model, checked in {"picks": picks, "winprob": winprob}.items():
        outputs |= {
            f"{model}_overview": tables.overview(checked),
            f"{model}_tally": tables.tally(checked),
            f"{model}_findings": tables.findings(checked),
            f"{model}_examples": tables.examples(checked),
        }
    return outputs
