"""Numba, for the few loops that NumPy cannot do quickly."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the result for later runs where there is a place to."""
    try:
        return njit(cache=True)(function)
    except RuntimeError:  # the install and the home folder are both read-only
        return njit(function)
