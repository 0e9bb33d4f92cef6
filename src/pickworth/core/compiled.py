"""Numba, for the few loops that NumPy cannot do quickly."""

from collections.abc import Callable
from typing import Any

from numba import njit

Function = Callable[..., Any]


def compiled_with(**options: Any) -> Callable[[Function], Function]:
    """Compile on first use, and keep the result for later runs where there is a place to."""

    def compile_function(function: Function) -> Function:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:  # the install and the home folder are both read-only
            return njit(**options)(function)

    return compile_function


compiled = compiled_with()
