"""Set-up for a short-lived process of our own: a command, or one job of the workflow."""

import atexit
import gc
import os


def tune_process() -> None:
    """Call before the heavy imports."""
    # Searching imported modules for cycles, as they load and on exit, takes a third of a short job.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    # Our matrices are small: a pool of BLAS threads costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
