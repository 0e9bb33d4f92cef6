"""Each target from a cold, empty folder on all cores, with what it needs from other studies."""

import contextlib
import tempfile
from functools import partial

from harness import Case, command

from pickworth.core.studies import studies

TEN_TIMES = ("--config", "bootstrap={replicates: 100000}")


def from_cold(target, *arguments):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        command("run", target, *arguments)()


def cases():
    for target in studies():
        yield Case(f"pickworth run {target}", "cold", partial(from_cold, target), warm_up=False)
    large = partial(from_cold, "paper", *TEN_TIMES)
    yield Case("pickworth run paper", "cold, 100,000 replicates", large, warm_up=False)
    command("run", "paper")()
    yield Case("pickworth run paper", "nothing to do", command("run", "paper"))
