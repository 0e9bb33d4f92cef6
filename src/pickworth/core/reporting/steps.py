"""Render a study's notebook to one page that reads offline, with its tables for a manuscript."""

import platform
from collections import ChainMap
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup

from pickworth.core.reporting.frame import TEMPLATES
from pickworth.core.reporting.markup import latex_macros
from pickworth.core.reporting.notebook import run_notebook
from pickworth.core.sources import RAW, sha256
from pickworth.core.steps import Files, Outputs, save_outputs
from pickworth.core.studies import studies
from pickworth.files import PIPELINE

CREDITED = "pickworth numpy scipy pandas numba scikit-learn matplotlib snakemake papermill"


def render(
    notebook: Path,
    results: list[Path],
    data: list[Path],
    settings: dict[str, Any],
    folder: Path,
) -> Outputs:
    """Run the notebook on the report's folder, which holds `results`, and add the provenance."""
    config = yaml.safe_dump(settings, sort_keys=False, default_flow_style=None)
    # Saved first, so that the notebook can quote it.
    save_outputs({"config": config}, {"config": folder / "config.yaml"})
    shown = run_notebook(notebook, folder)
    numbers = dict(ChainMap(*shown.of_kind("numbers")))
    title, lead = shown.of_kind("title")[0], shown.of_kind("lead")[0]
    page = TEMPLATES.get_template("report.html").render(
        root="../",
        title=title,
        study=studies()[folder.name],
        body=shown.html,
        headings=shown.of_kind("heading"),
        seed=settings["seed"],
        versions=[f"Python {platform.python_version()}"]
        + [f"{package} {version(package)}" for package in CREDITED.split()],
        hashes={_short_name(path): sha256(path) for path in data},
        config=config,
    )
    tables = {
        f"tables/{name}.{suffix}": text
        for name, files in shown.of_kind("table")
        for suffix, text in files.items()
    }
    return {
        "report": Files({"": page, **tables}),
        "merged_config": config,
        "macros": latex_macros(folder.name, numbers),
        "summary": {
            "title": title,
            "lead": lead,
            "finding": Markup(lead).striptags(),
            "numbers": numbers,
            "figure": shown.of_kind("figure")[0],
        },
    }


def _short_name(path: Path) -> str:
    """A name that does not give away the folders of whoever made the report."""
    for root in (RAW.resolve(), Path.cwd(), PIPELINE):
        if path.resolve().is_relative_to(root):
            return path.resolve().relative_to(root).as_posix()
    return path.name
