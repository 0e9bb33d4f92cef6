"""What a step of the workflow takes and returns, and the one writer of its results."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Protocol, runtime_checkable

import pandas as pd
from pydantic import BeforeValidator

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


def save_outputs(outputs: Outputs, paths: Mapping[str, Path]) -> None:
    """Save each result at the path of its name."""
    if odd := outputs.keys() ^ paths.keys():
        raise KeyError(f"The step and its rule disagree about {', '.join(sorted(odd))}")
    for name, result in outputs.items():
        path = paths[name]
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
