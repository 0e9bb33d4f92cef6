"""A job's description, and the trace that it leaves until it has finished."""

import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pickworth.files import write_text

WORKROOMS = Path(".snakemake/unfinished")
OUTPUTS, FAILURE = "outputs.txt", "failure.txt"


class Job(NamedTuple):
    inputs: dict[str, str | list[str]]
    outputs: dict[str, Any]
    params: dict[str, Any]
    log: str
    config: dict[str, Any]

    @classmethod
    def begin(cls, inputs: Any, outputs: Any, params: Any, log: Any, config: Any) -> "Job":
        """Take a rule's values out of Snakemake's types, and note that the job has begun."""
        job = cls(_names(inputs), _names(outputs), dict(params.items()), str(log[0]), config)
        write_text("\n".join(map(str, job.files(job.outputs))), job.workroom / OUTPUTS)
        return job

    @property
    def workroom(self) -> Path:
        return WORKROOMS / self.log.replace("/", "-")

    @staticmethod
    def files(named: Mapping[str, str | list[str]]) -> list[Path]:
        groups = ([value] if isinstance(value, str) else value for value in named.values())
        return [Path(name) for group in groups for name in group]


def _names(files: Any) -> dict[str, str | list[str]]:
    return {
        name: "".join(value) if isinstance(value, str) else ["".join(each) for each in value]
        for name, value in files.items()
    }


def outdate_unfinished(forget_metadata: Callable[[str], object]) -> None:
    """Snakemake puts a failed job's last good results back as if new. Make them due again."""
    for listing in WORKROOMS.glob(f"*/{OUTPUTS}"):
        for name in listing.read_text(encoding="utf-8").splitlines():
            if name.startswith("results/") and Path(name).exists():
                forget_metadata(name)
                os.utime(name, (1, 1))  # a time of 0 would be taken for no file at all


def failures() -> list[str]:
    """Why jobs failed. Jobs that ran side by side may each have said the same."""
    said = []
    for file in sorted(WORKROOMS.glob(f"*/{FAILURE}")):
        said.append(file.read_text(encoding="utf-8"))
        file.unlink()  # so that it is never taken for the cause of a later failure
    return list(dict.fromkeys(said))


def forget_unfinished() -> None:
    shutil.rmtree(WORKROOMS, ignore_errors=True)
