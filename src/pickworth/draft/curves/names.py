"""The names of the built-in curves and losses, which are those of their files.

Checking a name imports no NumPy, so that the config loads at once.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from pickworth.core.errors import suggest


def known(folder: str) -> list[str]:
    return sorted(file.stem for file in (Path(__file__).parent / folder).glob("[a-z]*.py"))


def built_in(folder: str, name: str) -> Any:
    """The class that carries that name."""
    module = import_module(f"{__package__}.{folder}.{name}")
    return next(each for each in vars(module).values() if getattr(each, "name", None) == name)


def curve_name(typed: object) -> str:
    """The name of a curve as it is stored, or a ValueError that lists the choices."""
    choices = known("families")
    if name := _named_in(str(typed), choices):
        return name
    raise ValueError(_refusal(typed, "curve", choices, f"use {', '.join(choices)}"))


def loss_name(typed: object) -> str:
    """The name of a loss as it is stored, such as l1.5, huber or quantile:0.75."""
    choices = [name for name in known("losses") if name != "lp"]
    text = str(typed).strip().lower()
    if found := re.fullmatch(r"([a-z' _-]*?)[:=]?(\d*\.?\d+)?", text):
        word, number = found[1], found[2] and float(found[2])
        if word in ("", "l", "lp") and number and 1 <= number <= 10:
            return f"l{number:g}"
        if name := _named_in("student" if word == "t" else word, choices):
            if number is None:
                return name
            built_loss(name := f"{name}:{number:g}")  # it checks its own number
            return name
    advice = f"use l1, l2, any lP with P from 1 to 10, {', '.join(choices)}"
    raise ValueError(_refusal(typed, "loss", choices, advice))


def built_loss(name: str) -> Any:
    """A loss from its stored name. The number is its first field, unless it has `with_number`."""
    word, _, number = re.sub(r"^l(?=\d)", "lp:", name).partition(":")
    kind = built_in("losses", word)
    return getattr(kind, "with_number", kind)(float(number)) if number else kind()


def _named_in(typed: str, choices: list[str]) -> str | None:
    """People also write "power law", "monotone spline" and "Student's t"."""
    bare = re.sub(r"^monotone[ _-]?|[ _-]?law$|(?<=student)('?s)?[ _-]?t$", "", typed.lower())
    return bare.strip() if bare.strip() in choices else None


def _refusal(typed: object, kind: str, choices: list[str], advice: str) -> str:
    hint = suggest(str(typed), choices).replace(" Did", " (did").replace("?", "?)")
    return f"'{typed}' is not a {kind}{hint}: {advice}"
