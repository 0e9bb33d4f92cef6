"""Words for curves, losses and their fits."""

import re

_CURVES = {
    "weibull": "Weibull",
    "power": "power law",
}
_LOSSES = {"huber": "Huber", "student": "Student's t", "custom": "your own loss"}

LABELS = {
    "lambda": "λ",
    "beta": "β",
    "loss_value": "Mean loss",
}
TERMS = {
    "λ": "Lambda, the rate of the Weibull curve. The larger it is, the faster picks lose value.",
    "β": "Beta, the shape of the Weibull curve. Below 1, value falls fastest at the very top of "
    "the draft; above 1, the curve starts flat.",
    "residual": "How far a trade lies from a curve: the logarithm of the best pick traded over "
    "the pick that its price should have bought. Above 0, the team moving up overpaid.",
    "L1": "The loss that adds up the sizes of the residuals, so that odd trades count for little.",
    "L2": "The loss that adds up the squares of the residuals, so that odd trades count for much.",
    "resample": "The trades drawn again at random, with replacement. The spread of the fits to "
    "many resamples gives an interval, which is called a bootstrap interval.",
    "L-BFGS-B": "The paper's optimizer, which walks downhill on the loss by following its slope.",
    "Nelder-Mead": "An optimizer that needs no slope, and so copes with a rough loss.",
    "Huber": "A loss that squares small residuals and counts large ones only by their size.",
    "Student's t": "A heavy-tailed distribution. As a loss, it all but ignores the oddest trades.",
    "quantile loss": "A loss that aims at the price that a chosen share of trades stayed under, "
    "and not at the typical price.",
    "held-out miss": "The distance, in picks, between a trade's best pick and the pick that its "
    "price should have bought, on a curve fitted only to earlier seasons.",
}


def curve_label(name: str) -> str:
    return _CURVES.get(name, name)


def loss_label(name: str) -> str:
    """Such as L1.5, Huber or quantile 0.75. A user's function keeps its name."""
    word, _, number = name.partition(":")
    if re.fullmatch(r"l[\d.]+", word):
        return word.upper()
    return f"{_LOSSES.get(word, word)} {number}".strip()


def short_label(curve: str, loss: str) -> str:
    return f"{curve_label(curve)}, {loss_label(loss)}"


def fit_label(curve: str, loss: str) -> str:
    return f"{curve_label(curve)} curve under {loss_label(loss)}"
