"""Reading a user's clean CSV, beside pandas."""

import os
from functools import partial

import pandas as pd
import pyarrow
from harness import Case

from pickworth.core.sources import fetch
from pickworth.core.tables import read_table


def cases():
    pyarrow.set_cpu_count(os.cpu_count())  # pandas' reader takes every core, so ours may too
    plays = pd.read_parquet(fetch("nflverse/play_by_play_2023.parquet"))
    for rows in (15_000, 150_000):
        path = f"plays_{rows}.csv"
        plays.sample(rows, replace=True, random_state=1).to_csv(path, index=False)
        yield Case(
            "Reading a clean CSV",
            f"{rows:,} rows by {plays.shape[1]}",
            lambda path=path: read_table(path).frame(),
            "pandas.read_csv",
            partial(pd.read_csv, path),
        )
