"""What every section of the config shares."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from pickworth.core.errors import UserError, suggest

SEED = 2025

Section = TypeVar("Section", bound=BaseModel)


class Settings(BaseModel):
    """A section of config.yaml. A field's description becomes its comment there."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def checked(section: type[Section], values: Mapping[str, Any], where: str) -> Section:
    """Build a section, or name every wrong setting in one message."""
    try:
        return section.model_validate(values)
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"]))
            if problem["type"] == "extra_forbidden":
                problems.append(f"{key} is not a setting.{suggest(key, _keys(section))}")
            else:
                problems.append(f"{key}: {problem['msg'].removeprefix('Value error, ')}.")
        raise UserError("\n".join(f"{where}: {problem}" for problem in problems)) from error


def _keys(section: type[BaseModel]) -> Iterator[str]:
    for name, field in section.model_fields.items():
        yield name
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{key}" for key in _keys(type(field.default)))


def _split_seasons(value: Any) -> Any:
    if isinstance(value, int | str):
        found = re.fullmatch(r"\s*(\d{4})(?:\s*[-–]\s*(\d{4}))?\s*", str(value))
        return (found[1], found[2] or found[1]) if found else (0, 0)
    return value


def _check_seasons(seasons: tuple[int, int]) -> tuple[int, int]:
    if not 1900 < seasons[0] <= seasons[1] < 2200:
        raise ValueError("give the first season, then the last, as in 2015-2023")
    return seasons


# The first and last season, typed as 2015-2023, [2015, 2023] or one year.
Seasons = Annotated[
    tuple[int, int], BeforeValidator(_split_seasons), AfterValidator(_check_seasons)
]
