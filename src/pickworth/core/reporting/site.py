"""Make one site of the pages that have been built: a front page, and links between them all."""

import re
import sys
from pathlib import Path

from pickworth.core.errors import UserError
from pickworth.core.reporting.frame import TEMPLATES, part
from pickworth.core.reporting.summaries import FRONT_PAGE, summaries
from pickworth.core.studies import studies
from pickworth.core.written import RESULTS, publish
from pickworth.files import write_text

SHORT_NAMES = {"boxscore": "Box score", "winprob": "Win probability"}
SITE_LINKS = re.compile(r'<nav id="site".*?</nav>', re.S)


def link_site() -> None:
    """Only pages that exist are linked, so this follows every run."""
    reports = summaries()
    if not reports:
        return
    built = [report.study.name for report in reports]
    front = TEMPLATES.get_template("index.html").render(
        root="",
        title="What NFL draft picks are worth",
        # The curves of the paper's method each price a pick differently, so they get only a link.
        draft=[each for each in reports if not (each.study.companion or each.study.method)],
        methods=[each for each in reports if each.study.method],
        companions=[each for each in reports if each.study.companion],
        unbuilt=[name for name in studies() if name not in built],
    )
    pages = [
        {"path": f"{name}/report.html", "name": SHORT_NAMES.get(name, name.capitalize())}
        for name in built
    ]
    for path in [FRONT_PAGE, *(RESULTS / page["path"] for page in pages)]:
        here = path.relative_to(RESULTS)
        links = part("site_links", pages, "../" * (len(here.parts) - 1), here.as_posix())
        before = front if path == FRONT_PAGE else path.read_text(encoding="utf-8")
        _replace(path, SITE_LINKS.sub(links, before, count=1))


def _replace(path: Path, page: str) -> None:
    staged = path.with_name(f".staged-{path.name}")
    write_text(page, staged)
    try:
        publish({path: staged})
    except UserError as error:  # the studies themselves are built, so the run has not failed
        staged.unlink()
        print(error, file=sys.stderr)
