"""The variants that the experiments compare."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, RootModel, field_validator

from pickworth.core.config.base import Settings
from pickworth.draft.curves.names import curve_name, known, loss_name

FIRST_WAGE_SCALE_DRAFT = 2011
MAX_VARIANTS = 60
# Not a bare number, which a table would read as one, and with no ending such as .csv.
NAME = r"(?![\d.]+$)\w([\w-]|\.\d){0,39}"


def _span(value: Any) -> Any:
    """2011-2023, 2011 or [2011, 2023], where either end may be left open."""
    if isinstance(value, int) and value < 0:  # YAML reads -2010 as a number
        return None, -value
    if not isinstance(value, int | str):
        return value or (None, None)
    found = re.fullmatch(r"\s*(\d{4})?\s*([-–])?\s*(\d{4})?\s*", str(value))
    if not found or not (found[1] or found[3]):
        raise ValueError("give the first season, then the last, as in 2015-2023 or 2011-")
    return found[1], found[3] if found[2] else found[1]


def _listed(value: Any) -> Any:
    return [x.strip() for x in value.split(",")] if isinstance(value, str) else value or ()


class Variant(Settings):
    curve: Annotated[str, BeforeValidator(curve_name)] = "weibull"
    loss: Annotated[str, BeforeValidator(loss_name)] = "l1"
    seasons: Annotated[tuple[int | None, int | None], BeforeValidator(_span)] = (None, None)
    sources: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()  # none means all
    future_picks: bool = False
    replicates: int = Field(2000, ge=20, le=20_000)

    @field_validator("seasons")
    @classmethod
    def _in_order(cls, seasons: tuple[int | None, int | None]) -> tuple[int | None, int | None]:
        if not 1900 < (seasons[0] or 1901) <= (seasons[1] or 2199) < 2200:
            raise ValueError("give the first season, then the last, as in 2015-2023 or 2011-")
        return seasons


def _default_variants() -> dict[str, Any]:
    curves = dict.fromkeys(["weibull", *known("families")])
    losses = ("l1", "l2", "huber", "student", "quantile:0.75")
    return {
        **{
            f"{curve}-{loss.partition(':')[0]}": {"curve": curve, "loss": loss}
            for curve in curves
            for loss in losses
        },
        f"before-{FIRST_WAGE_SCALE_DRAFT}": {"seasons": (None, FIRST_WAGE_SCALE_DRAFT - 1)},
        f"from-{FIRST_WAGE_SCALE_DRAFT}": {"seasons": (FIRST_WAGE_SCALE_DRAFT, None)},
        "future-picks": {"future_picks": True},
    }


class ExperimentsSettings(RootModel[dict[str, Variant]]):
    """Fits to compare with the first, by name. Keys: curve, loss, seasons, sources, future_picks"""

    model_config = ConfigDict(frozen=True)

    root: dict[str, Variant] = Field(
        default_factory=lambda: {
            name: Variant.model_construct(**given) for name, given in _default_variants().items()
        },
        min_length=1,
        max_length=MAX_VARIANTS,
    )

    @field_validator("root", mode="before")
    @classmethod
    def _named_as_folders(cls, variants: Any) -> Any:
        if not isinstance(variants, dict):
            raise ValueError("name each variant, as in mine: {curve: power, loss: huber}")
        taken = {"figures", "tables", "na", "nan", "null", "none"}  # the last read as blanks
        for name in map(str, variants):
            if not re.fullmatch(NAME, name, re.ASCII):
                raise ValueError(f"'{name[:40]}' cannot name a folder: use a name like late-l1.5")
            if name.lower() in taken:
                raise ValueError(f"the name '{name}' is taken")
            taken.add(name.lower())
        return {str(name): given or {} for name, given in variants.items()}


SECTIONS = {"experiments": ExperimentsSettings}
