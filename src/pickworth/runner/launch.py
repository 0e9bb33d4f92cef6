"""Run the packaged Snakemake workflow in the working folder."""

import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from pickworth.core.errors import UserError, require, suggest
from pickworth.core.studies import studies
from pickworth.files import PIPELINE

TARGETS = [*studies(), "all"]
PLAIN = "pickworth: "  # marks the lines of a message that a step wrote for the user
TROUBLE = re.compile(rf"{PLAIN}|Traceback|--- Logging error|\w*(Error|Exception)\b")


def marked(message: object) -> str:
    """A message for the user, in the form that `run_workflow` picks out of Snakemake's output."""
    return "\n".join(PLAIN + line for line in str(message).splitlines())


def run_workflow(arguments: Sequence[str]) -> int:
    """Return Snakemake's exit status, or raise UserError where one message explains a failure."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile")]
    command += _with_packaged_profiles(arguments)
    held: list[str] = []
    with subprocess.Popen(command, stderr=subprocess.PIPE) as child:
        # Ctrl-C reaches Snakemake by itself, and it needs a moment to tidy up.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        assert child.stderr
        # newline="" keeps the carriage returns of progress bars.
        with open(child.stderr.fileno(), errors="replace", newline="", closefd=False) as lines:
            for line in lines:
                if held or TROUBLE.match(line):
                    held.append(line)
                else:
                    print(line, end="", file=sys.stderr, flush=True)
    if child.returncode and (message := _plain_cause("".join(held))):
        raise UserError(message)
    sys.stderr.writelines(held)
    if child.returncode:
        print("The run did not finish. Running it again picks up from here.", file=sys.stderr)
    return child.returncode


def _with_packaged_profiles(arguments: Sequence[str]) -> list[str]:
    """Let `--profile slurm` name the profile that ships with the workflow."""
    found = list(arguments)
    for position, name in enumerate(found[1:], 1):
        if found[position - 1] == "--profile" and name == "slurm" and not Path(name).exists():
            require("snakemake_executor_plugin_slurm", "cluster")
            found[position] = str(PIPELINE / "profiles" / name)
    return found


def _plain_cause(output: str) -> str | None:
    if "No space left on device" in output:
        return "The disk is full. Free some space and run again; finished steps are kept."
    if unknown := re.search(r"No rule to produce (\S+)", output):
        hint = suggest(unknown[1], TARGETS) or f" The targets are: {', '.join(TARGETS)}."
        return f"There is no target '{unknown[1]}'.{hint}"
    # Jobs that ran side by side may each have said the same.
    lines = [line.removeprefix(PLAIN) for line in output.splitlines() if line.startswith(PLAIN)]
    return "\n".join(dict.fromkeys(lines))
