"""What people read in place of our internal names, for the shell, the page and the figures."""

from pickworth.core.labels import audit, charts, dynasty, fitting, games, players, ratings, trades

AREAS = (charts, fitting, trades, players, ratings, games, dynasty, audit)
LABELS = {name: words for area in AREAS for name, words in area.LABELS.items()}
# Terms that a newcomer may not know, each with its meaning in a sentence.
TERMS = {term: meaning for area in AREAS for term, meaning in area.TERMS.items()}


def label(name: object) -> str:
    """The words for a column, a chart or a value. One without a label loses its underscores."""
    return LABELS.get(str(name), str(name).replace("_", " "))
