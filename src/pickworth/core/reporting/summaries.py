"""What each built report found, for the front page and the end of a run."""

import json
from pathlib import Path
from typing import NamedTuple

from pickworth.core.studies import Study, studies
from pickworth.core.written import RESULTS, record_of

FRONT_PAGE = RESULTS / "index.html"


class Summary(NamedTuple):
    study: Study
    report: Path
    title: str
    lead: str  # as HTML
    finding: str  # the same as text
    numbers: dict[str, str]
    figure: dict[str, str]  # the path and caption of the first


def summaries() -> list[Summary]:
    return [
        Summary(study, report, **json.loads(report.with_name("summary.json").read_bytes()))
        for name, study in studies().items()
        if record_of(report := RESULTS / name / "report.html") is not None
        and record_of(report.with_name("summary.json")) is not None
    ]
