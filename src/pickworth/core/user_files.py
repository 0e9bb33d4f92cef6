"""Find the files that a user has dropped into a folder or named in the config."""

from collections.abc import Iterable
from pathlib import Path

from pickworth.core.errors import UserError

# The last three cannot be read, but the reader's message is better than passing them over.
_TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".parquet", ".xls", ".ods", ".numbers"}


def user_files(folder: Path, named: Iterable[Path] = ()) -> list[Path]:
    """Return each table once. Hidden files and a spreadsheet's lock files are passed over."""
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _TABLES
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    for path in named:
        if not path.expanduser().is_file():
            raise UserError(f"The config names {path}, but there is no such file.")
        paths.append(path.expanduser())
    for path in paths:
        if "{" in str(path):
            raise UserError(f"Rename {path}: the workflow cannot use a name that holds braces.")
    return list({path.resolve(): path for path in paths}.values())
