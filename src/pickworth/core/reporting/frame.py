"""The templates that give the reports, the front page and the desk one look."""

from typing import Any

from jinja2 import Environment, PackageLoader

LOADER = PackageLoader("pickworth.core.reporting")
TEMPLATES = Environment(loader=LOADER, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def part(name: str, *arguments: Any, **options: Any) -> str:
    """One of the macros in parts.html."""
    return str(getattr(TEMPLATES.get_template("parts.html").module, name)(*arguments, **options))
