"""A logger for Snakemake that shows one progress display in place of its lists of files."""

import logging
from typing import ClassVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

LINES_IN_A_PIPE = 4


class LogHandler(LogHandlerBase):
    """Snakemake finds a logger by this name."""

    writes_to_stream, writes_to_file, needs_rulegraph = True, False, False
    has_filter = has_formatter = True
    # Held back for the launcher, which has a plainer account of most failures.
    errors: ClassVar[list[str]] = []

    def __post_init__(self) -> None:
        self.errors.clear()
        self.running: dict[int, str] = {}
        self.notes: set[str] = set()
        self.lines = 0
        console = Console(stderr=True, markup=False, highlight=False)
        columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        self.display = Progress(
            *columns,
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            disable=not console.is_interactive,
        )
        self.task = self.display.add_task("planning", total=None)
        self.display.start()

    def emit(self, record: logging.LogRecord) -> None:
        facts = vars(record)
        event = facts.get("event")
        if event == LogEvent.JOB_INFO:
            self.running[facts["jobid"]] = facts["rule_name"].replace("_", " ")
        elif event == LogEvent.JOB_FINISHED:
            self.running.pop(facts["job_id"], None)
        elif event == LogEvent.PROGRESS:
            self._advance(facts["done"], facts["total"])
        elif facts.get("for_user") and (note := record.getMessage()) not in self.notes:
            self.notes.add(note)
            self.display.console.print(note, soft_wrap=True)
        elif record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        self.display.update(self.task, description=", ".join(dict.fromkeys(self.running.values())))

    def _advance(self, done: int, total: int) -> None:
        self.display.update(self.task, completed=done, total=total)
        if self.display.disable and (due := LINES_IN_A_PIPE * done // total) > self.lines:
            self.lines = due
            self.display.console.print(f"{done} of {total} steps done")

    def close(self) -> None:
        if not self.display.disable:
            self.display.stop()
        super().close()
