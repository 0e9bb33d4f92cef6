"""A team's score from statistics that are not scoring, after Paik (2016)."""

from pickworth.core.studies import Study, Work

STUDIES = [
    Study(
        "boxscore",
        "It estimates a team's score from the statistics of a game that are not scoring.",
        Work('Seonghyun Paik, "Building an NFL performance metric" (2016)'),
        companion=True,
    )
]
