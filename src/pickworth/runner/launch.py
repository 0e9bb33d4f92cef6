"""Run the packaged Snakemake workflow in the working folder."""

import io
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from itertools import takewhile
from pathlib import Path

from pickworth.core.errors import UserError, require, suggest
from pickworth.core.studies import DEFAULT_TARGET, studies
from pickworth.files import PIPELINE
from pickworth.runner.forks import warm_up
from pickworth.runner.unfinished import failures

# With any other option, such as --dry-run, a user wants to hear from Snakemake itself.
ORDINARY = re.compile(
    r"-[cj]\d*|-[CFRfk]|--(cores|jobs|config|profile|default-resources|resources|keep-going"
    r"|force|forceall|forcerun|allowed-rules)(=.*)?"
)
DISK_FULL = "The disk is full. Free some space and run again; finished steps are kept."


def is_ordinary(arguments: Sequence[str]) -> bool:
    return all(ORDINARY.fullmatch(word) for word in arguments if word.startswith("-"))


def studies_asked_for(arguments: Sequence[str]) -> list[str]:
    known = list(studies())
    targets = [word for word in arguments if word in known]
    other_targets = list(takewhile(lambda word: not word.startswith("-"), arguments))
    return (
        known if "all" in other_targets else targets or ([] if other_targets else [DEFAULT_TARGET])
    )


def run_workflow(arguments: Sequence[str]) -> int:
    """Return Snakemake's exit status, or raise UserError where one message explains a failure."""
    command = [word for word in _with_packaged_profiles(arguments) if word != "--verbose"]
    command += ["--snakefile", str(PIPELINE / "Snakefile")]
    if plain := is_ordinary(arguments):
        command += ["--logger", "pickworth"]
        warm_up()
    from snakemake.cli import args_to_api, parse_args
    from snakemake.exceptions import CliException
    from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

    from pickworth.runner import progress

    LoggerPluginRegistry().register_plugin("snakemake_logger_plugin_pickworth", progress)
    # Parsing announces the profile's path, which is of no interest unless it fails.
    said = io.StringIO()
    try:
        with redirect_stderr(said if plain else sys.stderr):
            parser, options = parse_args(command)
        if options.executor in (None, "local"):
            # The limit is meant for clusters, and its timer would hold up each exit by a second.
            options.max_jobs_per_timespan = None
        if args_to_api(options, parser):
            return 0
    except CliException as error:
        raise UserError(str(error)) from None
    except SystemExit as stop:
        if not stop.code:
            return 0
        # The Snakefile exits with a message where it refuses the config, or a second run.
        refusal = stop.code if isinstance(stop.code, str) else said.getvalue().splitlines()[-1:]
        raise UserError("".join(refusal) or "Snakemake refused these options.") from None
    if cause := _cause(failures(), progress.LogHandler.errors if plain else []):
        raise UserError(cause)
    print("The run did not finish. Running it again picks up from here.", file=sys.stderr)
    return 1


def _with_packaged_profiles(arguments: Sequence[str]) -> list[str]:
    """Let `--profile slurm` name the profile that ships with the workflow."""
    found = list(arguments)
    for position, name in enumerate(found[1:], 1):
        if found[position - 1] == "--profile" and name == "slurm" and not Path(name).exists():
            require("snakemake_executor_plugin_slurm", "cluster")
            found[position] = str(PIPELINE / "profiles" / name)
    return found


def _cause(of_steps: list[str], of_snakemake: list[str]) -> str:
    everything = "\n".join(of_steps + of_snakemake)
    if "No space left on device" in everything:
        return DISK_FULL
    if unknown := re.search(r"No rule to produce (\S+)", everything):
        targets = [*studies(), "all"]
        hint = suggest(unknown[1], targets) or f" The targets are: {', '.join(targets)}."
        return f"There is no target '{unknown[1]}'.{hint}"
    return "\n".join(of_steps or of_snakemake)
