from types import SimpleNamespace

from pickworth.draft.market.packages.steps import MOST_IN_A_SEASON, _left_out


def test_each_trade_that_the_choice_model_does_without_has_its_reason():
    seasons = [2020] * (MOST_IN_A_SEASON + 2) + [2021, 2031]
    swaps = {number: SimpleNamespace(season=season) for number, season in enumerate(seasons, 1)}
    reasons = _left_out(swaps, SimpleNamespace(made={2020: {}, 2021: {}}))
    assert list(reasons) == [MOST_IN_A_SEASON + 1, MOST_IN_A_SEASON + 2, len(seasons)]
    assert "first 60 of a season" in reasons[MOST_IN_A_SEASON + 1]
    assert "does not reach" in reasons[len(seasons)]
