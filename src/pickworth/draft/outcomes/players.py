"""Drafted players and their outcomes, kept only for the classes whose outcome is in."""

from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from pickworth.core.errors import UserError
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.draft.trades.model import LAST_PICK
from pickworth.draft.trades.selections import read_selections

_FIRST_LISTED = 1980  # the first draft in nflverse's list
_MIN_CLASSES = 3
_TOP_CONTRACTS = 5  # as for the franchise tag
_POSITIONS = {"ED": "EDGE", "RB/FB": "RB", "K": "ST", "P": "ST", "LS": "ST"}


def _marked(players: pd.DataFrame, first: int, last: int, advice: str) -> pd.DataFrame:
    """Add `status`, which is "used" or the reason for leaving the player out."""
    status = np.select(
        [players["season"] < first, players["season"] > last, players["pick"] > LAST_PICK],
        ["before the first class", "outcome not yet in", f"after pick {LAST_PICK}"],
        "used",
    )
    if players["season"][status == "used"].nunique() < _MIN_CLASSES:
        raise UserError(f"Fewer than {_MIN_CLASSES} classes have their outcome in. {advice}")
    return players.assign(status=status)


def read_careers(path: Path, settings: OutcomesSettings) -> pd.DataFrame:
    """Every pick of nflverse's draft_picks.csv, with its weighted approximate value."""
    drafts = range(_FIRST_LISTED, date.today().year + 1)
    players = pd.DataFrame(
        [
            (season, pick, made.player, made.position == "QB", made.career_value)
            for (season, pick), made in read_selections(path, drafts).items()
        ],
        columns=["season", "pick", "player", "quarterback", "career_value"],
    )
    last_played = players["season"][players["career_value"] > 0].max()
    last = last_played - settings.career_seasons + 1
    return _marked(
        players, settings.first_class, last, "Lower outcomes.first_class or career_seasons."
    )


def read_contracts(path: Path, settings: OutcomesSettings) -> pd.DataFrame:
    """Brill and Wyner's second contracts: yearly pay as a share of the cap, 0 if there was none.

    The source also gives 0 to a player still on his rookie deal, so its latest classes must wait.
    """
    deals = pd.read_csv(path)
    pay = deals["apy_cap_pct_2C"]
    players = pd.DataFrame(
        {
            "season": deals["draft_year"],
            "pick": deals["draft_pick"],
            "player": deals["player"],
            "quarterback": deals["is_QB"] == 1,
            "position": deals["pos"].replace(_POSITIONS),
            "pay": pay,
            "bust": (pay <= settings.bust) * 1.0,
            "elite": (pay >= settings.elite) * 1.0,
        }
    )
    last = deals["year_signed"].max() - settings.contract_years
    players = _marked(players, deals["draft_year"].min(), last, "Lower outcomes.contract_years.")
    return players.assign(star=(pay >= players["position"].map(star_pay(players, settings))) * 1.0)


def star_pay(players: pd.DataFrame, settings: OutcomesSettings) -> pd.Series:
    """By position, the least that a star is paid. One bar for all would find no running back."""
    pay = used(players).groupby("position")["pay"]
    return settings.star * pay.agg(lambda deals: deals.nlargest(_TOP_CONTRACTS).mean())


def read_rookie_cost(path: Path) -> np.ndarray:
    """Yearly rookie pay as a share of the cap, for picks 1 to LAST_PICK."""
    scale = pd.read_csv(path).sort_values("draft_pick")
    picks = np.arange(1, LAST_PICK + 1)
    return np.interp(picks, scale["draft_pick"], scale["rookie_contract_cap_pct"])


def used(players: pd.DataFrame) -> pd.DataFrame:
    return players[players["status"] == "used"].reset_index(drop=True)


def seasons_of(players: pd.DataFrame) -> tuple[int, int]:
    return int(players["season"].min()), int(players["season"].max())


def class_table(careers: pd.DataFrame, contracts: pd.DataFrame) -> pd.DataFrame:
    """Count every player of both sources by class and status, with the class's mean outcomes."""
    both = pd.concat([careers.assign(source="careers"), contracts.assign(source="contracts")])
    return both.groupby(["source", "season", "status"], as_index=False).agg(
        players=("pick", "size"),
        career_value=("career_value", "mean"),
        pay=("pay", "mean"),
        bust=("bust", "mean"),
        star=("star", "mean"),
        elite=("elite", "mean"),
    )
