"""The fitted win-probability model. It needs only NumPy, so that a typed state prices at once."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file
from pickworth.files import write_text
from pickworth.winprob import endgame
from pickworth.winprob.features import (
    STATE_COLUMNS,
    States,
    features,
    seconds_left,
    start_of_play,
    urgency,
)
from pickworth.winprob.network import Network, probability

FIT_NAME = "winprob.json"
# Rows at a time: a block's layers stay in the processor's cache.
BLOCK = 4096
# No snap is certain; this also keeps the log loss finite.
LEAST_CHANCE = 1e-5


@dataclass(frozen=True)
class Model:
    """The network, and how often a kick and a two-point try succeed."""

    network: Network
    kick_rate: float
    two_point_rate: float
    seasons: tuple[int, int]

    def predict(self, states: States) -> np.ndarray:
        """Return the chance that the team with the ball wins, a tie counting as half a win.

        `states` maps each of `features.STATE_COLUMNS` to an array, as a table of plays does.
        """
        columns = {name: np.asarray(states[name]) for name in STATE_COLUMNS}
        tries = columns["kind"] == "try"
        chance = self._before_snap(columns)
        if tries.any():
            chance[tries] = self._before_try({name: x[tries] for name, x in columns.items()})
        return chance.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)

    def _before_snap(self, states: dict[str, np.ndarray]) -> np.ndarray:
        log_odds = np.zeros(len(states["lead"]))
        for start in range(0, len(log_odds), BLOCK):
            block = {name: column[start : start + BLOCK] for name, column in states.items()}
            inputs, late = features(block)[0], urgency(seconds_left(block))
            log_odds[start : start + BLOCK] = self.network.log_odds(inputs, late)
        return _with_endgame(probability(log_odds), states)

    def _before_try(self, states: dict[str, np.ndarray]) -> np.ndarray:
        """A try is worth the better of kicking and going for two, each followed by a kickoff."""
        missed, one, two = (self._after_try(states, points) for points in (0, 1, 2))
        gain = np.maximum(self.kick_rate * (one - missed), self.two_point_rate * (two - missed))
        return missed + gain

    def _after_try(self, states: dict[str, np.ndarray], points: int) -> np.ndarray:
        lead = states["lead"] + points
        kickoff = states | {
            "kind": np.full(len(lead), "kickoff"),
            "lead": -lead,
            "favoured_by": -states["favoured_by"],
            "home": 1.0 - states["home"],
            "receives_second_half": 1.0 - states["receives_second_half"],
            "timeouts": states["opponent_timeouts"],
            "opponent_timeouts": states["timeouts"],
        }
        over = (states["quarter"] >= 4) & (states["clock"] == 0) & (lead != 0)
        return np.where(over, lead > 0, 1 - self._before_snap(kickoff))


def _with_endgame(chance: np.ndarray, states: dict[str, np.ndarray]) -> np.ndarray:
    seconds, lead, to_goal = seconds_left(states), states["lead"], start_of_play(states)
    last = endgame.last_snap(lead, to_goal, states["favoured_by"], states["quarter"] > 4)
    chance = chance + endgame.last_snap_weight(seconds) * (last - chance)
    stoppages = np.nan_to_num(states["opponent_timeouts"], nan=3)
    can_kneel = (lead > 0) & (states["kind"] == "scrimmage") & (to_goal <= endgame.ROOM_TO_KNEEL)
    can_kneel &= endgame.kneel_seconds(states["down"], stoppages) >= seconds
    return np.where(can_kneel, np.maximum(chance, endgame.SAFE_KNEEL), chance)


def save_model(model: Model, path: Path) -> None:
    weights = {name: w.astype(float).round(5).tolist() for name, w in vars(model.network).items()}
    write_text(json.dumps(vars(model) | {"network": weights}, separators=(",", ":")) + "\n", path)


def load_model(path: str | Path | None = None) -> Model:
    """Read a fit that the `winprob` target wrote; by default this folder's, else the package's."""
    path = Path(path or fitted_file(FIT_NAME))
    with reading_back(path):
        saved = json.loads(path.read_text(encoding="utf-8"))
        network = Network(**{name: np.array(w, np.float32) for name, w in saved["network"].items()})
        return Model(network, saved["kick_rate"], saved["two_point_rate"], tuple(saved["seasons"]))
