"""The static site: the one in PICKWORTH_SITE, as CI sets it, or else that of the example."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from pickworth.core.reporting import markup

# What is left where a label is missing: two words joined by an underscore.
RAW_NAME = re.compile(r"(?<![\w/.])[a-z][a-z0-9]+(?:_[a-z0-9]+)+(?![\w/]|\.\w)|weibull-l\d")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if built := os.environ.get("PICKWORTH_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    line = ["run", "example", "--config", "bootstrap={replicates: 100, jobs: 1}"]
    subprocess.run([sys.executable, "-m", "pickworth", *line], cwd=folder, check=True)
    return folder / "results"


@pytest.fixture(scope="module")
def pages(site):
    found = [site / "index.html", *sorted(site.glob("[a-z]*/*.html"))]
    assert len(found) > 1
    return found


@cache
def parsed(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def test_every_link_and_anchor_resolves(pages):
    for page in pages:
        ids = [tag["id"] for tag in parsed(page).select("[id]")]
        assert len(ids) == len(set(ids)), page
        addresses = [tag.get("href") or tag["src"] for tag in parsed(page).select("a, img")]
        for address in map(urlsplit, addresses):
            target = page.parent / unquote(address.path) if address.path else page
            if not address.scheme:
                assert target.is_file(), (page, address)
                assert not address.fragment or parsed(target).find(id=address.fragment), address


def test_each_page_leads_home_and_to_every_other(pages):
    for page in pages:
        links = {(page.parent / a["href"]).resolve() for a in parsed(page).select("header a")}
        assert links == set(pages), page


def test_a_report_names_its_work_and_links_each_figure_and_table(site):
    for report in site.glob("*/report.html"):
        page = parsed(report)
        assert page.select_one(".about").text.startswith("This report follows")
        contents = [link["href"] for link in page.select(".contents a")]
        assert contents == [f"#{heading['id']}" for heading in page.select("h2")]
        assert len(page.select("img")) == len(page.select("figcaption a[href$='.pdf']")) > 0
        for kind in ("csv", "tex"):
            assert len(page.select("table")) == len(page.select(f"figcaption a[href$='.{kind}']"))
        # Sent alone, it still reads.
        assert all(image["src"].startswith("data:") for image in page.select("img"))
        assert not page.select("script, link[rel=stylesheet]")


def test_no_raw_name_is_shown(pages):
    def prose(page):
        hidden = {"code", "pre", "style"}
        texts = parsed(page).main.find_all(string=True)
        return " ".join(text for text in texts if text.parent.name not in hidden)

    assert not {page: found for page in pages if (found := set(RAW_NAME.findall(prose(page))))}


def test_pages_are_accessible_and_fit_a_phone(pages, browser, serious_findings):
    window = browser.new_page(viewport={"width": 360, "height": 740})
    for page in pages:
        window.goto(page.as_uri())
        assert not serious_findings(window), page
        assert window.evaluate("document.documentElement.scrollWidth") == 360, page
        if window.locator("img").count():
            window.locator(".enlarge").first.check()
            assert window.locator("img").first.bounding_box()["width"] > 2 * 360


def test_tables_and_macros_compile(site, tmp_path, need):
    latex = need(shutil.which("pdflatex"), "LaTeX")
    awkward = pd.DataFrame({"[λ] {of} 50%": ["[a] & b_c \\ #1", "*β ≥ −1 " * 9], "Δ": [1.5, None]})
    (tmp_path / "awkward.tex").write_text(
        markup.latex_table(markup.as_shown(awkward, {}), [False, True])
    )
    macros = sorted(site.glob("*/numbers.tex"))
    tables = [tmp_path / "awkward.tex", *sorted(site.glob("*/tables/*.tex"))]
    names = [re.findall(r"newcommand\{(\\\w+)\}", file.read_text()) for file in macros]
    assert all(names)
    lines = [r"\documentclass{article}\usepackage{booktabs}"]
    lines += [file.read_text() for file in macros]
    lines += [r"\begin{document}", *(name for of_study in names for name in of_study)]
    lines += [file.read_text() + r"\clearpage" for file in tables]
    (tmp_path / "all.tex").write_text("\n".join([*lines, r"\end{document}"]))
    command = [latex, "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]


def test_a_users_words_stay_text():
    words = "[click](https://example.org) <b>*x*</b> &amp; `y`"
    shown = BeautifulSoup(markup.prose(f"The chart {markup.plain(words)}."), "html.parser")
    assert (shown.text.strip(), len(shown.select("*"))) == (f"The chart {words}.", 1)
    table = markup.html_table(markup.as_shown(pd.DataFrame({"<i>": [words]}), {}), [False])
    cells = BeautifulSoup(table, "html.parser").select("th, td")
    assert [cell.text.strip() for cell in cells] == ["<i>", words]
