"""An audit as JSON-ready data and as text."""

import textwrap
from collections.abc import Iterator
from math import isnan
from typing import Any

import pandas as pd

from pickworth.audit.confirm import FEW_PLAYER, UNTESTED
from pickworth.audit.findings import METHODS, Audit, Finding, Trial
from pickworth.core.labels import label
from pickworth.core.labels.audit import SCORES, TERMS
from pickworth.core.text import blanked

_FINDINGS_SHOWN = 12
_LEADS_SHOWN = 3


def _ranked(result: Audit, method: str) -> list[Trial]:
    """A method's patterns, best first: those of the whole table, where that was searched."""
    whole = [trial for trial in result.trials if trial.fold is None]
    trials = [trial for trial in whole or result.trials if trial.pattern.method == method]
    if method == "slicefinder":
        return sorted(trials, key=lambda t: (len(t.pattern.rule.features), -t.pattern.size))
    return sorted(trials, key=lambda trial: -round(trial.pattern.score, 12))


def _plain(record: dict[str, Any]) -> dict[str, Any]:
    return {k: None if isinstance(v, float) and isnan(v) else v for k, v in record.items()}


def as_data(result: Audit, index: pd.Index) -> dict[str, Any]:
    """Each method's patterns and the findings, whose examples are labels of `index`."""
    return {
        **{method: [_plain(t.record()) for t in _ranked(result, method)] for method in METHODS},
        "findings": [
            _plain(finding.record()) | {"examples": index[finding.examples].tolist()}
            for finding in result.findings
        ],
        "rows": result.rows,
        "folds": result.folds,
    }


def _wrapped(text: str, first: str = "   ", rest: str = "   ") -> str:
    return textwrap.fill(blanked(text), 80, initial_indent=first, subsequent_indent=rest)


def _score(name: str) -> str:
    """The words for one of our scores. A user's own column keeps its heading."""
    return SCORES.get(name, name)


def _described(number: int, finding: Finding, facts: pd.DataFrame) -> Iterator[str]:
    found: dict[str, Any] = finding.record()
    target = finding.leader.target
    yield ""
    yield _wrapped(f"{found['sentence']} [{label(found['verdict'])}]", first=f"{number}. ")
    yield _wrapped(
        f"In the other folds, {_score(target.name)} averages {found['mean']:.3g} "
        f"({found['low']:.3g} to {found['high']:.3g}) on these {found['held_out_rows']:,} rows, "
        f"against {found['overall']:.3g} on all of those folds' rows."
    )
    also = ", ".join(map(_score, found["targets"][1:]))
    others = f" Also high in: {also}." if also else ""
    carried = f" Clusters behind half of it: {found['carriers']:,}." if found["carriers"] else ""
    yield _wrapped(
        f"Found in {found['found_in']}; holds in {found['folds_agreeing']} of {found['folds']} "
        f"other folds. Methods: {', '.join(map(label, found['methods']))}.{others}{carried}"
    )
    for position in finding.examples:
        cells = [(_score(target.name), target.sign * target.values[position])]
        cells += [(name, facts[name].iloc[position]) for name in found["features"]]
        shown = (f"{k} {v:.5g}" if isinstance(v, float) else f"{k} {v}" for k, v in cells)
        yield _wrapped(f"row {facts.index[position]}: {', '.join(shown)}", " " * 5, " " * 7)


def as_text(result: Audit, facts: pd.DataFrame) -> str:
    tried = sum(trial.verdict != UNTESTED for trial in result.trials)
    count = len(result.findings)
    outcome = (
        f"Findings that hold out of sample: {count}." if count else "None holds out of sample."
    )
    opening = f"{result.rows:,} rows in {len(result.folds)} folds. Patterns tried: {tried:,}."
    lines = [_wrapped(f"{opening} {outcome}", "", "")]
    for number, finding in enumerate(result.findings[:_FINDINGS_SHOWN], 1):
        lines += _described(number, finding, facts)
    if count > _FINDINGS_SHOWN:
        lines += ["", f"--json lists the other {count - _FINDINGS_SHOWN}."]
    lines += ["", "Each method's best leads, with figures from where they were found:"]
    for method in METHODS:
        lines.append(label(method))
        leads = [
            f"{t.pattern.rule}: {_score(t.target.name)}, {t.pattern.size:,} rows"
            + ("" if t.fold is None else f" of {t.found_in}")
            + f", score {t.pattern.score:.3g} [{label(t.verdict)}]"
            for t in _ranked(result, method)[:_LEADS_SHOWN]
        ]
        lines += [_wrapped(lead, "  - ", "    ") for lead in leads or ["nothing"]]
    if any(trial.verdict == FEW_PLAYER for trial in result.trials):
        lines += ["", _wrapped(f"[{label(FEW_PLAYER)}]: {TERMS[label(FEW_PLAYER)]}", "", "")]
    return "\n".join(lines)
