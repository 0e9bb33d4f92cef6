"""One job of the workflow: call the function that its rule names, and save what it returns."""

import inspect
import io
import logging
import os
import shutil
from contextlib import redirect_stderr
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, validate_call

from pickworth.core.config.base import Settings
from pickworth.core.errors import UserError, describe_os_error
from pickworth.core.fits import IN_A_RUN, basis
from pickworth.core.sources import RAW, fetch
from pickworth.core.steps import save_outputs
from pickworth.core.written import check_replaceable
from pickworth.files import write_text
from pickworth.runner.unfinished import FAILURE, Job

log = logging.getLogger("pickworth")


def perform(job: Job) -> str:
    """Return the step's notes for the user. A failure is logged, and raised as one message."""
    logging.basicConfig(filename=job.log, filemode="w", format="%(asctime)s %(message)s")
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)
    log.info("%s", job)
    os.environ["TQDM_DISABLE"] = "1"  # the run has one progress display
    try:
        with redirect_stderr(io.StringIO()) as notes:
            _call(job)
    except Exception as error:
        log.exception("Failed")
        if isinstance(error, UserError | OSError):
            message = describe_os_error(error) if isinstance(error, OSError) else str(error)
        else:
            message = f"A step failed with {type(error).__name__}: {error}\n{job.log} has the rest."
        write_text(message, job.workroom / FAILURE)
        raise UserError(message) from None
    shutil.rmtree(job.workroom, ignore_errors=True)
    log.info("Done. %s", notes.getvalue())
    return notes.getvalue().strip()


def _call(job: Job) -> None:
    arguments = {**job.inputs, **job.params}
    module, function = arguments.pop("call").split(":")
    arguments.pop("code", None)  # it steers Snakemake, and means nothing to the library
    step = getattr(import_module(f"pickworth.{module}"), function)
    if step is fetch:
        fetch(**arguments)
        return
    os.environ[IN_A_RUN] = "1"
    check_replaceable(job.files(job.outputs))
    inputs = job.files(job.inputs)
    # A download may have been damaged since it was checked.
    for path in inputs:
        if path.is_relative_to(RAW):
            fetch(path.relative_to(RAW).as_posix())
    paths = {name: path for name, path in job.outputs.items() if name != "copies"}
    signature = inspect.signature(step, eval_str=True).parameters
    _check_whole(signature, arguments)
    if "folder" in signature:
        arguments["folder"] = job.files(job.outputs)[0].parent
    # Turns names into paths or tables, and dicts into settings, as the annotations say.
    checked_step = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(step)
    facts = basis(_sections_among(job.params, job.config), inputs)
    save_outputs(checked_step(**arguments), {k: Path(v) for k, v in paths.items()}, facts)


def _check_whole(signature: Any, arguments: dict[str, Any]) -> None:
    """In part of a section, a field that the step came to read would silently be the default."""
    for name, parameter in signature.items():
        kind = parameter.annotation
        is_section = inspect.isclass(kind) and issubclass(kind, Settings) and name in arguments
        if is_section and (missing := kind.model_fields.keys() - arguments[name].keys()):
            raise TypeError(f"The rule gives {name} without {', '.join(sorted(missing))}")


def _sections_among(params: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
    given = list(params.values())
    given += [inner for value in given if isinstance(value, dict) for inner in value.values()]
    return {
        name: values
        for name, values in config.items()
        if (values in given if isinstance(values, dict) else name in params)
    }
