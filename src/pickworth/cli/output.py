"""Results go to standard output, and notes to standard error."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pickworth.core.errors import UserError
from pickworth.core.text import blanked
from pickworth.files import as_text

if TYPE_CHECKING:
    from pickworth.draft.desk import display


def check_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise UserError("Choose --json or --csv, not both.")


def printable(text: str) -> str:
    """Text that is safe to print, with its line breaks kept."""
    return "\n".join(map(blanked, text.split("\n")))


def wrapped(text: str, indent: str = "") -> str:
    """A paragraph for the terminal, with `indent` before each line but the first."""
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 80)
    return textwrap.fill(printable(text), width, subsequent_indent=indent, break_on_hyphens=False)


def note(text: str) -> None:
    print(text, file=sys.stderr)


def print_remarks(remarks: Iterable[str]) -> None:
    """The notes under an answer, each once."""
    sys.stdout.flush()
    if lines := list(map(wrapped, dict.fromkeys(remarks))):
        note("\n" + "\n".join(lines))


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows([as_text(cell) for cell in row] for row in (header, *rows))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], left: int = 1) -> None:
    """Print formatted cells, with the first `left` columns flush left and the rest flush right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def literal(cell: Any) -> Text:
        return Text(printable(str(cell)))  # Text, so that [brackets] stay text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, name in enumerate(header):
        table.add_column(
            literal(name), justify="left" if position < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(literal, row))
    Console(highlight=False).print(table)


def print_desk_table(table: "display.Table") -> None:
    print_table(table.header, table.rows, table.left)
