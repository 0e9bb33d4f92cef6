"""A published work's claims, each beside what we found."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import pandas as pd

Verdict = Literal["holds", "partly", "does not hold", "cannot be tested"]


class Claim(NamedTuple):
    claim: str
    published: str
    ours: str
    verdict: Verdict
    why: str


def holds_if(fully: object, partly: object = False) -> Verdict:
    return "holds" if fully else "partly" if partly else "does not hold"


def claims_table(claims: Iterable[Claim]) -> pd.DataFrame:
    return pd.DataFrame(list(claims), columns=list(Claim._fields))
