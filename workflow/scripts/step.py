"""Call the library function that a rule names, with the rule's files and params by name."""

import logging
import sys
from importlib import import_module
from pathlib import Path

from pydantic import ConfigDict, validate_call

from pickworth.core.errors import UserError, describe_os_error
from pickworth.core.process import tune_process
from pickworth.core.sources import RAW, fetch
from pickworth.runner.launch import marked

tune_process()
job = snakemake  # noqa: F821
arguments = {**job.input, **job.params}
paths = {name: path for name, path in job.output.items() if name != "copies"}
module, function = arguments.pop("call").split(":")
# These steer Snakemake and mean nothing to the library.
for name in ("code",):
    arguments.pop(name, None)

logging.basicConfig(filename=job.log[0], filemode="w", format="%(asctime)s %(message)s")
logging.captureWarnings(True)
log = logging.getLogger("pickworth")
log.setLevel(logging.INFO)
log.info("%s:%s with %s", module, function, arguments)
try:
    # A download may have been damaged since it was checked.
    for path in map(Path, job.input):
        if path.is_relative_to(RAW):
            fetch(path.relative_to(RAW).as_posix())
    step = getattr(import_module(f"pickworth.{module}"), function)
    # Turns names into paths and dicts into settings, as the function's annotations say.
    checked_step = validate_call(step, config=ConfigDict(arbitrary_types_allowed=True))
    if step.__annotations__["return"] in (None, "None", Path):
        checked_step(**arguments, **paths)
    else:
        from pickworth.core.steps import save_outputs

        save_outputs(checked_step(**arguments), {name: Path(path) for name, path in paths.items()})
except (UserError, OSError) as error:
    message = describe_os_error(error) if isinstance(error, OSError) else str(error)
    print(marked(message), file=sys.stderr)
    log.error(message)
    sys.exit(2)
except Exception:
    log.exception("Failed")
    raise
log.info("Done")
