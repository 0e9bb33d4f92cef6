"""The fitted win-probability model. It needs only NumPy, so that a typed state prices at once."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file
from pickworth.files import write_text
from pickworth.winprob import endgame
from pickworth.winprob.drives import Drives
from pickworth.winprob.features import game_inputs
from pickworth.winprob.network import Network, probability
from pickworth.winprob.overtime import overtime_chance
from pickworth.winprob.situation import Snaps, States, as_snaps, handed_over, seconds_left, subset

# The fit to every season, and the study's fit, which has seen none of the seasons that it tests.
FIT_NAME, STUDY_FIT_NAME = "winprob.json", "winprob-study.json"
# Rows at a time: a block's layers stay in the processor's cache.
BLOCK = 4096
# No snap is certain; this also keeps the log loss finite.
LEAST_CHANCE = 1e-5


class Ending(NamedTuple):
    """What drives and the rules say of each snap, and how much that counts against the network."""

    chance: np.ndarray
    weight: np.ndarray
    kneel: np.ndarray

    @classmethod
    def of(cls, snaps: Snaps, drives: Drives) -> "Ending":
        overtime = snaps["quarter"] > 4
        closing = ~overtime & (seconds_left(snaps) < endgame.LAST_MINUTES)
        chance = np.full(len(overtime), 0.5, np.float32)
        for rows, price in ((closing, endgame.last_drive), (overtime, overtime_chance)):
            if rows.any():
                chance[rows] = price(subset(snaps, rows), drives)
        weight = np.where(overtime, 1, endgame.last_drive_weight(snaps))
        return cls(chance, weight, endgame.kneel_weight(snaps))

    def blend(self, log_odds: np.ndarray) -> np.ndarray:
        """Return the forecast, given the network's log odds."""
        chance = (1 - self.weight) * probability(log_odds) + self.weight * self.chance
        return chance + self.kneel * np.maximum(endgame.SAFE_KNEEL - chance, 0)


@dataclass(frozen=True)
class Model:
    """The main network, the model of drives, and where a kickoff led in each season of the fit."""

    network: Network
    drives: Drives
    kickoff_starts: dict[int, float]

    @property
    def seasons(self) -> tuple[int, int]:
        return min(self.kickoff_starts), max(self.kickoff_starts)

    def predict(self, states: States) -> np.ndarray:
        """Return the chance that the team with the ball wins, a tie counting as half a win.

        `states` maps each of `situation.STATE_COLUMNS` to an array, as a table of plays does. It
        may add `season` and `playoff`, which choose the rules, and `opening_drive` for overtime.
        """
        snaps = as_snaps(states, self.kickoff_starts)
        chance = self._before_snap(snaps)
        if snaps["try"].any():
            tries = subset(snaps, snaps["try"])
            results = (self._after_try(tries, points) for points in (0, 1, 2))
            chance[snaps["try"]] = self.drives.best_try(*results)
        return chance.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)

    def save(self, path: Path) -> None:
        def rounded(weights: np.ndarray) -> list[float]:
            return list(weights.astype(float).round(5).tolist())

        write_text(json.dumps(asdict(self), separators=(",", ":"), default=rounded) + "\n", path)

    def _before_snap(self, snaps: Snaps) -> np.ndarray:
        ending = Ending.of(snaps, self.drives)
        log_odds = np.zeros(len(ending.chance))
        for rows in blocks(len(log_odds)):
            inputs = game_inputs(subset(snaps, rows), ending.chance[rows])
            log_odds[rows] = self.network.log_odds(inputs.values, inputs.urgency)
        return ending.blend(log_odds)

    def _after_try(self, tries: Snaps, points: int) -> np.ndarray:
        lead = tries["lead"] + points
        kickoff = handed_over(tries | {"lead": lead}, tries["kickoff_start"])
        kickoff["kickoff"] = np.ones(len(lead), bool)
        overtime = tries["quarter"] > 4
        out_of_time = (seconds_left(tries) == 0) & ~(overtime & (tries["playoff"] == 1))
        # In overtime, a touchdown that does not open the scoring is the reply, and the last word.
        opened_scoring = (tries["lead"] == 6) & (tries["opening_drive"] != 0)
        over = (out_of_time | (overtime & ~opened_scoring)) & (lead != 0)
        return np.where(over, lead > 0, 1 - self._before_snap(kickoff))


def blocks(rows: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, rows, BLOCK)]


def load_model(path: str | Path | None = None) -> Model:
    """Read a fit that the `winprob` target wrote; by default this folder's, else the package's."""

    def network(weights: dict[str, list[float]]) -> Network:
        return Network(**{name: np.array(w, np.float32) for name, w in weights.items()})

    path = Path(path or fitted_file(FIT_NAME))
    with reading_back(path):
        saved = json.loads(path.read_text(encoding="utf-8"))
        networks = {
            name: network(saved["drives"][name])
            for name in ("any_score", "touchdown", "field_goal")
        }
        starts = {int(season): start for season, start in saved["kickoff_starts"].items()}
        return Model(network(saved["network"]), Drives(**saved["drives"] | networks), starts)
