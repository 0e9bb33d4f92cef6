"""What NFL draft picks are worth. docs/api.md describes the names below."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pickworth.core.errors import UserError as UserError
    from pickworth.draft.curves.chart import Chart as Chart
    from pickworth.draft.curves.fitting import fit_trades as fit_trades
    from pickworth.draft.curves.result import Fit as Fit
    from pickworth.draft.curves.result import Fits as Fits
    from pickworth.draft.curves.store import all_charts as all_charts
    from pickworth.draft.curves.store import find_chart as find_chart
    from pickworth.draft.desk.bulk import price_trades as price_trades
    from pickworth.draft.desk.capital import draft_capital as draft_capital
    from pickworth.draft.desk.capital_result import Capital as Capital
    from pickworth.draft.desk.found import Found as Found
    from pickworth.draft.desk.history.search import History as History
    from pickworth.draft.desk.history.search import find_history as find_history
    from pickworth.draft.desk.holdings import Holdings as Holdings
    from pickworth.draft.desk.holdings import who_holds as who_holds
    from pickworth.draft.desk.packages import find_packages as find_packages
    from pickworth.draft.desk.pick import PickOutlook as PickOutlook
    from pickworth.draft.desk.pick import describe_pick as describe_pick
    from pickworth.draft.desk.player import PlayerPrice as PlayerPrice
    from pickworth.draft.desk.player import price_player as price_player
    from pickworth.draft.desk.results import Verdict as Verdict
    from pickworth.draft.desk.verdict import judge_deal as judge_deal
    from pickworth.draft.desk.verdict import judge_trade as judge_trade
    from pickworth.draft.trades.load import load_trades as load_trades
    from pickworth.draft.trades.readers import read_trades as read_trades

# Each is imported on first use, so that commands start at once.
_NAMES = {
    "core.errors": "UserError",
    "draft.curves.chart": "Chart",
    "draft.curves.fitting": "fit_trades",
    "draft.curves.result": "Fit Fits",
    "draft.curves.store": "all_charts find_chart",
    "draft.desk.bulk": "price_trades",
    "draft.desk.capital": "draft_capital",
    "draft.desk.capital_result": "Capital",
    "draft.desk.found": "Found",
    "draft.desk.history.search": "History find_history",
    "draft.desk.holdings": "Holdings who_holds",
    "draft.desk.packages": "find_packages",
    "draft.desk.pick": "PickOutlook describe_pick",
    "draft.desk.player": "PlayerPrice price_player",
    "draft.desk.results": "Verdict",
    "draft.desk.verdict": "judge_deal judge_trade",
    "draft.trades.load": "load_trades",
    "draft.trades.readers": "read_trades",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'pickworth' has no attribute '{name}'")
    return getattr(import_module(f"pickworth.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
