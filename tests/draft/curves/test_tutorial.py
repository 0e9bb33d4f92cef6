import nbformat
from nbclient import NotebookClient

from pickworth.files import PIPELINE


def test_the_tutorial_runs_in_an_empty_folder_and_shows_its_figures(tmp_path):
    notebook = nbformat.read(PIPELINE / "notebooks/tutorial.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path))
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    assert sum("image/png" in each for each in shown) == 2
    assert max(len(each.get("text/plain", "")) for each in shown) < 2000
    assert "soft_absolute" in shown[-1]["text/html"]
    assert (tmp_path / "curves.pdf").read_bytes().startswith(b"%PDF")
