import numpy as np
import pandas as pd
import pytest

from pickworth.core.fits import PACKAGED
from pickworth.winprob import names
from pickworth.winprob.model import FIT_NAME
from pickworth.winprob.settings import WinprobSettings
from pickworth.winprob.steps import evaluate
from pickworth.winprob.typed import parse_state

RIVALS = [names.LOGISTIC, names.FOREST, names.NO_STRENGTH, names.RATED, names.FLIPPED]


@pytest.mark.parametrize("games_with_nflfastr", [0, 5])
def test_nflfastr_is_compared_on_the_plays_that_carry_it(games_with_nflfastr):
    game = np.arange(12).repeat(5)
    plays = pd.DataFrame(
        parse_state("0-0", "1", "1:00")
        | {"game_id": game.astype(str), "season": 2017, "week": game + 1, "won": 1.0, "wp": 0.7}
        | {"quarter": np.tile(np.arange(1, 6), 12), "team": "NO", "opponent": "WAS"}
        | {"home": True, "opening_drive": False}
    )
    rivals = pd.DataFrame(0.6, plays.index, RIVALS)
    rivals[names.NFLFASTR] = np.where(game < games_with_nflfastr, 0.8, np.nan)
    settings = WinprobSettings(example_game="0", bootstrap=10)
    beside = evaluate(plays, rivals, PACKAGED / FIT_NAME, settings, seed=0)["nflfastr"]
    assert beside["games"].tolist() == [games_with_nflfastr] * 2
    expected = [0.09, 0.04] if games_with_nflfastr else [np.nan] * 2
    assert beside["brier"].tolist() == pytest.approx(expected, nan_ok=True)
