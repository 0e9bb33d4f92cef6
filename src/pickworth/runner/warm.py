"""What the fork server imports once, so that no job has to."""

import os
from importlib import import_module

from pickworth.core.process import tune_process

tune_process()
# The jobs share the cores already, and threads that wait for one another would waste them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
for module in (
    "pickworth.cli",
    "pickworth.core.compiled",
    "pickworth.core.config.load",
    "pickworth.core.reporting.figures",
    "pickworth.core.reporting.page",
    "pickworth.core.reporting.steps",
    "pickworth.runner.job",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
    "pyarrow.parquet",
    "scipy.optimize",
):
    import_module(module)
