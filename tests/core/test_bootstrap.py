import numpy as np
import pytest

from pickworth.core.bootstrap import bootstrap

VALUES = np.random.default_rng(0).normal(size=50)


def means(counts):
    return (counts * VALUES).sum(axis=1) / counts.sum(axis=1)


def test_the_spread_of_a_mean_is_its_standard_error():
    assert bootstrap(means, 50, 5000, 1).std() == pytest.approx(VALUES.std() / 50**0.5, rel=0.03)


@pytest.mark.parametrize("parts", [1, 2, 7])
def test_jobs_and_cores_change_nothing(parts):
    shares = [
        bootstrap(means, 50, 2500, 1, part=part, parts=parts, workers=2) for part in range(parts)
    ]
    whole = bootstrap(means, 50, 2500, 1)
    assert np.array_equal(np.concatenate(shares), whole)
    assert len(np.unique(whole)) == 2500
