"""The real workflow in throwaway folders, on the bundled ledger."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from pickworth.files import PACKAGE

SMALL = "bootstrap: {replicates: 1100, jobs: %d}\n"
RUN = [sys.executable, "-m", "pickworth", "run"]


def offline(**more):
    return {**os.environ, "PICKWORTH_MIRROR": "", **more}


def repeatable(folder):
    files = [path for kind in ("csv", "svg", "pdf") for path in folder.glob(f"results/**/*.{kind}")]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def planned(done):
    assert done.returncode == 0, done.stderr
    return set(re.findall(r"^(?:local)?rule (\w+):", done.stdout + done.stderr, re.M))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a finished run")
    (folder / "config.yaml").write_text(SMALL % 1)
    subprocess.run([*RUN, "example", "--cores", "1"], cwd=folder, env=offline(), check=True)
    return folder


def test_the_report_is_one_page_that_ends_with_its_provenance(finished):
    page = (finished / "results/example/report.html").read_text(encoding="utf-8")
    assert "77 same-year trades of 2024-2026" in page
    assert re.search(r"Provenance.*Seed 2025.*ledger_2024_2025.csv.*replicates: 1100", page, re.S)
    assert not re.search(r"""src=["'](?!data:)|<script|<link(?! rel="icon")""", page)
    assert str(finished) not in page
    assert str(PACKAGE.parent) not in page


def test_only_what_changed_reruns(finished, run_workflow, tmp_path):
    def plan(*arguments, **options):
        return planned(run_workflow("example", "--dry-run", *arguments, cwd=finished, **options))

    assert plan() == set()
    after_fits = {"intervals", "curve_figures", "example_report", "example"}
    assert plan("--config", "seed=1") == {"bootstrap", *after_fits}
    figure = finished / "results/example/figures/bands.png"
    figure.rename(tmp_path / "away.png")
    assert plan() == after_fits - {"intervals"}
    (tmp_path / "away.png").rename(figure)
    pipeline = tmp_path / "pipeline"
    shutil.copytree(PACKAGE, pipeline / "pickworth", ignore=shutil.ignore_patterns("__pycache__"))
    (pipeline / "pickworth/pipeline").symlink_to(PACKAGE.parents[1])
    with (pipeline / "pickworth/draft/curves/solver.py").open("a") as file:
        file.write("# edited\n")
    assert {"code_stamp", "bootstrap", *after_fits} <= plan(env=offline(PYTHONPATH=str(pipeline)))


def test_results_that_came_with_a_clone_do_not_stand_in_for_a_run(finished, run_workflow, tmp_path):
    shutil.copytree(finished / "results/example", tmp_path / "results/example")
    (tmp_path / "results/example/report.html").unlink()
    assert {"preprocess", "bootstrap", "intervals", "curve_figures"} <= planned(
        run_workflow("example", "--dry-run")
    )


def test_a_second_run_is_refused_and_a_killed_one_resumes_to_the_same_bytes(
    finished, run_workflow, tmp_path
):
    (tmp_path / "config.yaml").write_text(SMALL % 3)
    for stage in ("preprocess", "bootstrap-2-of-3", "figures", "report"):
        first = subprocess.Popen(
            [*RUN, "example"], cwd=tmp_path, stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            while not (tmp_path / f"logs/example/{stage}.log").exists():
                assert first.poll() is None
                time.sleep(0.02)
            if stage == "preprocess":
                os.killpg(first.pid, signal.SIGSTOP)
                second = run_workflow("example")
                assert second.returncode == 2
                assert "Another run is at work" in second.stderr.splitlines()[-1]
        finally:
            os.killpg(first.pid, signal.SIGKILL)
            first.wait()
    assert run_workflow("example").returncode == 0
    assert len(repeatable(finished)) > 10
    assert repeatable(tmp_path) == repeatable(finished)


def test_with_no_data_the_run_stops_with_one_message(run_workflow):
    with socket.socket() as deaf:  # a proxy that refuses, in place of a missing network
        deaf.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        done = run_workflow(env=offline(https_proxy=proxy, no_proxy=""))
    assert done.returncode == 2
    assert done.stderr.count("Cannot get brill-wyner/data_draft_trades_m24_Chris.csv") == 1
    assert "make example" in done.stderr.splitlines()[-1]
    assert not re.search("Traceback|Exception", done.stderr)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["papr"], "Did you mean paper?"), (["--config", "sead=1"], "Did you mean seed?")],
)
def test_a_mistyped_target_or_setting_is_named(run_workflow, arguments, message):
    done = run_workflow(*arguments)
    assert done.returncode == 2
    assert done.stderr.strip().endswith(message)


def test_the_environment_may_be_in_a_folder_with_a_space(tmp_path):
    (tmp_path / "an env").symlink_to(sys.prefix)
    line = [tmp_path / "an env/bin/python", *RUN[1:], "results/example/selection.csv"]
    subprocess.run(line, cwd=tmp_path, check=True)
    assert "fitted,77" in (tmp_path / "results/example/selection.csv").read_text()


def test_a_run_ends_with_its_finding_and_its_report_in_few_lines(run_workflow, tmp_path):
    (tmp_path / "config.yaml").write_text("bootstrap: {replicates: 50, jobs: 1}")
    (tmp_path / "results").mkdir()
    (tmp_path / "results/index.html").write_text("my own page")
    done = run_workflow("example")
    assert len((done.stderr + done.stdout).splitlines()) <= 25
    assert "steps done" in done.stderr
    assert "pick 32" in " ".join(done.stdout.split())
    assert done.stdout.endswith("Report: results/example/report.html\n")
    assert (tmp_path / "results/index.html").read_text() == "my own page"
    assert "Building DAG of jobs" in run_workflow("example", "--verbose").stderr


def test_the_last_good_results_outlast_a_failure_and_do_not_hide_it(run_workflow, saved, tmp_path):
    saved("trades: {sources: [ledger]}", "config.yaml")
    ledger = "season,team_up,team_down,up_gets,down_gets\n2023,KC,NE,20,25 %d\n"
    saved(ledger % 90, "data/trades/mine.csv")
    assert run_workflow("trades").returncode == 0
    good = (table := tmp_path / "results/trades/trades.csv").read_text()
    saved(ledger % 400, "data/trades/mine.csv")
    for _ in range(2):
        done = run_workflow("trades")
        assert (done.returncode, table.read_text()) == (2, good)
        assert done.stderr.startswith("data/trades/mine.csv, row 2")


def test_a_users_file_at_one_of_our_paths_stops_the_run(run_workflow, saved):
    saved("trades: {sources: [ledger]}", "config.yaml")
    theirs = saved("my own trades", "results/trades/trades.csv")
    done = run_workflow("trades")
    assert (done.returncode, theirs.read_text()) == (2, "my own trades")
    assert "results/trades/trades.csv, which it did not write" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_rerun_is_not_taken_for_a_finished_one(finished, run_workflow, tmp_path, stop):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "logs")
    good = (part := tmp_path / "results/example/bootstrap/1-of-1.parquet").read_bytes()
    longer = ("example", "--config", "bootstrap={replicates: 200000}")
    with subprocess.Popen(
        [*RUN, *longer], cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        while not (tmp_path / "logs/example/bootstrap-1-of-1.log").exists():
            assert run.poll() is None
            time.sleep(0.02)
        os.killpg(run.pid, stop)
        assert "Traceback" not in run.stderr.read()
    assert part.read_bytes() == good
    assert "bootstrap" in planned(run_workflow(*longer, "--dry-run"))
