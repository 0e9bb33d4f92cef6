import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from pickworth.core import evaluation
from pickworth.core.reporting import page
from pickworth.files import atomic, csv_text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), atomic(path) as scratch:
        scratch.write_text("half")
        raise OSError("full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_text_stays_text_in_csv():
    frame = pd.DataFrame({"=name": ["=1+1", "@x", "-2.5", "-A1"], "value": [-1.5, 2, 3, 4]})
    assert csv_text(frame) == "'=name,value\n'=1+1,-1.5\n'@x,2\n-2.5,3\n'-A1,4\n"


def test_text_stays_text_in_reports(monkeypatch):
    shown = []
    monkeypatch.setattr(page, "_show", lambda html, **_: shown.append(html))
    page.say("<script> **<script>**")
    page.table(pd.DataFrame({"<script>": ["<script>"]}), folded="<script>")
    assert "<script" not in "".join(shown)
    assert "".join(shown).count("&lt;script&gt;") == 5


def test_scores_match_scikit_learn():
    rng = np.random.default_rng(0)
    chance = rng.random(5000)
    won = rng.random(5000) < chance
    assert evaluation.brier(chance, won).mean() == pytest.approx(
        metrics.brier_score_loss(won, chance)
    )
    assert evaluation.log_loss(chance, won).mean() == pytest.approx(metrics.log_loss(won, chance))
    bins = evaluation.calibration(chance, won, bins=5)
    assert bins["count"].sum() == 5000
    np.testing.assert_allclose(bins["observed"], [0.1, 0.3, 0.5, 0.7, 0.9], atol=0.04)


def test_resampling_clusters_gives_the_error_of_the_clusters_mean():
    effects = np.random.default_rng(0).normal(size=100)
    means = evaluation.cluster_means(effects.repeat(30), np.arange(100).repeat(30))
    assert means.std() == pytest.approx(effects.std() / 10, rel=0.06)


def test_walking_forward_trains_on_earlier_seasons_only():
    splits = evaluation.walk_forward([2003, 2001, 2002], range(2001, 2005))
    assert [(season, list(train), list(test)) for season, train, test in splits] == [
        (2002, [False, True, False], [False, False, True]),
        (2003, [False, True, True], [True, False, False]),
    ]
