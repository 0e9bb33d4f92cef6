"""Words for value charts and verdicts."""

_PRICE_SCALE = "pick 1 is 3,000 points"

# Each chart's real name, then what it measures and its scale.
_CHARTS = {
    "market": ("Market price", f"What teams have paid for picks in real trades; {_PRICE_SCALE}."),
    "johnson": (
        "Jimmy Johnson",
        f"The Cowboys' price list of the early 1990s, which teams still use; {_PRICE_SCALE}.",
    ),
    "hill": ("Rich Hill", "A price list drawn from recent trades; pick 1 is 1,000 points."),
    "massey-thaler": (
        "Massey-Thaler",
        f"Cade Massey and Richard Thaler's curve of the prices in older trades; {_PRICE_SCALE}.",
    ),
    "l1": (
        "Weibull, absolute loss",
        f"Trade prices by Grandhisiri's method, corrected, with absolute errors; {_PRICE_SCALE}.",
    ),
    "l2": (
        "Weibull, squared loss",
        f"Trade prices by Grandhisiri's method, corrected, with squared errors; {_PRICE_SCALE}.",
    ),
    "paper-l1": (
        "Grandhisiri L1, as published",
        f"The paper's curve for absolute errors, far flatter than real prices; {_PRICE_SCALE}.",
    ),
    "paper-l2": (
        "Grandhisiri L2, as published",
        f"The paper's curve for squared errors, far flatter than real prices; {_PRICE_SCALE}.",
    ),
    "yield": (
        "Player yield",
        f"How much better than a replacement player a pick tends to turn out; {_PRICE_SCALE}.",
    ),
    "surplus": (
        "Surplus over pay",
        f"What a pick's player tends to be worth beyond his rookie pay; {_PRICE_SCALE}.",
    ),
    "yield-qb": ("Player yield, quarterbacks", "Player yield, for a pick spent on a quarterback."),
    "yield-other": ("Player yield, other positions", "Player yield, for any other position."),
    "surplus-qb": ("Surplus, quarterbacks", "Surplus over pay, for a pick spent on a quarterback."),
    "surplus-other": ("Surplus, other positions", "Surplus over pay, for any other position."),
    "stuart": (
        "Chase Stuart",
        "What a pick's player produces in five seasons, in Approximate Value; pick 1 is 34.6.",
    ),
    "fitzgerald-spielberger": (
        "Fitzgerald-Spielberger",
        f"What a pick's player earns after his rookie contract; {_PRICE_SCALE}.",
    ),
    "pff": (
        "Pro Football Focus",
        "What a pick's player adds in wins above a replacement player; pick 1 is 1.135.",
    ),
}

ABOUT = {name: about for name, (_, about) in _CHARTS.items()}
NAMES = {name: words for name, (words, _) in _CHARTS.items()}
NAMES |= {"weibull-l1": NAMES["l1"], "weibull-l2": NAMES["l2"]}  # as refitted before each season

# "l1" and "l2" also name losses, so those two charts are labelled by `chart_label` alone.
LABELS = {name: words for name, words in NAMES.items() if name not in ("l1", "l2")}
TERMS = {
    "value chart": "A table that gives each draft pick a worth in points, to price trades with.",
    "miss": (
        "The distance, in picks, from the pick that a trade's price should have bought on a chart "
        "to the pick that it really bought."
    ),
    "held-out trade": "A trade priced by a chart that was fitted on earlier seasons only.",
    "keep rate": "The share of its price that a pick keeps for each year until its draft.",
    "fair range": "The gains and losses that are as close to even as four real trades in five.",
}


def chart_label(name: str) -> str:
    """A chart's real name. A user's chart keeps the name that it was given."""
    return NAMES.get(name, name)


def about_chart(name: str) -> str:
    """One line on what a chart measures, and its scale."""
    return ABOUT.get(name, "Your own chart, in its own points.")
