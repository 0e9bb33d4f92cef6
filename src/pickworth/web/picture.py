"""Lay out the verdict as a picture. templates/picture.svg draws it."""

from textwrap import wrap
from typing import Any

from flask import render_template
from markupsafe import Markup

from pickworth.draft.desk import wording
from pickworth.draft.desk.results import Line, Verdict

WIDTH, MARGIN = 560, 28
BAR_START, BAR_LENGTH = 140, 310
TITLES = {"market": "Market price", "yield": "Yield", "surplus": "Surplus"}


def picture(verdict: Verdict) -> Markup:
    return Markup(
        render_template(
            "picture.svg",
            verdict=verdict,
            width=WIDTH,
            margin=MARGIN,
            bar_start=BAR_START,
            terms=wrap(wording.terms(verdict), 52),
            headline=wrap(wording.headline(verdict), 30),
            caption=wrap(wording.sentences(verdict)[0], 56) if verdict.player else [],
            gauge=None if verdict.player else _gauge(verdict),
            bars=[_bars(name, line) for name, line in verdict.outlook.items()],
            seasons=verdict.outlook["market"].chart.seasons,
        )
    )


def _gauge(verdict: Verdict) -> dict[str, float]:
    """Where the gap falls, and the stretch around an even trade that is called fair."""
    gap, low, high = (amount.points for amount in verdict.gap)
    start, end = gap - high, gap - low
    reach = max(1.15 * abs(gap), -2.5 * start, 2.5 * end) or 1
    places = {"gap": gap, "start": start, "end": end, "even": 0}
    return {
        name: round(WIDTH / 2 + (WIDTH / 2 - MARGIN) * points / reach, 1)
        for name, points in places.items()
    }


def _bars(name: str, line: Line) -> dict[str, Any]:
    longest = max(line.give, line.get) or 1
    return {
        "title": TITLES[name],
        "sides": [
            (round(BAR_LENGTH * max(side / longest, 0), 1), wording.points(side, line.chart))
            for side in (line.give, line.get)
        ],
    }
