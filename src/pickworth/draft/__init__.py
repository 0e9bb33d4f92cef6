"""The main work: what draft picks are worth."""

from pickworth.core.studies import Work

PAPER = Work(
    'Tanmay Grandhisiri, "NFL Draft Modelling: Loss Functional Analysis" (2025)',
    "https://arxiv.org/abs/2504.07291",
)
