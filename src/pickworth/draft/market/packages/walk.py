"""Go through the seasons in order: forecast each one's packages, then learn from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from pickworth.draft.curves.chart import Chart
from pickworth.draft.market.packages.logit import Choice, as_matrix, fit_logit, thin
from pickworth.draft.market.packages.moves import RealMove
from pickworth.draft.prices.candidates import Candidates, Floats, one_sided
from pickworth.draft.prices.choice import OTHER_PACKAGE, ChoiceModel, package_terms, partner_terms
from pickworth.draft.trades.model import Pick

OURS = "ours"
SENSIBLE = "_sensible"  # after a chart's name: its rule, with one-sided packages put last
SAMPLED = 150  # candidates that stand for all of a trade's in the fit
HALF_LIFE = 5  # seasons in which a trade's weight halves, since habits change
PRIOR_SD = 2.0
RULE_WINDOW = 0.1  # in ln(paid / received)
LEAST_CHANCE = 0.001  # smaller chances are not checked for calibration

# Before any trade is seen: teams like few picks, no future ones, and a price near balance.
PRIOR = ChoiceModel(
    package={
        "picks_paid": -2.0,
        "one_pick_paid": -2.0,
        "next_pick_kept": -1.0,
        "future_picks_paid": -2.0,
        "future_paid_by_pick": 0.0,
        "only_future_paid": 0.0,
        "future_share_paid": 0.0,
        "picks_returned": -2.0,
        "future_picks_returned": -2.0,
        "least_pick_returned": 0.0,
        "near_miss": -1.0,
        "near_miss_with_future": 0.0,
        "far_miss": -1.0,
        "squared_miss": 0.0,
        "first_sold_cheap": 0.0,
        "johnson_miss": 0.0,
        "miss_by_move": 0.0,
        "round_swapped": 0.0,
        "even_swap": 0.0,
        OTHER_PACKAGE: -4.0,
    },
    partner=dict.fromkeys(("log_move", "move", "move_by_pick", "later_picks", "shortfall"), 0.0),
    seasons=(0, 0),
    trades=0,
)


class TrainingCase(NamedTuple):
    """One real trade, as the two choices that the fits see."""

    move: RealMove
    sampled: Candidates[Pick]
    package: Choice  # the sampled candidates, then the option of some other package
    partner: Choice | None  # None where the team moving up is not known


@dataclass
class Record:
    """How the forecasts fared."""

    ranks: list[dict[str, Any]] = field(default_factory=list)
    chances: list[dict[str, Any]] = field(default_factory=list)
    partners: list[dict[str, Any]] = field(default_factory=list)

    def add_packages(self, key: dict[str, Any], chances: Floats, real: int | None) -> None:
        stated = {
            "chance": None if real is None else chances[real],
            "first_chance": chances.max(initial=0),
            "top_five_chance": np.sort(chances[chances >= LEAST_CHANCE])[-5:].sum(),
        }
        self.ranks.append(key | {"method": OURS, "rank": rank(-chances, real)} | stated)
        checked = np.flatnonzero(chances >= LEAST_CHANCE)
        self.chances += [key | {"chance": chances[at], "paid": at == real} for at in checked]

    def add_partner(self, key: dict[str, Any], choice: Choice, model: ChoiceModel) -> None:
        chances = softmax(choice.terms @ list(model.partner.values()))
        stated = {"first_chance": chances.max(), "top_five_chance": np.sort(chances)[-5:].sum()}
        # Rounded, so that teams with like picks tie on any processor.
        self.partners.append(key | {"rank": rank(-chances.round(9), choice.chosen)} | stated)


def walk(
    moves: Mapping[int, RealMove], rivals: Sequence[Chart], first_scored: int
) -> tuple[ChoiceModel, Record, list[TrainingCase]]:
    """Return the model of all the moves (given by trade number), and its held-out record."""
    model, record, cases = PRIOR, Record(), []
    for season in sorted({move.trade.season for move in moves.values()}):
        for number, move in moves.items():
            if move.trade.season != season:
                continue
            candidates = move.candidates()
            real, chances = move.real_package(candidates), model.package_chances(candidates)
            case = TrainingCase(move, *_sampled(candidates, chances, real), _partner_choice(move))
            cases.append(case)
            if season >= first_scored:
                key = {"season": season, "trade": number, "same_year": move.trade.same_year}
                record.add_packages(key, chances, real)
                record.ranks += [key | ranked for ranked in _by_rule(move, rivals)]
                if case.partner:
                    record.add_partner(key, case.partner, model)
        model = learn(cases, model)
    return model, record, cases


def _partner_choice(move: RealMove) -> Choice | None:
    bidders = move.bidders()
    if move.trade.team_up not in bidders:
        return None
    prize = move.prices.worth(move.target).market
    terms = partner_terms(list(bidders.values()), move.trade.best_pick or 0, prize)
    mover = list(bidders).index(move.trade.team_up)
    return Choice(as_matrix(terms, list(PRIOR.partner)), np.ones(len(bidders)), mover)


def _sampled(
    candidates: Candidates[Pick], chances: Floats, real: int | None
) -> tuple[Candidates[Pick], Choice]:
    kept, stands_for = thin(chances, SAMPLED, real)
    sampled = candidates.only(kept)
    terms = package_terms(sampled) | {OTHER_PACKAGE: np.zeros(len(kept))}
    other = [name == OTHER_PACKAGE for name in PRIOR.package]
    rows = np.vstack([as_matrix(terms, list(PRIOR.package)), other])
    chosen = len(kept) if real is None else int(kept.searchsorted(real))
    return sampled, Choice(rows, np.append(stands_for, 1), chosen)


def recency(cases: Sequence[TrainingCase]) -> Floats:
    seasons = np.array([case.move.trade.season for case in cases])
    return 0.5 ** ((seasons.max() - seasons) / HALF_LIFE)


def learn(cases: Sequence[TrainingCase], latest: ChoiceModel) -> ChoiceModel:
    """Fit both logits, starting from the latest fit."""
    fitted = {}
    for part in ("package", "partner"):
        usable = [case for case in cases if getattr(case, part)]
        prior, start = (np.array([*getattr(each, part).values()]) for each in (PRIOR, latest))
        if usable:
            choices = [getattr(case, part) for case in usable]
            start = fit_logit(choices, recency(usable), prior, PRIOR_SD, start)
        fitted[part] = dict(zip(getattr(PRIOR, part), start.tolist(), strict=True))
    seasons = cases[0].move.trade.season, cases[-1].move.trade.season
    return ChoiceModel(fitted["package"], fitted["partner"], seasons, len(cases))


def _by_rule(move: RealMove, charts: Sequence[Chart]) -> list[dict[str, Any]]:
    """Rank the real package as a user of a chart would.

    First come those within 10% of balance, then those with no future pick, with the fewest picks,
    and closest to balance.
    """
    candidates = move.candidates(any_price=True)
    real, sides = move.real_package(candidates), (candidates.payments, candidates.returns)
    picks = sides[0].size[candidates.paid] + sides[1].size[candidates.back]
    plainness = 1e3 * candidates.has_future + 1e2 * picks
    free = one_sided(candidates.prize, *sides)[candidates.back, candidates.paid]
    ranks = []
    for chart in charts:
        values = np.array(chart.values)
        paid, back = (
            side.total([move.prices.value(p, values) for p in side.picks]) for side in sides
        )
        miss = np.abs(candidates.log_ratios(paid, back, move.prices.value(move.target, values)))
        order = 1e4 * (miss > RULE_WINDOW) + plainness + miss
        ranks.append({"method": chart.name, "rank": rank(order, real)})
        ranks.append({"method": chart.name + SENSIBLE, "rank": rank(order + 1e5 * free, real)})
    return ranks


def rank(order: Floats, real: int | None) -> int | None:
    """The place of one option, the lowest `order` first. Ties keep the order of the list."""
    if real is None:
        return None
    return int(1 + (order < order[real]).sum() + (order[:real] == order[real]).sum())
