"""Which teams pay over the odds, shrunk so that luck does not pass for skill.

ln(paid / received) = usual + overpayment of the team moving up - that of the other + noise
"""

import numpy as np
import pandas as pd
from scipy.special import softmax

from pickworth.core.evaluation import interval
from pickworth.draft.prices.fairness import Fairness, Stakes
from pickworth.draft.trades.model import UNKNOWN_TEAM

CAP = 1.5  # in margins of the fair range: one wild trade, or a typing error, must not brand a team
TEAM_SDS = np.linspace(0.0005, 0.1, 200)  # how far teams may differ, all equally likely at first
DRAWS = 4000


def team_effects(priced: pd.DataFrame, fairness: Fairness, seed: int, level: float) -> pd.DataFrame:
    """Each team's overpayment as a share of the price, as seen and once shrunk; most first."""
    margin = fairness.margin(Stakes(*(priced[name] for name in Stakes._fields)))
    spread = (margin / priced["received"]).to_numpy()
    scaled = priced["log_ratio"].to_numpy() / spread
    scaled = np.clip(scaled - np.median(scaled), -CAP, CAP)
    scaled -= scaled.mean()
    teams = np.array(sorted({*priced["team_up"], *priced["team_down"]} - {UNKNOWN_TEAM}))
    up, down = (priced[[side]].to_numpy() == teams for side in ("team_up", "team_down"))
    design = (up.astype(float) - down) / (spread[:, None] * scaled.std())
    information, evidence = design.T @ design, design.T @ scaled / scaled.std()

    # Along the eigenvectors the effects are independent, whatever the teams' sd.
    strengths, axes = np.linalg.eigh(information)
    variances = 1 / (strengths + TEAM_SDS[:, None] ** -2)
    means = variances * (evidence @ axes)
    fit = means**2 / variances + np.log(variances / TEAM_SDS[:, None] ** 2)
    chances = softmax(fit.sum(axis=1) / 2)

    rng = np.random.default_rng(seed)
    drawn = np.searchsorted(np.cumsum(chances), (np.arange(DRAWS) + 0.5) / DRAWS)
    # Rotated before scaling, so that the draws do not depend on the eigenvectors' signs.
    shocks = rng.standard_normal((DRAWS, len(teams))) @ axes
    low, high = interval((means[drawn] + np.sqrt(variances[drawn]) * shocks) @ axes.T, level)
    shares = {
        "seen": evidence / np.diag(information),
        "overpays": chances @ means @ axes.T,
        "low": low,
        "high": high,
    }
    table = pd.DataFrame(
        {"team": teams, "moves_up": up.sum(axis=0), "moves_down": down.sum(axis=0)}
    )
    table = table.assign(**{name: np.expm1(effect) for name, effect in shares.items()})
    return table.sort_values("overpays", ascending=False, kind="stable")
