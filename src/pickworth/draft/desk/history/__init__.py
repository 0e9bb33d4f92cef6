"""Real trades, each judged at the prices of its day and followed to the players drafted."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [Study("history", "It grades each real trade on its day and in hindsight.", PAPER)]
