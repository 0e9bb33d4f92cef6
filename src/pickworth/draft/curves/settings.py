"""Settings for fitting curves."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveFloat

from pickworth.core.config.base import Seasons, Settings
from pickworth.draft.curves.names import curve_name, loss_name

MAX_REPLICATES = 200_000


def _names(stored_name: Callable[[object], str], value: Any) -> tuple[str, ...]:
    """From a list, or from text with commas."""
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(dict.fromkeys(stored_name(x) for each in listed for x in str(each).split(",")))


class FitOptions(Settings):
    """What a caller may choose for one fit, besides the config's settings."""

    seasons: Seasons | None = None
    future_picks: bool | Literal["hindsight"] = False
    seed: int = Field(0, ge=0)
    workers: int = Field(1, ge=1)


class FitSettings(Settings):
    """The fits of paper, latest and example, and of the fit command"""

    curves: Annotated[tuple[str, ...], BeforeValidator(partial(_names, curve_name))] = Field(
        ("weibull",),
        min_length=1,
        description="Any of weibull, exponential, power and spline; reports add weibull",
    )
    losses: Annotated[tuple[str, ...], BeforeValidator(partial(_names, loss_name))] = Field(
        ("l1", "l2"),
        min_length=1,
        description="Any of lP (P from 1 to 10), huber, student, quantile:Q; reports add l1 and l2",
    )
    package_norm: float = Field(
        1.0, ge=0.1, le=10, description="The paper's p: a package is worth (sum of v^p)^(1/p)"
    )
    optimizer: Literal["fast", "l-bfgs-b"] = Field(
        "fast", description="fast, or the paper's l-bfgs-b (far slower in the bootstrap)"
    )
    start: tuple[PositiveFloat, PositiveFloat] = Field(
        (0.146, 0.698), description="Where the Weibull's lambda and beta start"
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
