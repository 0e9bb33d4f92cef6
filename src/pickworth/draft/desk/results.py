"""A verdict: the figures of a trade, with their words and tables."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

from pickworth.draft.desk import verdict_tables, wording
from pickworth.draft.desk.assets import format_side
from pickworth.draft.desk.display import as_frame, notebook_html
from pickworth.draft.desk.judgement import Judgement
from pickworth.draft.trades.notation import format_asset

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Verdict(Judgement):
    """One team's view of a trade. `str(verdict)` is the verdict in words."""

    @property
    def terms(self) -> str:
        return wording.terms(self)

    @property
    def headline(self) -> str:
        return wording.headline(self)

    @property
    def sentences(self) -> list[str]:
        return wording.sentences(self)

    def __str__(self) -> str:
        return " ".join([self.headline, *self.sentences])

    def __repr__(self) -> str:
        give, get = (format_side(side, self.season) for side in (self.give, self.get))
        return f"<Verdict on {give} for {get}: {self.headline}>"

    def _repr_html_(self) -> str:
        headline, table = f"{self.terms} {self.headline}", verdict_tables.charts_table(self)
        return notebook_html(headline, [table], words=" ".join(self.sentences))

    def to_frame(self) -> pd.DataFrame:
        """A row for each chart, as `pickworth trade --csv` prints."""
        return as_frame(*verdict_tables.verdict_records([self]))

    def as_dict(self) -> dict[str, Any]:
        player = self.player and self.player.as_dict() | {
            "side": self.player_side,
            "price": self.player_price and self.player_price.as_dict(),
        }
        return {
            "season": self.season,
            "give": [format_asset(asset, self.season) for asset in self.give],
            "get": [format_asset(asset, self.season) for asset in self.get],
            "verdict": {
                "outcome": self.outcome,
                "text": str(self),
                "moving_up": self.moving_up,
                "gap": self.gap.as_dict(),
                "evener": self.evener and self.evener._asdict(),
                "price_ratio": self.price_ratio,
                "percentile": self.percentile,
                "player": player,
            },
            "charts": {name: line.as_dict() for name, line in self.charts.items()},
            "nearest": [trade._asdict() for trade in self.nearest],
            "norm": "inf" if self.norm == inf else self.norm,  # JSON has no infinity
            "keep_rate": self.keep_rate,
            "quarterback_premium": self.quarterback_premium,
            "odds_date": self.odds_date,
            "remarks": self.remarks,
        }
