"""The `audit` target: error discovery turned on our own models."""

from pickworth.core.studies import DYNASTY_ESSAY, Study

STUDIES = [
    Study(
        "audit",
        "It searches our own models for the kinds of case that they get wrong.",
        DYNASTY_ESSAY,
        companion=True,
    )
]
