"""The rules that keep an audit honest, on tables whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from pickworth.audit.confirm import FoldTest, discoveries
from pickworth.audit.search import audit, retest
from pickworth.audit.settings import SearchSettings
from pickworth.core.errors import UserError

SMALL = SearchSettings(min_size=30)


def noise(seed, rows=1800, folds=3):
    rng = np.random.default_rng(seed)
    facts = pd.DataFrame(rng.integers(0, 3, (rows, 4)), columns=list("abcd"))
    facts["e"] = rng.normal(size=rows)
    return rng, facts, pd.Series(rng.exponential(size=rows), name="loss"), np.arange(rows) % folds


def test_a_planted_slice_is_confirmed_and_merged_into_one_finding():
    _, facts, loss, folds = noise(0, 6000)
    planted = ((facts["a"] == 0) & (facts["c"] == 2)).to_numpy()
    loss += 1.5 * planted
    result = audit(facts, loss, folds, settings=SMALL)
    (finding,) = result.findings
    assert (finding.rows == planted).all()
    found = finding.record()
    assert found["verdict"] == "confirmed"
    assert {"sliceline", "slicefinder", "tree"} <= set(found["methods"])
    held_out = planted & (folds != int(found["found_in"]))
    assert found["held_out_rows"] == held_out.sum()
    assert found["mean"] == pytest.approx(loss[held_out].mean())
    assert found["low"] < 2.5 < found["high"]
    assert finding.examples == loss[planted].nlargest(3).index.tolist()


def test_over_and_under_statement_are_found_apart():
    rng, facts, _, folds = noise(1, 6000)
    over, under = facts["a"] == 0, (facts["b"] == 1) & (facts["a"] == 2)
    miss = pd.Series(rng.normal(size=6000) + 0.6 * over - 0.8 * under, name="miss")
    found = audit(facts, miss, folds, settings=SMALL).finding_table().set_index("target")
    assert set(found.loc["miss (over)", "features"]) == {"a"}
    assert set(found.loc["miss (under)", "features"]) == {"a", "b"}
    assert found.loc["miss (under)", "mean"] == pytest.approx(-0.8, abs=0.15)


def test_a_noisy_group_is_not_called_biased():
    rng, facts, _, folds = noise(2, 6000)
    miss = pd.Series(rng.normal(size=6000) * (1 + 2 * (facts["a"] == 0)), name="miss")
    found = audit(facts, miss, folds, settings=SMALL).finding_table()
    assert found["targets"].tolist() == [["miss (size)"]]


@pytest.mark.parametrize("folds", [2, 3])
@pytest.mark.parametrize("one_fold_effect", [0, 3])
def test_noise_and_one_odd_fold_confirm_nothing(folds, one_fold_effect):
    fooled = 0
    for seed in range(20):
        _, facts, loss, fold = noise(seed, 900, folds)
        loss += one_fold_effect * ((fold == 0) & (facts["a"] == 0))
        result = audit(facts, loss, fold, settings=SMALL)
        assert len(result.trials) >= 10 * folds
        fooled += bool(result.findings)
    assert fooled <= 1


@pytest.mark.parametrize(("stars", "verdict"), [(6, "few-player"), (150, "confirmed")])
def test_an_effect_of_a_few_players_is_labelled(stars, verdict):
    rng, facts, loss, folds = noise(3, 6000)
    players = rng.integers(1000, 1500, (6000, 3))
    planted = (facts["a"] == 0).to_numpy()
    players[planted, rng.integers(0, 3, planted.sum())] = rng.integers(0, stars, planted.sum())
    result = audit(facts, loss + planted, folds, rng.integers(0, 90, 6000), players.tolist(), SMALL)
    assert [(f["sentence"], f["verdict"]) for f in result.finding_table().to_dict("records")] == [
        ("a is 0", verdict)
    ]


def test_shared_luck_within_groups_is_no_finding():
    rng, _, loss, _ = noise(4, 6000)
    league = np.arange(6000) // 50
    facts = pd.DataFrame(rng.integers(0, 3, (120, 12))[league])
    loss += 3 * rng.exponential(size=120)[league]
    assert audit(facts, loss, league % 3, settings=SMALL).findings
    assert not audit(facts, loss, league % 3, league, settings=SMALL).findings


def test_the_interval_equals_that_of_drawing_clusters():
    from pickworth.core.evaluation import cluster_means

    rng = np.random.default_rng(5)
    player = rng.integers(0, 300, 6000)
    values, inside = rng.normal(size=6000) + rng.normal(size=300)[player], player % 2 == 0
    evidence = FoldTest(np.arange(6000) % 2, players=player).weigh(inside, values)
    drawn = cluster_means(values[inside], player[inside], replicates=4000)
    assert evidence.margin == pytest.approx(1.96 * drawn.std(), rel=0.05)


def test_z_is_standard_normal_where_rows_share_several_players():
    rng = np.random.default_rng(6)
    players = np.array([rng.choice(200, 3, replace=False) for _ in range(2000)])
    fold_test = FoldTest(np.arange(2000) % 2, players=players.tolist())
    inside = players.min(axis=1) < 40
    z = np.array(
        [
            fold_test.weigh(inside, 9 + rng.normal(size=200)[players].sum(axis=1)).z
            for _ in range(300)
        ]
    )
    by_row, by_player = z.std(axis=0)
    assert by_row > 1.5
    assert by_player == pytest.approx(1, abs=0.2)


def test_discoveries_step_up_from_the_largest_passing_value():
    # The bars are 0.0125, 0.025, 0.0375 and 0.05: the third passes, and carries the second.
    assert discoveries(np.array([0.035, 0.2, 0.001, 0.03]), 0.05).tolist() == [1, 0, 1, 1]


def test_a_group_chosen_beforehand_is_tested_in_every_fold():
    _, facts, loss, folds = noise(8)
    named = {"real": facts["a"] == 0, "idle": facts["b"] == 0, "empty": facts["a"] == 9}
    table = retest(named, loss + named["real"], folds)
    assert table["verdict"].tolist() == ["confirmed", "not confirmed", "untested"]
    assert table["folds"].tolist() == [3, 3, 0]


@pytest.mark.parametrize("value", [0.0, 0.1, -0.1])
def test_a_constant_error_singles_nothing_out(value):
    _, facts, loss, folds = noise(9)
    assert not audit(facts, loss * 0 + value, folds, settings=SMALL).findings


def test_bad_arguments_are_named():
    _, facts, loss, folds = noise(10)
    with pytest.raises(UserError, match="row 5 holds nan"):
        audit(facts, loss.mask(loss.index == 5), folds)
    with pytest.raises(UserError, match="the folds have another"):
        audit(facts, loss, folds[1:])
    with pytest.raises(UserError, match="2 to 50 folds"):
        audit(facts, loss, folds * 0)


def test_rows_that_share_their_luck_are_resampled_together_unasked():
    fooled_alone = 0
    for seed in range(5):
        rng, _, loss, _ = noise(seed, 3000)
        game = np.arange(3000) // 30
        facts = pd.DataFrame(rng.integers(0, 4, (100, 4))[game]).assign(contest=game)
        loss += 3 * rng.exponential(size=100)[game]
        result = audit(facts, loss, settings=SearchSettings(min_size=100))
        assert "same contest" in result.notes[0]
        assert not result.findings
        fooled_alone += bool(audit(facts, loss, groups=facts.index, settings=SMALL).findings)
    assert fooled_alone == 5


@pytest.mark.parametrize("shape", [lambda age: 2.0 * (age > 30), lambda age: (age - 21) / 4])
def test_a_measure_with_a_real_effect_is_not_taken_for_a_group(shape):
    rng, facts, loss, folds = noise(11, 6000)
    facts["age"] = rng.uniform(21, 35, 6000).round(1)
    result = audit(facts, loss + shape(facts["age"]), folds)
    assert not result.notes
    assert result.findings[0].record()["features"] == ["age"]
