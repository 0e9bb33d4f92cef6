"""What NFL draft picks are worth. docs/api.md describes the names below."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pickworth.core.errors import UserError
    from pickworth.draft.curves.chart import Chart
    from pickworth.draft.curves.store import all_charts, find_chart
    from pickworth.draft.curves.weibull_fit import fit_trades
    from pickworth.draft.desk.bulk import price_trades
    from pickworth.draft.desk.packages import find_packages
    from pickworth.draft.desk.results import Found, Verdict
    from pickworth.draft.desk.verdict import judge_deal, judge_trade
    from pickworth.draft.trades.readers import read_trades

__all__ = [
    "Chart",
    "Found",
    "UserError",
    "Verdict",
    "all_charts",
    "find_chart",
    "find_packages",
    "fit_trades",
    "judge_deal",
    "judge_trade",
    "price_trades",
    "read_trades",
]

# Each is imported on first use, so that commands start at once.
_MODULES = {
    "Chart": "draft.curves.chart",
    "Found": "draft.desk.results",
    "UserError": "core.errors",
    "Verdict": "draft.desk.results",
    "all_charts": "draft.curves.store",
    "find_chart": "draft.curves.store",
    "find_packages": "draft.desk.packages",
    "fit_trades": "draft.curves.weibull_fit",
    "judge_deal": "draft.desk.verdict",
    "judge_trade": "draft.desk.verdict",
    "price_trades": "draft.desk.bulk",
    "read_trades": "draft.trades.readers",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'pickworth' has no attribute '{name}'")
    return getattr(import_module(f"pickworth.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
