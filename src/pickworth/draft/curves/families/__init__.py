"""The built-in curves. To add one, write a `Family` with a `name` in the file of that name."""

from pickworth.draft.curves.curve import Curve, chart_values
from pickworth.draft.curves.families.weibull import Weibull
from pickworth.draft.curves.names import built_in
from pickworth.draft.trades.model import LAST_PICK

__all__ = ["Weibull", "chart_values", "curve_named"]


def curve_named(name: str, last_pick: int = LAST_PICK, traded_from: int = 1) -> Curve:
    curve: Curve = built_in("families", name)(last_pick, traded_from)
    return curve
