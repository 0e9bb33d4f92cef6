"""Dynasty fantasy trades, valued by playoff odds and replayed against real seasons."""

from pickworth.core.studies import DYNASTY_ESSAY, Study

STUDIES = [
    Study(
        "dynasty",
        "It values trades in dynasty fantasy football, where teams keep their players from year "
        "to year, by playoff odds.",
        DYNASTY_ESSAY,
        companion=True,
    )
]
