"""Give each job a process of its own, forked from one that has the libraries loaded."""

import logging
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import forkserver

from pickworth.runner.unfinished import Job

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["pickworth.runner.warm"])


def warm_up() -> None:
    """Start loading the libraries, while Snakemake plans the run."""
    forkserver.ensure_running()


def run_job(job: Job) -> None:
    with ProcessPoolExecutor(1, FORKS) as process:
        notes = process.submit(_perform, job, dict(os.environ)).result()
    if notes:
        logging.getLogger("snakemake.logging").warning(notes, extra={"for_user": True})


def _perform(job: Job, environment: dict[str, str]) -> str:
    from pickworth.runner.job import perform

    os.environ.update(environment)
    return perform(job)
