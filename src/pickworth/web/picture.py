"""Lay out the verdict as a picture. templates/picture.svg draws it."""

from math import log
from typing import Any

from flask import render_template
from markupsafe import Markup

from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Range
from pickworth.draft.desk.display import points
from pickworth.draft.desk.results import Verdict
from pickworth.draft.trades.model import LAST_PICK

WIDTH, MARGIN = 480, 24
INNER = WIDTH - 2 * MARGIN
PLOT_LEFT, PLOT_HEIGHT = 68, 130
TICKS = (1, 3, 10, 32, 100, 250)
LABEL_ROOM = 15  # pixels between the labels of two picks
COLOURS = {
    **{"ink": "#1c2430", "grey": "#525c6a", "rule": "#dde2e8", "page": "#ffffff"},
    **{"blue": "#00639b", "gain": "#00704f", "loss": "#a84300"},
}


def picture(verdict: Verdict, standalone: bool = False) -> Markup:
    """On the page it follows the theme. A file to share has its own colours, and the words too."""
    chart = verdict.outlook["market"].chart
    top = max([chart.value(1), *(mark.points for mark in verdict.marks)])
    words = [
        (verdict.terms, 15, "grey"),
        (verdict.headline, 22, "ink"),
        (" ".join(verdict.sentences), 14, "ink"),
    ]
    return Markup(
        render_template(
            "picture.svg",
            verdict=verdict,
            width=WIDTH,
            margin=MARGIN,
            left=PLOT_LEFT,
            plot_height=PLOT_HEIGHT,
            colour=COLOURS if standalone else {name: f"var(--{name})" for name in COLOURS},
            standalone=standalone,
            lines=[(line, size, ink) for text, size, ink in words for line in _wrap(text, size)],
            gauge=_gauge(verdict),
            spans=_spans(verdict, chart),
            curve=[
                (_across(pick), _up(chart.value(pick), top)) for pick in range(1, LAST_PICK + 1)
            ],
            ticks=[(pick, _across(pick)) for pick in TICKS],
            levels=[(points(value), _up(value, top)) for value in (0, 1500, 3000)],
            marks=_marks(verdict, top),
            seasons=chart.seasons,
        )
    )


def _text_width(text: str, size: float) -> float:
    """On the generous side, since the reader's font is not known."""

    def ems(letter: str) -> float:
        if letter in "MWmw@%" or ord(letter) > 0x24F:
            return 1.05
        return 0.36 if letter in " .,:;'iljI" else 0.8 if letter.isupper() else 0.64

    return size * sum(map(ems, text)) * (1.1 if size > 20 else 0.97)  # the headline is bold


def _wrap(text: str, size: float) -> list[str]:
    """By width, not by count: a name in capitals is half as wide again."""
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if _text_width(lines[-1].rstrip(), size) > INNER:
            kept, space, carried = lines[-1].rpartition(" ")
            lines[-1:] = [kept, carried] if space else [carried[:-1], carried[-1]]
    return [line for line in lines if line]


def _across(pick: float) -> float:
    """Picks stand on a log scale, which gives the first round room."""
    return round(PLOT_LEFT + (WIDTH - MARGIN - PLOT_LEFT) * log(pick) / log(LAST_PICK), 1)


def _up(value: float, top: float) -> float:
    return round(PLOT_HEIGHT * (1 - value / top), 1)


def _gauge(verdict: Verdict) -> dict[str, Any] | None:
    """What the team moving up pays, within the range of real prices."""
    if not (scale := verdict.scale):
        return None
    reach = max(1.2 * abs(scale.paid - scale.even), scale.high - scale.low) or 1
    places = {
        name: round(WIDTH / 2 + INNER / 2 * (value - scale.even) / reach, 1)
        for name, value in scale._asdict().items()
    }
    shown = {f"{name}_points": points(max(value, 0)) for name, value in scale._asdict().items()}
    return places | shown


def _spans(verdict: Verdict, chart: Chart) -> list[tuple[str, float, float, float]]:
    """With a player: what he must be worth, and what such players cost, as stretches of picks."""
    ranges: dict[str, Range | None] = {
        "What the player must be worth": verdict.player,
        "What such players have cost": verdict.player_price,
    }

    def place(amount: Any) -> float:
        return _across(chart.implied_pick(amount.points))

    return [
        (title, place(each.high), place(each.value), place(each.low))
        for title, each in ranges.items()
        if each
    ]


def _marks(verdict: Verdict, top: float) -> list[dict[str, Any]]:
    """A label stands above its pick, else below it, else higher up. In a crowd it is left out."""
    marks: list[dict[str, Any]] = []

    def is_clear(start: float, end: float, height: float) -> bool:
        inside = start > PLOT_LEFT and -15 < height < PLOT_HEIGHT - 2
        return inside and not any(
            start < other["end"] + 4
            and end > other["start"] - 4
            and abs(height - other["height"]) < LABEL_ROOM
            for other in marks
            if other["label"]
        )

    for mark in sorted(verdict.marks, key=lambda mark: mark.pick):
        x, y, width = _across(mark.pick), _up(mark.points, top), _text_width(mark.label, 13)
        right = min(x + 2, WIDTH - 4 - width)
        places = [(right, y - 10), (x - 6 - width, y + 16)]
        places += [(right, y - 10 - LABEL_ROOM * step) for step in range(1, 7)]
        clear = [place for place in places if is_clear(place[0], place[0] + width, place[1])]
        start, height = (clear or places)[0]
        place = {"x": x, "y": y, "start": start, "end": start + width, "height": height}
        marks.append({"side": mark.side, "label": mark.label if clear else "", **place})
    return marks
