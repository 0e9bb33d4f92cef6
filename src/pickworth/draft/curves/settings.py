"""Settings for fitting the Weibull curve."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveFloat

from pickworth.core.config.base import Settings

MAX_REPLICATES = 200_000


def _loss_names(value: Any) -> Any:
    if not isinstance(value, str | list | tuple):
        return value
    names = []
    for word in value.split(",") if isinstance(value, str) else value:
        found = re.fullmatch(r"l?(\d+(\.\d+)?)", str(word).strip().lower())
        if not found or not 1 <= float(found[1]) <= 10:
            raise ValueError(f"'{word}' is not a loss: use l1, l2 or any lP with P from 1 to 10")
        names.append(f"l{float(found[1]):g}")
    return tuple(dict.fromkeys(names))


class FitSettings(Settings):
    """The Weibull fits"""

    losses: Annotated[tuple[str, ...], BeforeValidator(_loss_names)] = Field(
        ("l1", "l2"), min_length=1, description="Any lP, P from 1 to 10; reports add l1 and l2"
    )
    package_norm: float = Field(
        1.0, ge=0.1, le=10, description="The paper's p: a package is worth (sum of v^p)^(1/p)"
    )
    optimizer: Literal["fast", "l-bfgs-b"] = Field(
        "fast", description="fast, or the paper's l-bfgs-b (far slower in the bootstrap)"
    )
    start: tuple[PositiveFloat, PositiveFloat] = Field(
        (0.146, 0.698), description="Where lambda and beta start"
    )
    max_iterations: int = Field(1000, ge=1, description="The cap on L-BFGS-B's iterations")


class BootstrapSettings(Settings):
    """Their intervals"""

    replicates: int = Field(
        10_000, ge=2, le=MAX_REPLICATES, description="Resamples of the trades, for the intervals"
    )
    level: float = Field(0.95, gt=0, lt=1, description="The coverage of each interval")
    jobs: int = Field(
        2, ge=1, le=1000, description="Jobs that share the replicates; never changes a result"
    )


SECTIONS = {"fit": FitSettings, "bootstrap": BootstrapSettings}
