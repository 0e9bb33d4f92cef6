"""A game state as someone types it."""

import math
import re
from typing import Any

from pickworth.core.errors import UserError

MAX_SCORE, MAX_SPREAD = 199, 40


def parse_state(
    score: str,
    quarter: str,
    clock: str,
    *,
    down: str = "1",
    distance: int | None = None,
    ball: str = "own 25",
    spread: float = 0,
    timeouts: str | None = None,
    home: bool | None = None,
    receives: bool | None = None,
    opening_drive: bool | None = None,
    playoff: bool = False,
) -> dict[str, Any]:
    """Return one value for each of the model's state columns, or say what is wrong.

    Pairs put the team with the ball first. `spread` is its betting line: -3 if favoured by 3.
    """
    ours, theirs = _pair(score, "score", "17-21", MAX_SCORE)
    kind, number = _down(down)
    to_goal = _yards_to_goal(ball)
    distance = min(10, to_goal) if distance is None else distance
    if kind == "scrimmage" and not 1 <= distance <= to_goal:
        raise UserError(f"The distance must be from 1 to the {to_goal} yards left to the goal.")
    if not abs(spread) <= MAX_SPREAD:
        raise UserError(f"The spread must be between -{MAX_SPREAD} and {MAX_SPREAD} points.")
    if kind == "try" and ours < 6:
        raise UserError("On a try, give the score with the touchdown counted and its scorer first.")
    period = _quarter(quarter)
    if period > 4 and not (kind == "try" or -8 <= ours - theirs <= 0):
        raise UserError(f"In overtime a game is already over at {ours}-{theirs}.")
    if opening_drive is not None and period <= 4:
        raise UserError("Only in overtime does it matter whether this is the opening drive.")
    if opening_drive and ours - theirs != (6 if kind == "try" else 0):
        raise UserError(f"Overtime's opening drive cannot stand at {ours}-{theirs}.")
    seconds = _seconds(clock)
    if (kind, period, seconds) == ("kickoff", 1, 900):
        receives = bool(receives)  # Whoever receives the first kickoff kicks after half-time.
    stops = (math.nan, math.nan) if timeouts is None else _pair(timeouts, "timeouts", "2-3", 3)
    return {
        "kind": kind,
        "quarter": period,
        "clock": seconds,
        "lead": ours - theirs,
        "down": number,
        "distance": distance,
        "yards_to_goal": to_goal,
        "timeouts": stops[0],
        "opponent_timeouts": stops[1],
        "receives_second_half": 0.5 if receives is None else float(receives),
        "home": 0.5 if home is None else float(home),
        "favoured_by": 0.0 - spread,
        "playoff": playoff,
        "opening_drive": math.nan if opening_drive is None else float(opening_drive),
    }


def describe(state: dict[str, Any]) -> str:
    """Say back what was understood, so that a wrong sign or side shows."""
    lead, edge, to_goal = state["lead"], state["favoured_by"], state["yards_to_goal"]
    spot = f"own {100 - to_goal}" if to_goal > 50 else f"opponent's {to_goal}"
    distance = "goal" if state["distance"] == to_goal else state["distance"]
    down = ("", "1st", "2nd", "3rd", "4th")[state["down"]]
    play = {"kickoff": "receiving a kickoff", "try": "before the try"}.get(state["kind"])
    period = f"Q{state['quarter']}" if state["quarter"] <= 4 else "overtime"
    period = f"playoff {period}" if state["playoff"] and state["quarter"] > 4 else period
    parts = [
        f"{'Up' if lead > 0 else 'Down'} {abs(lead)}" if lead else "Level",
        f"{state['clock'] // 60}:{state['clock'] % 60:02} left in {period}",
        play or f"{down} and {distance} at {'midfield' if to_goal == 50 else spot}",
        f"{abs(edge):g}-point {'favourite' if edge > 0 else 'underdog'}" if edge else "even teams",
    ]
    if state["quarter"] > 4 and not lead and state["kind"] != "try":
        known = {1: "opening drive", 0: "next score wins"}
        parts.append(known.get(state["opening_drive"], "opening drive or not"))
    return ", ".join(parts)


def _match(pattern: str, text: str, what: str, example: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text.strip().lower(), re.ASCII):
        return found
    raise UserError(f"Cannot read the {what} '{text[:40]}'. Write it as {example}.")


def _pair(text: str, what: str, example: str, most: int) -> tuple[int, int]:
    example += ", with the team that has the ball first"
    found = _match(r"(\d{1,3})\s*(?:[-–—:,/ ]|to)\s*(\d{1,3})", text, what, example)
    if max(int(found[1]), int(found[2])) > most:
        raise UserError(f"The {what} cannot be above {most} for either team.")
    return int(found[1]), int(found[2])


def _quarter(text: str) -> int:
    found = _match(r"q?([1-5])(?:st|nd|rd|th|q)?|ot|overtime", text, "quarter", "1 to 4, or OT")
    return int(found[1] or 5)


def _seconds(text: str) -> int:
    found = _match(r"([01]?\d)?:([0-5]\d)", text, "clock", "minutes and seconds left, such as 2:00")
    if (seconds := 60 * int(found[1] or 0) + int(found[2])) > 900:
        raise UserError("The clock is the time left in the quarter: 15:00 at most.")
    return seconds


def _down(text: str) -> tuple[str, int]:
    pattern = r"([1-4])(?:st|nd|rd|th)?|(kick-?off)|try|pat|xp|2pt"
    found = _match(pattern, text, "down", "1 to 4, kickoff or try")
    return ("scrimmage", int(found[1])) if found[1] else ("kickoff" if found[2] else "try", 0)


def _yards_to_goal(text: str) -> int:
    pattern = r"(?:(own)|opp(?:onent)?(?:'?s)?)[\s-]*(50|[1-4]\d|0?[1-9])|50|mid(?:field)?"
    found = _match(pattern, text, "spot", "'own 25', 'opp 40' or 50")
    yard = int(found[2] or 50)
    return 100 - yard if found[1] else yard
