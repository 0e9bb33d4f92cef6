"""Run a report's notebook with papermill, and turn it into HTML."""

from pathlib import Path
from typing import Any, NamedTuple

import papermill
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbconvert import HTMLExporter
from nbformat.v4 import new_output
from papermill.engines import Engine, papermill_engines
from traitlets.config import Config


class Rendered(NamedTuple):
    html: str
    carried: list[dict[str, Any]]  # what the functions of `page` sent along, in order

    def of_kind(self, kind: str) -> list[Any]:
        return [each[kind] for each in self.carried if kind in each]


class InProcess(Engine):
    """A job is a process of its own already, and a kernel would load every library again."""

    @classmethod
    def execute_managed_notebook(cls, nb_man: Any, kernel_name: str, **options: Any) -> None:
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        for cell in nb_man.nb.cells:
            if cell.cell_type == "code":
                with capture_output() as shown:
                    shell.run_cell(cell.source).raise_error()
                cell.outputs = [
                    new_output("display_data", each.data, metadata=each.metadata)
                    for each in shown.outputs
                ]
                if shown.stdout:
                    cell.outputs.append(new_output("stream", name="stdout", text=shown.stdout))


papermill_engines.register("in-process", InProcess)


def run_notebook(notebook: Path, folder: Path) -> Rendered:
    executed = papermill.execute_notebook(
        notebook, None, {"folder": folder.as_posix()}, "in-process", progress_bar=False
    )
    for position, cell in enumerate(executed.cells):
        cell["id"] = f"cell-{position}"  # random ids would change the page on every run
    exporter = HTMLExporter(template_name="basic", exclude_input=True, exclude_output_prompt=True)
    outputs = [output for cell in executed.cells for output in cell.get("outputs", ())]
    carried = [output.get("metadata", {}).get("pickworth", {}) for output in outputs]
    return Rendered(str(exporter.from_notebook_node(executed)[0]), carried)
