"""The examples in the manual run, in an empty folder, and print what the manual shows."""

import json
import re
import shlex
from pathlib import Path

import pytest

from pickworth.core.studies import studies
from pickworth.draft.curves.published import PAPER_SOURCE

ROOT = Path(__file__).resolve().parents[1]
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(console|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(page, run_cli, source):
    source(PAPER_SOURCE)  # skips where there are no data
    names = {}
    for kind, block in blocks(page):
        if kind == "python":
            exec(block, names)
            continue
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            line, *shown = example.splitlines()
            program, *arguments = shlex.split(line, comments=True)
            assert program.endswith("pickworth")
            done = run_cli(*arguments)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
            printed = [each.split() for each in (done.stdout + done.stderr).splitlines()]
            assert not [each for each in shown if each.split() not in [*printed, [], ["..."]]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]


def test_the_readme_gives_the_findings_that_the_studies_found():
    """Its figures must be in the committed summaries, which CI compares with a fresh run."""
    readme = (ROOT / "README.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| \[?`(\w+)`[^|]*\| (.+) \|$", readme, re.M))
    assert rows.keys() == studies().keys()
    checked = 0
    for study, finding in rows.items():
        if figures := set(NUMBER.findall(finding)):
            summary = json.loads((ROOT / "results" / study / "summary.json").read_bytes())
            found = " ".join([summary["finding"], *summary["numbers"].values()])
            assert figures <= set(NUMBER.findall(found)), study
            checked += 1
    assert checked >= 9
