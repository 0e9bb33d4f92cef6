import shutil
import subprocess
import sys

import pytest

from pickworth.core.studies import PACKAGES
from pickworth.files import PACKAGE
from pickworth.runner import digest

LAYERS = [
    {"core", "files", "draft"},
    {"draft.trades", "draft.curves", "games", "audit"},
    {"draft.prices"},
    {".".join(name.split(".")[:2]) for name in PACKAGES} - {"draft.trades", "draft.curves"},
    {"cli", "web", "runner", "__main__", "__init__"},
]
LAYER = {name: height for height, names in enumerate(LAYERS) for name in names}


def part(path):
    names = path.relative_to(PACKAGE).with_suffix("").parts
    return inner if (inner := ".".join(names[:2])) in LAYER else names[0]


def test_imports_point_down_and_studies_never_import_each_other():
    edges = {
        (part(file), part(imported))
        for file in PACKAGE.rglob("*.py")
        for imported in digest.imported_by(file)
    }
    assert ("draft.paper", "draft.curves") in edges
    upward = {(a, b) for a, b in edges if LAYER[a] < LAYER[b]}
    sideways = {(a, b) for a, b in edges if a != b and {a, b} <= LAYERS[3]}
    assert not upward | sideways
    assert ("winprob", "draft.curves") not in edges


@pytest.mark.parametrize(
    "line",
    [
        "from ..curves import solver",
        "from ..curves.solver import fit",
        "import os, pickworth.draft.curves.solver as solver",
        "def late():\n    if True: from pickworth.draft.curves import (  # (why)\n solver)",
    ],
)
def test_every_form_of_import_is_found(tmp_path, monkeypatch, line):
    monkeypatch.setattr(digest, "PACKAGE", tmp_path)
    for name, text in {"draft/curves/solver.py": "", "draft/paper/steps.py": line}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert digest.imported_by(tmp_path / name) == {tmp_path / "draft/curves/solver.py"}


@pytest.mark.parametrize(
    ("edited", "changes"),
    [
        ("draft/paper/figures.py", True),
        ("draft/curves/solver.py", True),
        ("ratings/steps.py", False),
    ],
)
def test_a_studys_digest_follows_what_it_imports(tmp_path, monkeypatch, edited, changes):
    copy = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(digest, "PACKAGE", copy)
    before = digest.code_digest("draft.paper")
    (copy / edited).write_bytes((copy / edited).read_bytes() + b"\n# edited\n")
    assert (digest.code_digest("draft.paper") != before) == changes


def test_help_loads_no_heavy_library():
    line = [sys.executable, "-X", "importtime", "-m", "pickworth", "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    loaded = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "pydantic", "snakemake"}
