"""A fitted curve, with all that a user may ask of it. pandas and Matplotlib load on demand."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from pickworth.core.evaluation import Floats, interval
from pickworth.core.labels.fitting import fit_label
from pickworth.draft.curves.chart import TOP_VALUE, Chart
from pickworth.draft.curves.curve import Normed, chart_values
from pickworth.draft.curves.residual import implied_picks
from pickworth.draft.curves.sample import FitSample
from pickworth.draft.curves.solver import Problem
from pickworth.draft.trades.select import LeftOut, left_out_rows

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    name: str
    curve: str  # its family's name
    loss_name: str
    loss: float  # the mean loss at the optimum
    sample: FitSample
    problem: Problem
    landmarks: Floats  # the solver's theta at the optimum, then where resamples may start
    resampled: Floats | None = None  # theta in each resample
    fallbacks: int = 0  # how many of those Nelder-Mead had to finish
    level: float = 0.95

    @property
    def theta(self) -> Floats:
        return np.asarray(self.landmarks[0])

    @property
    def label(self) -> str:
        return fit_label(self.curve, self.loss_name)

    @property
    def parameters(self) -> dict[str, float]:
        curve = self.problem.curve
        return dict(zip(curve.names, curve.parameters(self.theta).tolist(), strict=True))

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """Each parameter's percentile interval. It is empty without replicates."""
        if self.resampled is None:
            return {}
        ends = interval(self.problem.curve.parameters(self.resampled), self.level).T.tolist()
        return {name: (low, high) for name, (low, high) in zip(self.parameters, ends, strict=True)}

    @property
    def replicates(self) -> pd.DataFrame:
        """The parameters in each resample, a row each."""
        import pandas as pd

        drawn = () if self.resampled is None else self.problem.curve.parameters(self.resampled)
        return pd.DataFrame(drawn, columns=list(self.parameters), dtype=float)

    @property
    def rate(self) -> float | None:
        """λ, for the curves that have one."""
        return self.parameters.get("lambda")

    @property
    def shape(self) -> float | None:
        """The Weibull's β."""
        return self.parameters.get("beta")

    @property
    def rate_interval(self) -> tuple[float, float] | None:
        return self.intervals.get("lambda")

    @property
    def shape_interval(self) -> tuple[float, float] | None:
        return self.intervals.get("beta")

    @property
    def keep_rate(self) -> float | None:
        """The share of its value that a pick keeps for each year ahead, if any was fitted."""
        return self.parameters.get("keep_rate")

    @property
    def left_out(self) -> list[LeftOut]:
        """Each trade that was not fitted, with the reason."""
        return self.sample.left_out

    def values_at(self, thetas: Floats) -> Floats:
        """The value of each pick, with pick 1 at 3,000, for each row of theta."""
        return TOP_VALUE * chart_values(self.problem.curve, thetas, self.sample.last_pick)

    @property
    def values(self) -> Floats:
        return np.asarray(self.values_at(self.theta[None])[0])

    @cached_property
    def resampled_values(self) -> Floats:
        """The value of each pick in each resample, as (replicates, picks)."""
        return self.values_at(self.landmarks[:0] if self.resampled is None else self.resampled)

    @cached_property
    def chart(self) -> Chart:
        low = high = None
        if self.resampled is not None:
            low, high = interval(self.resampled_values, self.level)
        curve, sample = self.problem.curve, self.sample
        origin = self.label + (
            f" with package norm {curve.p:g}" if isinstance(curve, Normed) else ""
        )
        # The desk takes a chart called l1 or l2 for a Weibull.
        plain = self.curve == "weibull" or self.name.startswith(self.curve)
        name = self.name if plain else f"{self.curve}-{self.name}"
        return Chart.of(name, self.values, low, high, sample.seasons, origin, sample.last_pick)

    @cached_property
    def implied_picks(self) -> Floats:
        """The best pick that each fitted trade's price should have bought."""
        return implied_picks(self.problem.curve, self.problem.trades, self.theta)

    @property
    def residuals(self) -> Floats:
        """ln(best pick / implied pick) by trade. Above 0, the team moving up overpaid."""
        return np.log(self.sample.numbers.up[:, 0] / self.implied_picks)

    @property
    def mean_miss(self) -> float:
        """The mean distance between the implied and the real best pick, on the trades fitted."""
        return float(np.abs(self.implied_picks - self.sample.numbers.up[:, 0]).mean())

    def trades_frame(self) -> pd.DataFrame:
        """A row for each fitted trade: row, season, best_pick, implied_pick and residual."""
        import pandas as pd

        numbers = self.sample.numbers
        known = {"row": numbers.row, "season": numbers.season, "best_pick": numbers.up[:, 0]}
        return pd.DataFrame(known).assign(implied_pick=self.implied_picks, residual=self.residuals)

    def to_frame(self) -> pd.DataFrame:
        """A row for each parameter: parameter, estimate, low and high."""
        import pandas as pd

        rows = [
            (name, value, *self.intervals.get(name, (np.nan, np.nan)))
            for name, value in self.parameters.items()
        ]
        return pd.DataFrame(rows, columns=["parameter", "estimate", "low", "high"])

    def as_dict(self) -> dict[str, Any]:
        """What `pickworth fit --json` prints for it."""
        ends = {f"{name}_ci": self.intervals.get(name) for name in self.parameters}
        names = {"curve": self.curve, "loss_name": self.loss_name}
        scores = {"loss": self.loss, "mean_miss": self.mean_miss}
        return names | self.parameters | scores | ends | {"values": self.values.round(4).tolist()}

    def _heading(self) -> str:
        return f"{self.label[:1].upper()}{self.label[1:]}, fitted to {self.sample.describe()}"

    def _notes(self) -> list[str]:
        notes = [f"Mean loss {self.loss:.5g}; mean miss {self.mean_miss:.2f} picks, in sample."]
        if self.resampled is not None:
            notes.append(f"{self.level:.0%} intervals from {len(self.resampled):,} resamples.")
        if self.left_out:
            notes.append(
                left_out_rows(self.left_out).summary("trade", listed_in="The fit's left_out")
            )
        return notes

    def summary(self) -> str:
        width = max(map(len, self.parameters))
        lines = [self._heading()]
        for name, value in self.parameters.items():
            ends = self.intervals.get(name)
            span = f"  ({ends[0]:.4g} to {ends[1]:.4g})" if ends else ""
            lines.append(f"  {name:<{width}}  {value:<9.5g}{span}".rstrip())
        return "\n".join(lines + self._notes())

    __str__ = summary

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value:.4g}" for name, value in self.parameters.items())
        return f"<Fit: {self.label}; {values}; {self.sample.describe()}>"

    def _repr_html_(self) -> str:
        notes = escape(" ".join(self._notes()))
        return f"<p><b>{escape(self._heading())}</b></p>{_html(self.to_frame())}<p>{notes}</p>"

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the curve with its interval, on `ax` or on a new figure."""
        from pickworth.draft.curves import plots

        return plots.draw_fits([self], ax or plots.new_axes())

    def plot_residuals(self, ax: Axes | None = None) -> Axes:
        """Draw each trade's residual against its best pick, on `ax` or on a new figure."""
        from pickworth.draft.curves import plots

        return plots.draw_residuals(self.trades_frame(), self.label, ax or plots.new_axes())


class Fits(dict[str, Fit]):
    """Fits of the same trades by name. They share their resamples, so differences are paired."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each parameter of each fit."""
        import pandas as pd

        frames = {(name, x.curve, x.loss_name): x.to_frame() for name, x in self.items()}
        keys = ["fit", "curve", "loss"]
        return pd.concat(frames, names=keys).reset_index(keys).reset_index(drop=True)

    def summary(self) -> str:
        return "\n\n".join(fit.summary() for fit in self.values())

    __str__ = summary

    def _repr_html_(self) -> str:
        return _html(self.to_frame())

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the curves together, on `ax` or on a new figure."""
        from pickworth.draft.curves import plots

        return plots.draw_fits(self.values(), ax or plots.new_axes())


def _html(frame: pd.DataFrame) -> str:
    return str(frame.to_html(index=False, na_rep="", float_format="{:.5g}".format))
