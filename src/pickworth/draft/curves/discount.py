"""A curve with one more parameter, which marks down some of the picks in a trade."""

from dataclasses import dataclass

import numpy as np

from pickworth.core.errors import UserError
from pickworth.core.evaluation import Floats
from pickworth.draft.curves.curve import Curve
from pickworth.draft.curves.published import MASSEY_THALER_KEEP_RATE
from pickworth.draft.curves.residual import Terms
from pickworth.draft.trades.model import LAST_PICK, Pick, Trade
from pickworth.draft.trades.rounds import ROUNDS, round_picks


@dataclass(frozen=True)
class Discounted:
    """Repeats a curve's slots `times` more times, each copy worth `rate` times the one before.

    For future picks a copy is a later draft, and the rate is the keep rate. The last entry of
    theta is ln(rate / start), so that a ridge shrinks toward `start`.
    """

    curve: Curve
    times: int
    name: str = "keep_rate"
    start: float = MASSEY_THALER_KEEP_RATE

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.curve.names, self.name)

    def starts(self) -> Floats:
        return np.pad(self.curve.starts(), ((0, 0), (0, 1)))

    def parameters(self, theta: Floats) -> Floats:
        return np.concatenate([self.curve.parameters(theta[..., :-1]), self._rate(theta)], axis=-1)

    def _rate(self, theta: Floats) -> Floats:
        return self.start * np.exp(theta[..., -1:])

    def values(self, theta: Floats) -> Floats:
        plain = self.curve.values(theta[:, :-1])
        powers = np.arange(self.times + 1)[:, None]
        values = np.empty((len(plain) + 1, len(theta), self.times + 1, plain.shape[2]))
        np.multiply(plain[:, :, None], self._rate(theta)[..., None] ** powers, out=values[:-1])
        np.multiply(values[0], powers, out=values[-1])
        return values.reshape(len(values), len(theta), -1)

    def log_implied(self, theta: Floats, worth: Floats) -> tuple[Floats, Floats, list[Floats]]:
        log_implied, by_worth, by_theta = self.curve.log_implied(theta[:, :-1], worth)
        return log_implied, by_worth, [*by_theta, np.zeros_like(worth)]


def future_slot(number: int, pick: Pick, trade: Trade) -> int:
    """Where a pick of a later draft lies among a discounted curve's slots."""
    return (pick.season - trade.season) * LAST_PICK + number - 1


def over_its_round(pick: Pick, trade: Trade) -> Terms:
    """Spread a future pick evenly over its round, as that lay in the year of the trade."""
    numbers = round_picks(trade.season, pick.round or ROUNDS)
    return [(future_slot(number, pick, trade), 1 / len(numbers)) for number in numbers]


def with_hindsight(pick: Pick, trade: Trade) -> Terms:
    """Put a future pick at the slot that it later became, as published fits do."""
    if pick.slot is None:
        raise UserError(
            f"{trade.source}, row {trade.row}: The slot that a future pick became is not on record."
        )
    return [(future_slot(min(pick.slot, LAST_PICK), pick, trade), 1.0)]
