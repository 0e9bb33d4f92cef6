"""Lay a folder's config.yaml over the defaults, check it, and write it out again."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from pydantic import BaseModel, Field, RootModel, create_model

from pickworth.core.config.base import SEED, Settings, checked
from pickworth.core.errors import UserError
from pickworth.core.studies import PACKAGES


def _sections() -> dict[str, Any]:
    """Each study's sections as fields. A section's docstring becomes its comment."""
    return {
        key: (section, Field(section(), description=section.__doc__))
        for package in PACKAGES
        if find_spec(f"pickworth.{package}.settings")
        for key, section in import_module(f"pickworth.{package}.settings").SECTIONS.items()
    }


if TYPE_CHECKING:

    class Config(Settings):
        seed: int = SEED

        def __getattr__(self, section: str) -> Any: ...

else:
    Config = create_model(
        "Config",
        __base__=Settings,
        seed=(int, Field(SEED, ge=0, description="Seeds every random draw")),
        **_sections(),
    )


def load_config(
    path: Path = Path("config.yaml"), overrides: Mapping[str, Any] | None = None
) -> Config:
    """The defaults, under the file at `path` if there is one, under `overrides`."""
    try:
        typed = yaml.safe_load(path.read_bytes()) if path.exists() else None
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(typed, dict | None):
        raise UserError(f"{path} must hold settings, such as 'seed: 1'.")
    # A section whose settings are all commented out reads as null, and means the defaults.
    sections = {key: value for key, value in (typed or {}).items() if value is not None}
    return checked(Config, _overlay(sections, overrides or {}), str(path))


def commented_yaml(settings: BaseModel, indent: str = "") -> str:
    """Every setting as YAML, each under its description."""
    values = settings.model_dump(mode="json")
    lines: list[str] = []
    for name, field in type(settings).model_fields.items():
        value = getattr(settings, name)
        gap = "\n" if lines and not indent else ""
        lines.append(f"{gap}{indent}# {field.description}\n{indent}{name}:")
        if isinstance(value, RootModel):  # entries that the user names
            entries = value.model_dump(mode="json", exclude_defaults=True)
            lines.append("\n" if entries else " {}\n")
            lines += [f"{indent}  {_flow(key)}: {_flow(each)}\n" for key, each in entries.items()]
        elif isinstance(value, BaseModel):
            lines.append("\n" + commented_yaml(value, indent + "  "))
        else:
            lines.append(f" {_flow(values[name])}\n")
    return "".join(lines)


def _flow(value: Any) -> str:
    listed = yaml.safe_dump([value], default_flow_style=True, width=10_000, sort_keys=False)
    return listed.strip()[1:-1]


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _overlay(merged[key], value) if both else value
    return merged
