"""A verdict: the figures of a trade, with their words and tables."""

from dataclasses import dataclass
from typing import Any

from pickworth.draft.desk.amounts import Amount, Line
from pickworth.draft.desk.assets import format_asset
from pickworth.draft.desk.found import Found, Package
from pickworth.draft.desk.judgement import Judgement, RealTrade
from pickworth.draft.desk.wording import headline, sentences

__all__ = ["Amount", "Found", "Line", "Package", "RealTrade", "Verdict"]


@dataclass(frozen=True)
class Verdict(Judgement):
    """One team's view of a trade. `str(verdict)` is the verdict in words."""

    def __str__(self) -> str:
        return " ".join([headline(self), *sentences(self)])

    def as_dict(self) -> dict[str, Any]:
        player = self.player and self.player.as_dict() | {"side": self.player_side}
        return {
            "season": self.season,
            "give": [format_asset(asset, self.season) for asset in self.give],
            "get": [format_asset(asset, self.season) for asset in self.get],
            "verdict": {
                "outcome": self.outcome,
                "text": str(self),
                "moving_up": self.moving_up,
                "gap": self.gap.as_dict(),
                "price_ratio": self.price_ratio,
                "percentile": self.percentile,
                "player": player,
            },
            "charts": {name: line.as_dict() for name, line in self.charts.items()},
            "nearest": [trade._asdict() for trade in self.nearest],
            "norm": self.norm,
            "keep_rate": self.keep_rate,
            "quarterback_premium": self.quarterback_premium,
            "remarks": self.remarks,
        }
