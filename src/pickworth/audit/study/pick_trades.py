"""Random pick trades, valued by the yield chart and replayed against the careers that followed.

Each is seen from the side of the team that moves up. The replay is hindsight: it gives each slot
the player who was really taken there, and the chart was fitted on later classes as well as earlier.
"""

import numpy as np
import pandas as pd

from pickworth.draft.curves import published

_FIRST_GAP = 3.0  # a paid pick is usually within this multiple of the pick before it
_PRICE_NOISE = 0.1


def _draw(rng: np.random.Generator, price: np.ndarray, fair: bool) -> tuple[list[int], list[int]]:
    """Distinct positions in a class, as (received, paid), of which the first received is best."""
    size = len(price)
    while True:
        best = int(size * rng.random() ** 2)  # early picks are traded more often
        received, paid = [best], [best + 1 + int((best + 4) * _FIRST_GAP * rng.random() ** 3)]
        received += rng.integers(best, size, rng.integers(2)).tolist()
        paid += rng.integers(best, size, rng.integers(2 if fair else 3)).tolist()
        if paid[0] >= size:
            continue
        if fair:
            owed = price[received].sum() * rng.normal(1, _PRICE_NOISE) - price[paid].sum()
            if owed <= 0:
                continue
            paid.append(min(int(np.searchsorted(-price, -owed)), size - 1))
        if min(paid) > best and len({*received, *paid}) == len(received) + len(paid):
            return sorted(received), sorted(paid)


def replay(held_out: pd.DataFrame, count: int, eras: int, seed: int) -> pd.DataFrame:
    """Draw `count` trades evenly over the classes: half at about Johnson's price, half at any.

    `held_out` has a row a player: season, pick, player, career_value, and expected, which is the
    yield curve fitted without his class.
    """
    rng, johnson = np.random.default_rng(seed), np.array(published.johnson().values)
    seasons = np.unique(held_out["season"])
    runs = np.array_split(seasons, min(eras, len(seasons)))
    era = {season: f"{run[0]}-{run[-1]}" for run in runs for season in run}
    rows = []
    for season, numbers in zip(
        seasons, np.array_split(np.arange(count), len(seasons)), strict=True
    ):
        draft = held_out[held_out["season"] == season].sort_values("pick")
        picks, expected, careers = (
            draft[c].to_numpy() for c in ("pick", "expected", "career_value")
        )
        price = johnson[picks - 1]
        names = [f"{p.pick} {p.player} ({p.career_value:.0f})" for p in draft.itertuples()]
        for number in numbers:
            fair = bool(number % 2)
            received, paid = _draw(rng, price, fair)
            rows.append(
                {
                    "season": season,
                    "era": era[season],
                    "kind": "fair" if fair else "random",
                    "best_pick": picks[received[0]],
                    "best_pick_paid": picks[paid[0]],
                    "places_moved": picks[paid[0]] - picks[received[0]],
                    "picks_received": len(received),
                    "picks_paid": len(paid),
                    "price_ratio": price[paid].sum() / price[received].sum(),
                    "stakes": expected[received + paid].sum(),
                    "predicted": expected[received].sum() - expected[paid].sum(),
                    "realized": careers[received].sum() - careers[paid].sum(),
                    "gets": "; ".join(names[at] for at in received),
                    "gives": "; ".join(names[at] for at in paid),
                    "players": [f"{season}-{pick}" for pick in picks[received + paid]],
                }
            )
    return pd.DataFrame(rows).round({"price_ratio": 3, "stakes": 2, "predicted": 2})
