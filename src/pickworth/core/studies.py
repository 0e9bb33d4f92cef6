"""The list of studies, from which the targets, the config and the front page follow."""

from importlib import import_module
from typing import NamedTuple

# A package here may declare STUDIES in its __init__.py, and SECTIONS in its settings.py.
PACKAGES = (
    "draft.market",
    "draft.outcomes",
    "draft.desk.capital_study",
    "draft.desk.history",
    "draft.players",
    "draft.paper",
    "draft.curves",
    "draft.experiments",
    "draft.trades",
    "ratings",
    "boxscore",
    "winprob",
    "dynasty",
    "audit.study",
)
DEFAULT_TARGET = "paper"


class Work(NamedTuple):
    """A published work that a study follows."""

    citation: str
    url: str | None = None


class Study(NamedTuple):
    name: str  # of its target, its rule file and its folder in results/
    about: str  # one sentence, for a reader who has not seen the work
    follows: Work
    companion: bool = False  # it is not about the draft
    method: bool = False  # it is about how a curve is fitted, not about what picks are worth


# Both the dynasty study and the audit follow it.
DYNASTY_ESSAY = Work('the essay "Dynasty Trade Models and Discovering Error"')


def studies() -> dict[str, Study]:
    """Every study by name, in the order of the front page."""
    declared = (getattr(import_module(f"pickworth.{name}"), "STUDIES", ()) for name in PACKAGES)
    return {study.name: study for of_package in declared for study in of_package}
