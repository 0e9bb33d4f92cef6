"""In-game win probability: the model, its rivals, and the scoring of anyone's forecasts."""

from pickworth.core.studies import Study, Work

STUDIES = [
    Study(
        "winprob",
        "It gives a team's chance of winning before every play of a game.",
        Work(
            "chapter 3 of a thesis on a win-probability model",
            "https://rrappleye97.github.io/thesis-win-probability-model/",
        ),
        companion=True,
    )
]
