"""The result of an audit: every pattern with its verdict, and the distinct groups among them."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pickworth.audit.confirm import CONFIRMED, FEW_PLAYER, Evidence, FoldTest
from pickworth.audit.patterns import Pattern
from pickworth.audit.scores import Target

METHODS = ("sliceline", "slicefinder", "tree", "kmeans")
_SAME_GROUP = 0.5  # the share of their combined rows that two patterns have in common
_NOTHING_LEFT = 3.0  # the z below which the rest of a pattern adds nothing to earlier findings
_LITTLE_LEFT = 0.2  # likewise, the share of its rows
_EXAMPLES = 3

EVIDENCE_COLUMNS = [
    *("verdict", "held_out_rows", "mean", "low", "high", "overall"),
    *("folds", "folds_agreeing", "z", "carriers"),
]
PATTERN_COLUMNS = [
    *("method", "target", "found_in", "sentence", "features", "size", "score"),
    *EVIDENCE_COLUMNS,
]


def evidence_record(evidence: Evidence, verdict: str, sign: int = 1) -> dict[str, object]:
    """The held-out figures, in the units and sign of the user's column."""
    mean = sign * evidence.mean
    figures = (
        *(verdict, evidence.rows, mean, mean - evidence.margin, mean + evidence.margin),
        *(sign * evidence.overall, evidence.folds, evidence.folds_agreeing),
        *(float(evidence.z[1]), evidence.carriers),
    )
    return dict(zip(EVIDENCE_COLUMNS, figures, strict=True))


@dataclass(frozen=True, eq=False)
class Trial:
    """A pattern, frozen where it was found and tried in the other folds."""

    pattern: Pattern
    target: Target
    fold: int | None  # None where the whole table was searched
    found_in: str
    evidence: Evidence
    verdict: str

    def record(self) -> dict[str, object]:
        pattern = self.pattern
        return {
            "method": pattern.method,
            "target": self.target.name,
            "found_in": self.found_in,
            "sentence": str(pattern.rule),
            "features": list(pattern.rule.features),
            "size": pattern.size,
            "score": pattern.score,
        } | evidence_record(self.evidence, self.verdict, self.target.sign)


@dataclass(eq=False)
class Finding:
    """One group of rows, named by its strongest pattern."""

    leader: Trial
    rows: np.ndarray  # a mask over the whole table
    merged: list[Trial] = field(default_factory=list)

    @property
    def examples(self) -> list[int]:
        """Positions of its worst rows: anecdotes, beside the rates that are the evidence."""
        positions = np.flatnonzero(self.rows)
        worst = np.argsort(-self.leader.target.values[positions], kind="stable")
        return positions[worst[:_EXAMPLES]].tolist()

    def record(self) -> dict[str, object]:
        trials = [t for t in (self.leader, *self.merged) if t.verdict == self.leader.verdict]
        return self.leader.record() | {
            "rows": int(self.rows.sum()),
            "patterns": len(trials),
            "methods": [m for m in METHODS if any(t.pattern.method == m for t in trials)],
            "targets": list(dict.fromkeys(trial.target.name for trial in trials)),
            "examples": self.examples,
        }


def _overlap(one: np.ndarray, other: np.ndarray) -> float:
    return np.count_nonzero(one & other) / np.count_nonzero(one | other)


def merge(trials: list[Trial], facts: pd.DataFrame, fold_test: FoldTest) -> list[Finding]:
    """Fold the surviving patterns into distinct groups, the strongest first.

    A pattern joins an earlier finding that has mostly the same rows, or that explains it: outside
    the earlier findings on its target, few of its rows or none of its excess is left.
    """
    surviving = [trial for trial in trials if trial.verdict in (CONFIRMED, FEW_PLAYER)]
    surviving.sort(key=lambda trial: (trial.verdict != CONFIRMED, -trial.evidence.z[0]))
    findings: list[Finding] = []
    for trial in surviving:
        rows = trial.pattern.rule.matches(facts)
        overlaps = {finding: _overlap(rows, finding.rows) for finding in findings}
        homes = [finding for finding in findings if overlaps[finding] >= _SAME_GROUP]
        earlier = [
            finding
            for finding in findings
            if overlaps[finding]
            and any(other.target is trial.target for other in (finding.leader, *finding.merged))
        ]
        if earlier and not homes:
            outside = ~np.logical_or.reduce([finding.rows for finding in earlier])
            left = fold_test.weigh(rows, trial.target.values, trial.fold, among=outside)
            if outside[rows].mean() < _LITTLE_LEFT or left.z[0] < _NOTHING_LEFT:
                homes = earlier
        if homes:
            max(homes, key=overlaps.__getitem__).merged.append(trial)
        else:
            findings.append(Finding(trial, rows))
    return findings


@dataclass(frozen=True)
class Audit:
    rows: int
    folds: list[str]
    trials: list[Trial]
    findings: list[Finding]
    notes: list[str]

    def pattern_table(self) -> pd.DataFrame:
        """One row a pattern. `size` and `score` are from its own fold, the rest from the others."""
        return pd.DataFrame([trial.record() for trial in self.trials], columns=PATTERN_COLUMNS)

    def finding_table(self) -> pd.DataFrame:
        """One row a distinct group that survived, the strongest first."""
        columns = [*PATTERN_COLUMNS, "rows", "patterns", "methods", "targets", "examples"]
        return pd.DataFrame([finding.record() for finding in self.findings], columns=columns)
