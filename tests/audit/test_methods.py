"""Each method against an oracle: brute force, the sliceline package, SciPy, a planted group."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.tree import DecisionTreeRegressor

from pickworth.audit.facts import prepare
from pickworth.audit.learners import Design, kmeans, tree
from pickworth.audit.patterns import Between, Equals, Slice
from pickworth.audit.scores import decision_scores
from pickworth.audit.slices import SliceCount, conditions_for, slicefinder, sliceline
from pickworth.core.errors import UserError


def mixed_table(rng, rows):
    return pd.DataFrame(
        {
            "measure": rng.normal(size=rows),
            "gappy": np.where(rng.random(rows) < 0.2, np.nan, rng.exponential(size=rows)),
            "count": rng.integers(0, 4, rows),
            "text": rng.choice(["QB", "RB", "WR", None], rows),
            "flag": rng.random(rows) < 0.5,
            "constant": 7,
        }
    )


def every_slice(frame, min_size):
    """Each single and pair as (columns, mask), by pandas' own quartiles and a plain loop."""
    singles = []
    for name, column in frame.items():
        many = column.dtype == float and column.nunique() > 10
        codes = pd.factorize(pd.qcut(column, 4) if many else column)[0]
        singles += [((name,), codes == code) for code in set(codes) if len(set(codes)) > 1]
    pairs = [
        (one + other, a & b)
        for (one, a), (other, b) in combinations(singles, 2)
        if (a & b).sum() < min(a.sum(), b.sum())
    ]
    return [(names, mask) for names, mask in singles + pairs if mask.sum() >= min_size]


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10**6),
    rows=st.integers(60, 2500),
    min_size=st.integers(2, 30),
    alpha=st.floats(0.5, 1),
)
def test_top_slices_equal_brute_force(seed, rows, min_size, alpha):
    rng = np.random.default_rng(seed)
    frame, loss = mixed_table(rng, rows), rng.exponential(size=rows)

    def score(mask):
        return alpha * (loss[mask].mean() / loss.mean() - 1) - (1 - alpha) * (rows / mask.sum() - 1)

    expected = sorted((score(mask) for _, mask in every_slice(frame, min_size)), reverse=True)
    facts = prepare(frame)
    found = sliceline(SliceCount(facts, min_size), loss, alpha)
    assert [pattern.score for pattern in found] == pytest.approx(expected[:10])
    for pattern in found:
        mask = pattern.rule.matches(facts)
        assert (pattern.size, pattern.score) == (mask.sum(), pytest.approx(score(mask)))


@pytest.mark.parametrize("features", [5, 20])
def test_top_slices_agree_with_the_sliceline_package(features):
    package = pytest.importorskip("sliceline.slicefinder")
    rng = np.random.default_rng(features)
    codes = rng.integers(1, 5, (3000, features))
    loss = rng.exponential(size=3000) * (1 + 2 * (codes[:, 1] == 2)) * (1 + (codes[:, 3] == 4))
    theirs = package.Slicefinder(alpha=0.95, k=10, max_l=2, min_sup=100, verbose=False)
    theirs.fit(codes, loss)
    ours = sliceline(SliceCount(prepare(pd.DataFrame(codes)), 100), loss)
    assert len(theirs.top_slices_) == 10
    for pattern, levels, figures in zip(
        ours, theirs.top_slices_, theirs.top_slices_statistics_, strict=True
    ):
        named = {str(i): level for i, level in enumerate(levels) if level is not None}
        assert {c.feature: c.value for c in pattern.rule.conditions} == named
        assert pattern.size == figures["slice_size"]
        assert pattern.score == pytest.approx(figures["slice_score"])


def test_slicefinder_equals_scipys_tests():
    rng = np.random.default_rng(1)
    frame = mixed_table(rng, 3000)
    in_pair = (frame["count"] == 2) & (frame["text"] == "QB")
    values = (rng.normal(size=3000) + 0.5 * frame["flag"] + 0.5 * in_pair).to_numpy()

    def passing(slices):
        tests = [
            stats.ttest_ind(values[m], values[~m], equal_var=False, alternative="greater").pvalue
            for _, m in slices
        ]
        kept = []
        for (names, mask), p in zip(slices, stats.false_discovery_control(tests), strict=True):
            pooled_t = stats.ttest_ind(values[mask], values[~mask]).statistic
            d = pooled_t * np.sqrt(1 / mask.sum() + 1 / (~mask).sum())
            if p <= 0.025 and d >= 0.2:
                kept.append((names, mask, d))
        return sorted(kept, key=lambda one: -one[1].sum())

    slices = every_slice(frame, 50)
    singles = passing([one for one in slices if len(one[0]) == 1])
    pairs = passing(
        [
            (names, mask)
            for names, mask in slices
            if len(names) == 2 and not any((mask <= flagged).all() for _, flagged, _ in singles)
        ]
    )
    found = slicefinder(SliceCount(prepare(frame), 50), values, top=100)
    assert singles and pairs
    assert [(p.rule.features, p.size, p.score) for p in found] == [
        (names, mask.sum(), pytest.approx(d)) for names, mask, d in singles + pairs
    ]


def test_slicefinder_needs_an_effect_as_well_as_significance():
    rng = np.random.default_rng(2)
    side = rng.integers(0, 2, 40_000)
    count = SliceCount(prepare(pd.DataFrame({"side": side})), 300)
    assert slicefinder(count, rng.normal(size=40_000) + 0.1 * side) == []
    assert [str(p.rule) for p in slicefinder(count, side * 1.0)] == ["side is 1"]
    assert slicefinder(count, rng.normal(size=40_000) - side) == []


@pytest.mark.parametrize("seed", range(5))
def test_a_frozen_leaf_picks_the_rows_that_the_tree_put_in_it(seed):
    rng = np.random.default_rng(seed)
    frame = mixed_table(rng, 2000).assign(huge=1e12 + rng.normal(size=2000))
    signal = [
        frame["gappy"].isna(),
        frame["gappy"] > 1,
        frame["huge"] > 1e12,
        frame["text"] == "QB",
    ]
    values = rng.normal(size=2000) + rng.normal(size=4) @ np.array(signal)
    facts = prepare(frame)
    matrix = Design(facts, 100)
    model = DecisionTreeRegressor(max_depth=3, min_samples_leaf=100, random_state=0)
    leaf = model.fit(matrix.ranks, values).apply(matrix.ranks)
    high = {
        tuple(np.flatnonzero(leaf == n))
        for n in set(leaf)
        if values[leaf == n].mean() > values.mean()
    }
    assert {tuple(np.flatnonzero(p.rule.matches(facts))) for p in tree(matrix, values)} == high


def test_kmeans_finds_the_blob_where_errors_are_common():
    rng = np.random.default_rng(3)
    blob = rng.integers(0, 4, 4000)
    centres = np.array([[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]])
    facts = prepare(pd.DataFrame(centres[blob] + rng.normal(size=(4000, 3)), columns=list("abc")))
    wrong = 1.0 * (rng.random(4000) < np.where(blob == 2, 0.3, 0.08))
    (found,) = kmeans(Design(facts, 300), wrong)
    assert len(found.rule.centres) == 4
    assert (found.rule.matches(facts) == (blob == 2)).all()
    assert found.score == pytest.approx(wrong[blob == 2].mean() / wrong.mean())
    assert str(found.rule).startswith("b tends to be high")


def test_a_column_mostly_at_its_maximum_is_still_cut():
    column = pd.Series([*range(20), *[100.0] * 80])
    assert [str(c) for c in conditions_for("x", column, 5)] == [
        "x is at most 19",
        "x is above 19",
        "x is missing",
    ]


def test_patterns_read_as_sentences():
    rule = Slice((Between("age", 24.5, 1234567.0, True), Equals("position", "QB", negated=True)))
    assert str(rule) == "age is above 24.5 but at most 1234567 (or missing) and position is not QB"


def test_too_many_conditions_are_refused():
    with pytest.raises(UserError, match="3,000 conditions"):
        SliceCount(prepare(pd.DataFrame({"id": [f"n{i // 2}" for i in range(6100)]})), 2)


def test_decision_scores_of_the_texts_two_trades():
    scores = decision_scores([17.7, 2.7, -37.8, -4], [10.0, -3.2, 34.3, 0])
    assert scores["miss"].tolist() == pytest.approx([7.7, 5.9, -72.1, -4])
    assert scores["wrong_side"].tolist() == [0, 1, 1, 0]
    assert scores["cost"].tolist() == [0, 3.2, 34.3, 0]
    assert decision_scores([2.7], [-3.2], margin=5)["cost"].tolist() == [0]
    assert decision_scores([0.7, 0.2], [0, 0], threshold=0.5)["wrong_side"].tolist() == [1, 0]


def test_surprise_takes_out_the_size_of_the_call():
    rng = np.random.default_rng(4)
    predicted = rng.normal(size=40_000)
    scores = decision_scores(predicted, predicted + rng.normal(size=40_000))
    close, clear = (scores[rows].mean() for rows in (abs(predicted) < 0.3, abs(predicted) > 0.8))
    assert close["cost"] > 4 * clear["cost"]
    assert [close["surprise"], clear["surprise"]] == pytest.approx([1, 1], abs=0.05)


def test_surprise_is_level_for_a_calibrated_forecast():
    rng = np.random.default_rng(5)
    chance = rng.beta(0.5, 0.5, 100_000)
    surprise = decision_scores(chance, rng.random(100_000) < chance, threshold=0.5)["surprise"]
    by_chance = surprise.groupby(pd.cut(chance, [0, 0.02, 0.06, 0.16, 0.5, 1]), observed=True)
    assert by_chance.mean().tolist() == pytest.approx([1] * 5, abs=0.1)
    assert surprise.min() >= 0
