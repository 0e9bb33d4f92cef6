"""Compare the committed results and packaged fits with those rebuilt in another folder.

python .ci/drift.py FOLDER
"""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pandas as pd

from pickworth.core.sources import RAW, is_recorded
from pickworth.core.sources.catalogue import names
from pickworth.winprob.model import load_model
from pickworth.winprob.states import game_states

ROOT = Path(__file__).resolve().parents[1]
PACKAGED = Path("src/pickworth/fitted")
PLAYS = "results/games/plays.parquet"
ON_PINNED_DATA = ("paper", "example")
# L-BFGS-B's stopping points on the published loss differ by platform, and these claims quote them.
CHAOTIC = re.compile(r'"(Table 1, L\d, with CI|The losses are convex)')
# Network weights differ by processor, so their forecasts are compared instead.
WEIGHTS = ("charts/winprob.json", "charts/winprob-study.json")
MEAN_SHIFT_IN_FORECASTS = 0.001
TOLERANCE = 1e-3
# Other processors move the scores of the single-precision networks by up to 1e-5.
NEGLIGIBLE = 5e-5
# Training magnifies their rounding. Another processor moved a week's score by 4e-4, the forecasts
# in a late situation by 3e-3, and the number of patterns that the audit tries on them by 4 in 531.
NETWORK_NOISE = {
    "winprob/week.csv": 1e-3,
    "winprob/seasons.csv": 1e-3,
    "winprob/situations.csv": 1e-2,
}
PATTERN_COUNTS = "audit/summary.json"
PATTERN_TOLERANCE = 0.03
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
SHOWN_LINES = 5


def same_number(old: str, new: str, share: float, amount: float) -> bool:
    """Equal to the tolerance, or to one unit in the last printed decimal."""
    decimals = max(len(text.partition(".")[2]) for text in (old, new))
    rounding = 1.01 * 10.0**-decimals if decimals and "e" not in old + new else 0
    return abs(float(old) - float(new)) <= max(share * abs(float(old)), rounding, amount)


def same_line(old: str, new: str, result: str) -> bool:
    if CHAOTIC.match(old) and CHAOTIC.match(new):
        return True
    share = PATTERN_TOLERANCE if result == PATTERN_COUNTS else TOLERANCE
    if result == PATTERN_COUNTS:
        old, new = (re.sub(r"(?<=\d),(?=\d)", "", line) for line in (old, new))
    same = partial(same_number, share=share, amount=NETWORK_NOISE.get(result, NEGLIGIBLE))
    old_parts, new_parts = NUMBER.split(old), NUMBER.split(new)
    return old_parts[::2] == new_parts[::2] and all(map(same, old_parts[1::2], new_parts[1::2]))


def differences(committed: Path, rebuilt: Path) -> list[str]:
    if not rebuilt.is_file():
        return ["the pipeline did not write it"]
    if committed.suffix == ".svg":  # drawn from the tables
        return []
    old, new = (path.read_text(encoding="utf-8").splitlines() for path in (committed, rebuilt))
    found = [
        f"line {number}, under {old[0]}\n    committed: {before}\n    rebuilt:   {after}"
        for number, (before, after) in enumerate(zip(old, new, strict=False), 1)
        if not same_line(before, after, "/".join(committed.parts[-2:]))
    ]
    return found if len(old) == len(new) else [f"{len(old)} lines became {len(new)}", *found]


def forecast_differences(committed: Path, rebuilt: Path, plays: pd.DataFrame) -> list[str]:
    old, new = load_model(committed), load_model(rebuilt)
    if (old.seasons, old.kickoff_starts) != (new.seasons, new.kickoff_starts):
        return ["its seasons or its kickoffs have changed"]
    states = game_states(plays[plays["season"].between(*old.seasons)])[::10]
    shift = abs(old.predict(states) - new.predict(states)).mean()
    return [] if shift < MEAN_SHIFT_IN_FORECASTS else [f"forecasts moved by {shift:.4f} on average"]


def main(folder: Path) -> int:
    listing = ["git", "ls-files", "results", str(PACKAGED)]
    tracked = subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True)
    copies = {name: folder / RAW / name for name in names()}
    newer = [name for name, path in copies.items() if path.exists() and not is_recorded(name, path)]
    if newer:
        print(f"Only studies on pinned data are compared, since these changed: {', '.join(newer)}")
    compared = drifted = 0
    for path in map(Path, tracked.stdout.splitlines()):
        result = Path("charts", path.name) if path.parent == PACKAGED else Path(*path.parts[1:])
        study = result.parts[0]
        if newer and study not in ON_PINNED_DATA:
            continue
        compared += 1
        pair = ROOT / path, folder / "results" / result
        if result.as_posix() in WEIGHTS:
            found = forecast_differences(*pair, pd.read_parquet(folder / PLAYS))
        else:
            found = differences(*pair)
        if found:
            drifted += 1
            print(f"{path} has drifted ({len(found)}):", *found[:SHOWN_LINES], sep="\n  ")
    print(f"{compared} committed files compared, {drifted} drifted.")
    return 1 if drifted or not compared else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
