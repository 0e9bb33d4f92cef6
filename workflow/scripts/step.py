"""Call the library function that a rule names, with the rule's files and params by name."""

import sys

from pickworth.core.process import tune_process

tune_process()
from pickworth.core.config.load import load_config  # noqa: E402
from pickworth.core.errors import UserError  # noqa: E402
from pickworth.runner.job import perform  # noqa: E402
from pickworth.runner.unfinished import Job  # noqa: E402

job = snakemake  # noqa: F821
config = load_config(overrides=job.config).model_dump(mode="json")
try:
    if notes := perform(Job.begin(job.input, job.output, job.params, job.log, config)):
        print(notes, file=sys.stderr)
except UserError:
    sys.exit(2)
