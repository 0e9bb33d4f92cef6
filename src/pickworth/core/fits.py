"""The store of fits: the working folder's own, or else those that ship in the package."""

from pathlib import Path

from pickworth.files import PACKAGE

FITTED = Path("results/charts")
PACKAGED = PACKAGE / "fitted"


def fitted_file(name: str) -> Path:
    """The working folder's copy of a fitted file such as "market.csv", else the packaged one."""
    return FITTED / name if (FITTED / name).is_file() else PACKAGED / name
