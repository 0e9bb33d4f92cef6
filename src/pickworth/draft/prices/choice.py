"""Which team moves up to a pick, and which package it pays: two conditional logits.

Each option gets a score, the sum of its terms times their coefficients, and a chance in proportion
to exp(score). The market study fits the coefficients.
"""

import json
from collections.abc import Mapping, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pickworth.core.errors import reading_back
from pickworth.core.fits import fitted_file
from pickworth.draft.prices.candidates import (
    MOST_PAID,
    Bundles,
    Candidates,
    Floats,
    Indices,
    Mask,
)
from pickworth.draft.trades.rounds import REGULAR_PICKS
from pickworth.files import write_json

Terms = dict[str, Floats | Mask]
FITTED_FILE = "packages.json"
NEAR, FAR = 0.05, 0.2  # misses of balance, in ln(paid / received), at pick 64
MOVE_MISS = 0.3  # a miss as a share of the gap between the target and the payer's next pick
# One more option stands for every package that is not listed, so that the best of a poor lot
# does not come out as certain.
OTHER_PACKAGE = "other_package"
FURTHEST_MOVE = 96  # in picks; a team further back is no less likely for it


def payment_terms(payments: Bundles, target: int) -> Terms:
    worths = payments.worths
    next_pick = next((at for at, each in enumerate(worths) if not each.future), None)
    future_worth = payments.total([each.market * each.future for each in worths])
    return {
        "picks_paid": payments.size - 2,
        "one_pick_paid": payments.size == 1,
        "next_pick_kept": 1 - payments.total([at == next_pick for at in range(len(worths))]),
        "future_picks_paid": payments.futures,
        "future_paid_by_pick": payments.futures * log(target / 64),
        "only_future_paid": payments.futures == payments.size,
        "future_share_paid": future_worth / np.maximum(payments.market, 1e-9),
    }


def return_terms(returns: Bundles, prize: float) -> Terms:
    least = returns.each([each.market for each in returns.worths], padding=prize).min(axis=1)
    return {
        "picks_returned": returns.size,
        "future_picks_returned": returns.futures,
        "least_pick_returned": np.log(np.clip(least / prize, 1e-3, 1)),
    }


def tolerance(target: int | Floats) -> Floats:
    """Prices scatter more for late picks."""
    return (np.maximum(target, 16) / 64) ** 0.35


def balance_terms(log_ratio: Floats, future: Mask, target: int | Floats) -> Terms:
    """How far a price lies from balance on the market chart, with heavy tails."""
    squared = (log_ratio / tolerance(target)) ** 2
    near = np.log1p(squared / NEAR**2)
    return {
        "near_miss": near,
        "near_miss_with_future": near * future,
        "far_miss": np.log1p(squared / FAR**2),
        "squared_miss": log_ratio**2,
        # In tenths. A first-round pick is not sold cheap for future picks.
        "first_sold_cheap": 10 * np.maximum(-log_ratio, 0) * future * (target <= REGULAR_PICKS),
    }


def pair_terms(candidates: Candidates) -> Terms:
    payments, returns, prize = candidates.payments, candidates.returns, candidates.prize
    market = candidates.log_ratios(payments.market, returns.market, prize.market)
    johnson = candidates.log_ratios(payments.johnson, returns.johnson, prize.johnson)
    johnson_miss = np.log1p((johnson / (NEAR * tolerance(candidates.target))) ** 2)
    next_pick = max((each.market for each in payments.worths if not each.future), default=0)
    move = max(prize.market - next_pick, 0.02 * prize.market)
    gap = payments.market[candidates.paid] - (returns.market + prize.market)[candidates.back]
    rounds_swapped = _rounds(payments)[candidates.paid] & _rounds(returns)[candidates.back]
    return balance_terms(market, candidates.has_future, candidates.target) | {
        "johnson_miss": johnson_miss * ~candidates.has_future,
        "miss_by_move": np.log1p((gap / (MOVE_MISS * move)) ** 2),
        "round_swapped": rounds_swapped > 0,
        "even_swap": payments.size[candidates.paid] == (returns.size + 1)[candidates.back],
    }


def _rounds(bundles: Bundles) -> Indices:
    """The rounds of this draft that each bundle has a pick in, a bit for each."""
    bits = bundles.each([0 if each.future else 2**each.round for each in bundles.worths])
    return np.bitwise_or.reduce(bits.astype(np.intp), axis=1)


def package_terms(candidates: Candidates) -> Terms:
    """Every term of every candidate."""
    paid = payment_terms(candidates.payments, candidates.target)
    back = return_terms(candidates.returns, candidates.prize.market)
    return (
        {name: term[candidates.paid] for name, term in paid.items()}
        | {name: term[candidates.back] for name, term in back.items()}
        | pair_terms(candidates)
    )


class Bidder(NamedTuple):
    """A team that might move up to a pick."""

    numbers: Sequence[int]  # of its later picks in that draft
    worths: Sequence[float]  # on the market chart, of every pick that it could offer


def partner_terms(bidders: Sequence[Bidder], target: int, prize: float) -> Terms:
    moves = np.array([min(each.numbers, default=np.inf) - target for each in bidders])
    moves = np.minimum(moves, FURTHEST_MOVE)
    means = [sum(sorted(each.worths)[-MOST_PAID:]) for each in bidders]
    return {
        "log_move": np.log(moves),
        "move": moves / 32,
        "move_by_pick": np.log(moves) * log(target / 64),
        "later_picks": np.log1p([len(each.numbers) for each in bidders]),
        "shortfall": -np.log(np.clip(np.divide(means, prize), 0.1, 1)),
    }


class ChoiceModel(NamedTuple):
    package: Mapping[str, float]  # coefficients, by term
    partner: Mapping[str, float]
    seasons: tuple[int, int]  # the first and last that it was fitted on
    trades: int

    def package_chances(self, candidates: Candidates) -> Floats:
        """They add up to less than 1: the rest is the chance of some other package."""
        paid = _score(payment_terms(candidates.payments, candidates.target), self.package)
        back = _score(return_terms(candidates.returns, candidates.prize.market), self.package)
        pair = _score(pair_terms(candidates), self.package)
        odds = np.exp(paid[candidates.paid] + back[candidates.back] + pair)
        return odds / (odds.sum() + np.exp(self.package[OTHER_PACKAGE]))

    def partner_chances(self, bidders: Sequence[Bidder], target: int, prize: float) -> Floats:
        odds = np.exp(_score(partner_terms(bidders, target, prize), self.partner))
        return odds / odds.sum()

    def save(self, path: Path) -> None:
        fields = self._asdict()
        for part in ("package", "partner"):  # without the last digits, in which machines differ
            fields[part] = {term: round(value, 4) for term, value in fields[part].items()}
        write_json(fields, path)


def _score(terms: Terms, coefficients: Mapping[str, float]) -> Floats:
    return np.asarray(sum(coefficients[name] * term for name, term in terms.items()))


def load_choice_model() -> ChoiceModel:
    """Read the working folder's fit, or else the packaged one."""
    path = fitted_file(FITTED_FILE)
    with reading_back(path, "`pickworth run market`"):
        fields = json.loads(path.read_bytes())
        return ChoiceModel(**fields | {"seasons": tuple(fields["seasons"])})
