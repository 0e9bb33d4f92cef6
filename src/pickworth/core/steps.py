"""What a step of the workflow takes and returns, and the one writer of its results."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Protocol, runtime_checkable

import pandas as pd
from pydantic import BeforeValidator

from pickworth.core.written import publish
from pickworth.files import write_json, write_table, write_text

# Results by name: tables, figures, text, values for JSON, and whatever can save itself.
Outputs = dict[str, Any]


@runtime_checkable
class Saveable(Protocol):
    def save(self, path: Path) -> None: ...


def read_result(path: Path) -> pd.DataFrame:
    """Read back a table that a step returned."""
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    # A user's chart may be called 2024, or NA.
    return pd.read_csv(path, converters={"chart": str})


# A step's argument of this type arrives as the table in the file that its rule names.
Frame = Annotated[
    pd.DataFrame,
    BeforeValidator(lambda given: read_result(Path(given)) if isinstance(given, str) else given),
]


class Files(dict[str, str]):
    """Text files whose names a rule cannot know, by their paths from the folder of its output.

    The output itself is the file under the name "".
    """

    def save(self, path: Path) -> None:
        for name, text in self.items():
            write_text(text, path.parent / name if name else path)


def save_outputs(
    outputs: Outputs, paths: Mapping[str, Path], facts: dict[str, Any] | None = None
) -> None:
    """Save each result at the path of its name. None is replaced until all are written."""
    if odd := outputs.keys() ^ paths.keys():
        raise KeyError(f"The step and its rule disagree about {', '.join(sorted(odd))}")
    root = Path(os.path.commonpath([path.parent for path in paths.values()]))
    root.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".staged-", dir=root) as folder:
        for name, result in outputs.items():
            _save(result, folder / paths[name].relative_to(root))
        staged = filter(Path.is_file, sorted(Path(folder).rglob("*")))
        publish({root / file.relative_to(folder): file for file in staged}, facts)


def _save(result: Any, path: Path) -> None:
    if isinstance(result, pd.DataFrame):
        write_table(result, path)
    elif path.suffix == ".svg":
        from pickworth.core.reporting.figures import save

        save(result, path)
    elif isinstance(result, Saveable):
        result.save(path)
    elif isinstance(result, str):
        write_text(result, path)
    else:
        write_json(result, path)
