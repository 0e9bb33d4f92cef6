"""What the main network sees of a state in regulation, and which way each part may push."""

import numpy as np

from pickworth.winprob.endgame import LAST_MINUTES, left_after_kneeling
from pickworth.winprob.network import Inputs, probability, stack_inputs
from pickworth.winprob.situation import USUAL_TIMEOUTS, Snaps, ramp, seconds_left

# A lead is worth more once it passes one of these: they are where the scores needed change.
KEY_LEADS = (-17, -15, -12, -11, -9, -8, -7, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 7, 8, 10, 14, 16)


def game_inputs(snaps: Snaps, last_drive: np.ndarray) -> Inputs:
    """`last_drive` is `endgame.last_drive`, which matters only in the last minutes.

    An input that depends on the lead, the spread, the field, the down, the distance or a timeout
    moves one way with it, so a network that respects the directions is monotone in all of them.
    """
    lead, down, to_goal = snaps["lead"], snaps["down"], snaps["yards_to_goal"]
    spread, distance = snaps["favoured_by"] / 7, np.log(np.maximum(snaps["distance"], 1) / 10)
    seconds = seconds_left(snaps)
    share = seconds / 3600
    # One over the spread of the scoring still to come: 1 at kickoff, about 11 at the end.
    urgency = np.sqrt(3630 / (seconds + 30))
    first_half = snaps["quarter"] <= 2
    to_half = np.where(first_half, seconds - 1800, np.inf)
    unknown = np.isnan(snaps["timeouts"] + snaps["opponent_timeouts"])
    ours, theirs = (
        np.where(unknown, USUAL_TIMEOUTS, snaps[side]) for side in ("timeouts", "opponent_timeouts")
    )
    time_to_reply = np.maximum(left_after_kneeling(snaps, theirs), 0)
    closing = ramp(seconds, LAST_MINUTES, 0)
    last_odds = np.log((last_drive + 0.02) / (1.02 - last_drive)) / 2

    helps = [
        lead / 10,
        lead * np.abs(lead) / 400,
        lead * urgency / 30,
        *((lead > key) - np.float32(0.5) for key in KEY_LEADS),
        *((lead > 0) * np.exp(-time_to_reply / scale) for scale in (30, 120)),
        # A team that a field goal would put ahead can run the clock down before it kicks.
        (lead >= -2) * last_drive**2 * np.exp(-time_to_reply / 40),
        spread * share,
        spread * np.sqrt(share),
        (50 - to_goal) / 25,
        probability((38 - to_goal) / 5),
        np.exp(-to_goal / 6),
        *(last_odds * closing**power for power in (1, 6)),
        (2 * last_drive - 1) * closing**2,
        (ours - 2) / 2,
        snaps["receives_second_half"] * first_half,
    ]
    hurts = [
        *(down > before for before in (1, 2, 3)),
        distance,
        (down > 2) * (distance + np.log(10)) / 2,
        (theirs - 2) / 2,
    ]
    either = [
        2 * share - 1,
        np.log(urgency),
        *(np.exp(-seconds / scale) for scale in (30, 120, 400)),
        *(np.exp(-to_half / scale) for scale in (15, 60, 200)),
        (snaps["home"] - 0.5) * share,
        *(first_half, snaps["kickoff"], unknown),
    ]
    return stack_inputs(helps, hurts, either, urgency)
