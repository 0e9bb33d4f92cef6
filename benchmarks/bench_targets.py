"""Studies from a cold, empty folder on all cores, with what they need from other studies."""

import contextlib
import tempfile
from functools import partial

from harness import Case, command

TEN_TIMES = ("--config", "bootstrap={replicates: 100000}")
NINE = (
    "paper",
    "latest",
    "market",
    "outcomes",
    "ratings",
    "boxscore",
    "winprob",
    "dynasty",
    "audit",
)
RUNS = {
    "paper": ("paper",),
    "paper, 100,000 replicates": ("paper", *TEN_TIMES),
    "experiments": ("experiments",),
    "nine studies": NINE,
    "all": ("all",),
}


def from_cold(*arguments):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        command("run", *arguments)()


def cases():
    command("run", "paper")()
    yield Case("pickworth run", "paper, with nothing to do", command("run", "paper"))
    for name, arguments in RUNS.items():
        yield Case("pickworth run", name, partial(from_cold, *arguments), warm_up=False)
