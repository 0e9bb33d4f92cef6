"""Render a notebook to one self-contained page, and the reports to a front page."""

import platform
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader

from pickworth.core.sources import RAW, sha256
from pickworth.files import PIPELINE, write_text

CREDITED = "pickworth numpy scipy pandas numba scikit-learn matplotlib snakemake papermill"
TEMPLATES = Environment(loader=PackageLoader("pickworth.core.reporting", "."), autoescape=True)


def render(
    notebook: Path,
    results: list[Path],
    data: list[Path],
    settings: dict[str, Any],
    report: Path,
    merged_config: Path,
) -> None:
    """Run the notebook on the report's folder, which holds `results`, and add the provenance."""
    config = yaml.safe_dump(settings, sort_keys=False, default_flow_style=None)
    write_text(config, merged_config)  # first, so that the notebook can quote it
    body = _run(notebook, report.parent)
    page = TEMPLATES.get_template("report.html").render(
        title=BeautifulSoup(body, "html.parser").select("h1")[0].get_text(),
        body=body,
        seed=settings["seed"],
        versions=[f"Python {platform.python_version()}"]
        + [f"{package} {version(package)}" for package in CREDITED.split()],
        hashes={_short_name(path): sha256(path) for path in data},
        config=config,
    )
    write_text(page, report)
    print(f"Wrote {report}", file=sys.stderr)


def front_page(reports: list[Path], index: Path) -> None:
    """Gather each report's title, answer and first figure."""
    studies = []
    for report in reports:
        page = BeautifulSoup(report.read_text(encoding="utf-8"), "html.parser")
        studies.append(
            {
                "link": report.relative_to(index.parent).as_posix(),
                "title": page.select("h1")[0].get_text(),
                "lead": page.select(".lead")[0],
                "figure": page.select("figure")[0],
            }
        )
    write_text(
        TEMPLATES.get_template("index.html").render(title="pickworth", studies=studies), index
    )
    print(f"Wrote {index}", file=sys.stderr)


def _run(notebook: Path, folder: Path) -> str:
    import papermill
    from nbconvert import HTMLExporter
    from traitlets.config import Config

    with TemporaryDirectory() as sockets:
        # Local sockets, not TCP ports: reports that render at once cannot collide.
        kernel = Config(KernelManager={"transport": "ipc", "ip": f"{sockets}/kernel"})
        # Only this interpreter's own kernel, even where the user has another named python3.
        kernel.KernelSpecManager.kernel_dirs = []
        executed = papermill.execute_notebook(
            notebook,
            None,
            parameters={"folder": folder.as_posix()},
            progress_bar=False,
            config=kernel,
            shutdown_kernel="immediate",  # a gentle stop sometimes logs a false error
            extra_arguments=["--HistoryManager.enabled=False"],
        )
    for position, cell in enumerate(executed.cells):
        cell["id"] = f"cell-{position}"  # random ids would change the page on every run
    exporter = HTMLExporter(template_name="basic", exclude_input=True, exclude_output_prompt=True)
    return str(exporter.from_notebook_node(executed)[0])


def _short_name(path: Path) -> str:
    """A name that does not give away the folders of whoever made the report."""
    for root in (RAW.resolve(), Path.cwd(), PIPELINE):
        if path.resolve().is_relative_to(root):
            return path.resolve().relative_to(root).as_posix()
    return path.name
