"""What the fork server imports once, so that no job has to."""

from importlib import import_module

from pickworth.core.process import tune_process

tune_process()
for module in (
    "pickworth.cli",
    "pickworth.core.config.load",
    "pickworth.core.reporting.figures",
    "pickworth.runner.job",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
    "pyarrow.parquet",
    "scipy.optimize",
):
    import_module(module)
