"""Team ratings, game forecasts and the likely draft slot of each team."""

from pickworth.core.studies import Study, Work

STUDIES = [
    Study(
        "ratings",
        "It rates NFL teams from their results, to forecast games and next year's draft order.",
        Work('the posts "N.F.L rankings" and "Probability of upsets"'),
        companion=True,
    )
]
