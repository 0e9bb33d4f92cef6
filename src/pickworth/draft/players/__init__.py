"""What veterans cost in draft picks."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [Study("players", "It prices NFL veterans in draft picks, from real trades.", PAPER)]
