"""Saving fitted charts, and finding a chart by name: the user's own fit before the packaged one."""

import csv
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from pickworth.core.errors import UserError, reading_back, suggest
from pickworth.core.fits import CONFIG, PACKAGED, fitted_file, origin_of, saved_charts
from pickworth.core.user_files import user_files
from pickworth.draft.curves import published
from pickworth.draft.curves.chart import Chart
from pickworth.draft.trades.model import LAST_PICK

USERS_CHARTS = Path("data/charts")
NFLVERSE_FILE = Path("data/raw") / published.NFLVERSE_SOURCE


def load_chart(path: Path) -> Chart:
    """Read a fit that the workflow saved. The chart takes the file's name."""
    with reading_back(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        values, low, high = (
            [float(row[column]) for row in rows] if rows[LAST_PICK - 1][column] else None
            for column in ("value", "low", "high")
        )
        first, last = rows[0]["first_season"], rows[0]["last_season"]
        seasons = (int(first), int(last)) if first else None
    origin = origin_of(path)
    return Chart.of(path.stem, values or (), low, high, seasons, origin)


def all_charts() -> dict[str, Chart]:
    """Every chart to hand: fitted, published, downloaded, and the user's own."""
    charts = [load_chart(fitted_file(file.name)) for file in sorted(PACKAGED.glob("*.csv"))]
    charts += [published.johnson(), *map(published.published_fit, published.PUBLISHED_FITS)]
    if NFLVERSE_FILE.is_file():
        charts += published.nflverse_charts(NFLVERSE_FILE)
    known = {chart.name: chart for chart in charts}
    own = user_charts([*user_chart_files(), *saved_charts()], known)
    return known | {chart.name: chart for chart in own}


def user_chart_files() -> list[Path]:
    """The tables in data/charts/, and those that config.yaml lists under trades.charts."""
    named: tuple[Path, ...] = ()
    # Loading the config would slow every command, so look first for a list of charts in it.
    if CONFIG.is_file() and re.search(rb"charts\W?:(?! *\[\])", CONFIG.read_bytes()):
        from pickworth.core.config.load import load_config

        named = load_config().trades.charts
    return user_files(USERS_CHARTS, named)


def user_charts(
    files: Iterable[Path], taken: Iterable[str] = (), columns: Mapping[str, str] | None = None
) -> list[Chart]:
    """Read a user's charts. One that shares a name with another gets "my_" in front."""
    charts, names = [], {*taken, *published.NFLVERSE_COLUMNS}
    for file in files:
        from pickworth.draft.curves.chart_files import read_charts

        for chart in read_charts(file, columns=columns):
            while chart.name in names:
                chart = chart._replace(name=f"my_{chart.name}")
            names.add(chart.name)
            charts.append(chart)
    return charts


def find_chart(name: str | Path | Chart, columns: Mapping[str, str] | None = None) -> Chart:
    """Find a chart by its name, or read it from the file at that path. A chart is itself."""
    if isinstance(chart := getattr(name, "chart", name), Chart):  # a fit stands for its chart
        return chart
    name = str(name)
    if "." in name and os.path.isfile(name):  # noqa: PTH113 (Path raises on a very long name)
        first, *others = user_charts([Path(name)], columns=columns)
        if others:
            raise UserError(
                f"{name} holds {len(others) + 1} charts. Put it in {USERS_CHARTS}/ and ask for one "
                f"by name, such as {first.name}."
            )
        return first
    if columns:
        raise UserError(f"--column is for a chart in a file, and there is no file '{name}'.")
    charts = all_charts()
    wanted = name.strip().lower()
    if wanted in charts:
        return charts[wanted]
    if wanted in published.NFLVERSE_COLUMNS:
        raise UserError(f"The {wanted} chart is not downloaded yet. Run `pickworth data fetch`.")
    hint = suggest(name, [*charts, *published.NFLVERSE_COLUMNS])
    raise UserError(f"No chart is called '{name}'.{hint or ' Try: ' + ', '.join(charts) + '.'}")
