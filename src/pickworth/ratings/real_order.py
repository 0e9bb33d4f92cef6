"""The order that the rules give for finished seasons, checked against the real first rounds."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from pickworth.draft.trades.model import Pick, Trade
from pickworth.draft.trades.selections import Selection, Slot
from pickworth.ratings.league import FIRST_SEASON, FORFEITED, LATE, TEAMS, rules_of
from pickworth.ratings.slots import finished_seasons, play_out

# Enough to see every way that three coins can fall.
TOSSES = 200
CONFIRMED = ("made the pick", "traded the pick")


def check_first_rounds(
    games: pd.DataFrame, selections: Mapping[Slot, Selection], trades: Iterable[Trade]
) -> pd.DataFrame:
    """Return each team's `slot` in each `draft`, and a `verdict` from who really picked there.

    Where the rules end in a coin toss, it is taken to have fallen the way that agrees best with
    the draft.
    """
    trades = list(trades)
    # The ledgers of the latest drafts hold only swaps of picks, so a first can leave unrecorded.
    last_recorded = max((trade.season for trade in trades if not trade.picks_only), default=0)
    given = {
        (giver, asset.season, asset.slot)
        for trade in trades
        for giver, _, asset in trade.moves
        if isinstance(asset, Pick) and (asset.round == 1 or 0 < (asset.number or 0) <= 32)
    }
    pickers = {slot: made.team for slot, made in selections.items() if made.round == 1}

    def judge(draft: int, order: list[str]) -> list[tuple[str, str]]:
        picking = [team for team in order if team != FORFEITED.get(draft)]
        made = picking.copy()
        if draft in LATE:
            made.insert(LATE[draft][1] - 1, made.pop(LATE[draft][0] - 1))
        verdicts = []
        for team in order:
            if team not in picking:
                verdicts.append(("", "forfeited"))
                continue
            due, number = picking.index(team) + 1, made.index(team) + 1
            picker = pickers.get((draft, number), "")
            if picker == team:
                verdict = CONFIRMED[0]
            elif given & {(team, draft, either) for either in (due, number, None)}:
                verdict = CONFIRMED[1]
            else:
                verdict = "unexplained" if picker and draft <= last_recorded else "no records yet"
            verdicts.append((picker, verdict))
        return verdicts

    rows = []
    rng = np.random.default_rng(0)
    for season in finished_seasons(games):
        if season < FIRST_SEASON:
            continue
        played, draft = games[games.season == season], season + 1
        slots = play_out(played, np.zeros((TOSSES, 32)), 0.0, 1.0, rules_of(season), rng).slots
        tossed = dict(zip(TEAMS, np.ptp(slots, axis=0) > 0, strict=True))
        orders = [[TEAMS[team] for team in row] for row in np.unique(slots.argsort(), axis=0)]
        agreement = [sum(v in CONFIRMED for _, v in judge(draft, order)) for order in orders]
        order = orders[np.argmax(agreement)]
        for slot, (team, found) in enumerate(zip(order, judge(draft, order), strict=True), 1):
            rows.append((draft, slot, team, tossed[team], *found))
    return pd.DataFrame(rows, columns=["draft", "slot", "team", "coin_toss", "picked", "verdict"])
