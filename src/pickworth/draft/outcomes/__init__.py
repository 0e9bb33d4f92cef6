"""What draft picks yield: careers, second contracts and surplus."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [
    Study("outcomes", "It measures what the players taken with each pick go on to be worth.", PAPER)
]
