import os
import subprocess
import sys

import pytest
import supported

from pickworth.files import PIPELINE


@pytest.mark.parametrize(
    ("platform", "cause"),
    [
        (((3, 10), "linux", "x86_64"), "Python 3.10"),
        (((3, 14), "linux", "x86_64"), "Python 3.14"),
        (((3, 12), "darwin", "x86_64"), "Intel Macs"),
    ],
)
def test_a_platform_with_no_wheels_is_told_what_is_supported(platform, cause):
    assert cause in supported.refusal(*platform)
    assert "3.11 to 3.13" in supported.refusal(*platform)
    assert supported.refusal((3, 13), "darwin", "arm64") is None


def test_a_fit_needs_nowhere_to_keep_what_it_compiles(tmp_path):
    # Permissions do not bind root, so leave Numba only a locator that never applies.
    nowhere = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    ledger = PIPELINE / "data/ledger_2024_2025.csv"
    line = [sys.executable, "-m", "pickworth", "fit", ledger, "--bootstrap", "50"]
    done = subprocess.run(line, env=nowhere, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
