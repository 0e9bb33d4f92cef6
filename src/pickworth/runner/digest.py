"""A digest of a study's code and all that it imports, so that an edit reruns what it affects."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pickworth.files import PACKAGE

PAGE_PARTS = (".html", ".css", ".js")


@cache
def imported_by(path: Path) -> frozenset[Path]:
    """The library's files that this one imports, inside functions too."""
    found = set()
    for top, *parts in _imported_names(path):
        # Importing a module runs each package above it. The top one only gathers public names.
        for depth in range(1, len(parts) + 1) if top == "pickworth" else ():
            stem = PACKAGE.joinpath(*parts[:depth])
            found |= {stem.with_suffix(".py"), stem / "__init__.py"}
    return frozenset(filter(Path.is_file, found))


def _imported_names(path: Path) -> Iterator[list[str]]:
    package = ["pickworth", *path.relative_to(PACKAGE).parent.parts]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*start, *module, alias.name] for alias in node.names)


def code_digest(module: str) -> str:
    """Digest a package ("draft.paper") or one module ("dynasty.testbed"), with what they import."""
    stem = PACKAGE.joinpath(*module.split("."))
    waiting = list(stem.rglob("*.py")) if stem.is_dir() else [stem.with_suffix(".py")]
    files = {file for file in stem.rglob("*") if file.suffix in PAGE_PARTS}
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += imported_by(file)
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()
