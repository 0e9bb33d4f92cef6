"""The site's page of draft capital."""

from pickworth.core.studies import Study
from pickworth.draft import PAPER

STUDIES = [
    Study("capital", "It adds up what each team's picks in the next draft are worth.", PAPER)
]
