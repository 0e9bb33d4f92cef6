import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from pickworth.cli import main
from pickworth.core import sources
from pickworth.core.errors import UserError

# Tests run side by side, where threads that wait for one another only waste the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Tests change folder, so a relative mirror would be lost.
if os.environ.get("PICKWORTH_MIRROR"):
    os.environ["PICKWORTH_MIRROR"] = str(Path(os.environ["PICKWORTH_MIRROR"]).resolve())


class Finished(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def source():
    """The path of a downloaded file. Skips where it cannot be had, but fails in CI."""

    def get(name):
        try:
            return sources.fetch(name, ROOT / sources.RAW)
        except UserError as error:
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            return give_up(str(error).splitlines()[0])

    return get


@pytest.fixture(scope="session")
def recorded(source):
    """As `source`, for values that hold only on the recorded copy of a rolling file."""

    def get(name):
        path = source(name)
        if not sources.is_recorded(name, path):
            pytest.skip(f"{name} is not the recorded copy")
        return path

    return get


@pytest.fixture(scope="session")
def samples():
    """Other people's files in the layouts that users bring, kept beside the mirror."""
    folder = Path(os.environ.get("PICKWORTH_MIRROR") or ROOT / "none").parent / "samples"
    if not folder.is_dir():
        pytest.skip("there is no samples folder beside the mirror")
    return folder


@pytest.fixture
def run_cli(tmp_path, monkeypatch, capfd):
    """Run `pickworth ARGS` in this process, in the test's empty tmp_path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Finished(stop.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture
def run_workflow(tmp_path):
    """Run `pickworth run ARGS` in the test's tmp_path."""

    def run(*arguments, cwd=tmp_path, **options):
        command = [sys.executable, "-m", "pickworth", "run", *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)

    return run


@pytest.fixture
def saved(tmp_path):
    """Save text, or a list of rows as a workbook, and return the path."""

    def save(content, name="trades.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, list):
            import openpyxl

            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            path = path.with_suffix(".xlsx")
            book.save(path)
        else:
            path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save
