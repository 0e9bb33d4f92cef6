"""The league's tiebreakers, playoff bracket and draft order, compiled for simulation.

A set of teams is an integer with one bit a team. `won[a, b]` counts a's wins over b, a tie being
half. The tiebreakers on points scored come after all of these, and a coin stands in for them.
"""

import numpy as np

from pickworth.core.compiled import compiled

HEAD_TO_HEAD, SWEEP, DIVISION, CONFERENCE, COMMON, VICTORY, SCHEDULE, COIN = range(8)
SAME_DIVISION, SAME_CONFERENCE, ACROSS, COIN_ONLY = range(4)
STEPS = np.array(
    [
        [HEAD_TO_HEAD, DIVISION, COMMON, CONFERENCE, VICTORY, SCHEDULE, COIN],
        [SWEEP, CONFERENCE, COMMON, VICTORY, SCHEDULE, COIN, COIN],
        [SWEEP, COMMON, VICTORY, COIN, COIN, COIN, COIN],
        [COIN] * 7,
    ]
)
# Rows of the working table, which has one column a team.
RECORD, BEATEN, FACED, TOSS, PLACE, ROUND, STANDING = range(7)
WINS, GAMES, BEATEN_GAMES, FACED_GAMES = range(7, 11)
RUNNER_UP, CHAMPION = 4, 5
EVERYONE = 2**32 - 1


@compiled
def _tabulate(
    home: np.ndarray, away: np.ndarray, margins: np.ndarray, won: np.ndarray, table: np.ndarray
) -> None:
    """Fill in `won`, each team's record, and the joint records of the teams it beat and faced."""
    won.fill(0.0)
    table.fill(0.0)
    for game in range(len(home)):
        host, guest = home[game], away[game]
        share = (margins[game] > 0) + 0.5 * (margins[game] == 0)
        for team, other, win in ((host, guest, share), (guest, host, 1 - share)):
            won[team, other] += win
            table[WINS, team] += win
            table[GAMES, team] += 1
    for game in range(len(home)):
        host, guest, margin = home[game], away[game], margins[game]
        for team, other, beat in ((host, guest, margin > 0), (guest, host, margin < 0)):
            table[FACED, team] += table[WINS, other]
            table[FACED_GAMES, team] += table[GAMES, other]
            table[BEATEN, team] += beat * table[WINS, other]
            table[BEATEN_GAMES, team] += beat * table[GAMES, other]
    for team in range(32):
        table[RECORD, team] = table[WINS, team] / table[GAMES, team]
        table[FACED, team] /= table[FACED_GAMES, team]
        table[BEATEN, team] /= max(table[BEATEN_GAMES, team], 1.0)


@compiled
def _holds(teams: int, team: int) -> bool:
    return teams >> team & 1 == 1


@compiled
def _member(teams: int) -> int:
    """Return the lowest-numbered team of a set."""
    team = 0
    while not _holds(teams, team):
        team += 1
    return team


@compiled
def _several(teams: int) -> bool:
    """Say whether a set has more than one team, as any number but a power of two does."""
    return teams & (teams - 1) != 0


@compiled
def _score(step: int, team: int, tied: int, won: np.ndarray, table: np.ndarray) -> float:
    """Return a team's score on one tiebreaker; -1 means that it does not apply."""
    if step >= VICTORY:
        return table[BEATEN if step == VICTORY else FACED if step == SCHEDULE else TOSS, team]
    against = tied
    if step == DIVISION:
        against = 0xF << team // 4 * 4
    elif step == CONFERENCE:
        against = 0xFFFF << team // 16 * 16
    elif step == COMMON:
        against = EVERYONE
        for rival in range(32):
            if _holds(tied, rival):
                for other in range(32):
                    if won[rival, other] + won[other, rival] == 0:
                        against &= ~(1 << other)
    wins = games = 0.0
    for other in range(32):
        if _holds(against, other) and other != team:
            met = won[team, other] + won[other, team]
            if step == SWEEP and met == 0:
                return 0.5
            wins += won[team, other]
            games += met
    if games < (4 if step == COMMON else 1):
        return -1.0
    return 0.5 if step == SWEEP and 0 < wins < games else wins / games


@compiled
def _break_tie(tied: int, steps: np.ndarray, won: np.ndarray, table: np.ndarray) -> int:
    """Return the team that wins a tie. The steps start again whenever a team drops out."""
    position = 0
    while _several(tied):
        leaders, top, left = 0, -1.0, tied
        while left:
            team = _member(left)
            left ^= 1 << team
            score = _score(steps[position], team, tied, won, table)
            if score < 0:
                leaders = tied
                break
            if score > top:
                leaders, top = 0, score
            if score == top:
                leaders |= 1 << team
        position = position + 1 if leaders == tied else 0
        tied = leaders
    return _member(tied)


@compiled
def _extreme(teams: int, values: np.ndarray, sign: float) -> int:
    """Return those of the teams with the highest value (sign 1) or the lowest (sign -1)."""
    leaders, top = 0, -np.inf
    for team in range(32):
        if _holds(teams, team) and sign * values[team] >= top:
            leaders = 1 << team | (leaders if sign * values[team] == top else 0)
            top = sign * values[team]
    return leaders


@compiled
def _one_a_division(teams: int, table: np.ndarray, sign: float) -> int:
    """Keep each division's last-placed team (sign 1) or first-placed (sign -1)."""
    if not _several(teams):
        return teams
    kept = 0
    for first in range(0, 32, 4):
        if teams & 0xF << first:
            kept |= _extreme(teams & 0xF << first, table[PLACE], sign)
    return kept


@compiled
def _lose_tie(tied: int, steps: np.ndarray, won: np.ndarray, table: np.ndarray) -> int:
    """Return the set of the one team left after each winner of the tie is taken out."""
    while _several(tied):
        tied ^= 1 << _break_tie(tied, steps, won, table)
    return tied


@compiled
def _seed(won: np.ndarray, table: np.ndarray, seeds: np.ndarray) -> None:
    """Place the teams in their divisions, and fill each conference's row of seeds."""
    winners = 0
    for first in range(0, 32, 4):
        left = 0xF << first
        for place in range(4):
            team = _break_tie(_extreme(left, table[RECORD], 1.0), STEPS[SAME_DIVISION], won, table)
            table[PLACE, team] = place
            left ^= 1 << team
            if place == 0:
                winners |= 1 << team
    for conference in range(2):
        left = 0xFFFF << 16 * conference
        for seed in range(seeds.shape[1]):
            tied = _extreme(left & winners if seed < 4 else left, table[RECORD], 1.0)
            tied = _one_a_division(tied, table, -1.0)
            seeds[conference, seed] = _break_tie(tied, STEPS[SAME_CONFERENCE], won, table)
            left ^= 1 << seeds[conference, seed]


@compiled
def _play_off(
    seeds: np.ndarray,
    strength: np.ndarray,
    home_edge: float,
    luck: np.ndarray,
    decided: np.ndarray,
    reached: np.ndarray,
) -> None:
    """Fill `reached` with each team's last round. The best seed left hosts the worst."""
    for team in range(32):
        reached[team] = 0
    # The Super Bowl is played as one more bracket, of the two teams left.
    field = np.empty(14, np.int64)
    game = 0
    for stage in range(1, CHAMPION):
        for conference in range(2 if stage < RUNNER_UP else 1):
            size = 0
            for row in range(2):
                for seed in range(seeds.shape[1]):
                    team = seeds[row, seed]
                    if (row == conference or stage == RUNNER_UP) and reached[team] == 0:
                        field[size] = team
                        size += 1
            byes = 8 - size if stage == 1 else 0
            for pair in range((size - byes) // 2):
                host, guest = field[byes + pair], field[size - 1 - pair]
                margin = strength[host] - strength[guest] + luck[game]
                margin += home_edge if stage < RUNNER_UP else 0.0
                if decided[host, guest]:
                    margin = decided[host, guest]
                reached[guest if margin > 0 else host] = stage
                if stage == RUNNER_UP:
                    reached[host if margin > 0 else guest] = CHAMPION
                game += 1


@compiled
def _order_draft(
    won: np.ndarray, table: np.ndarray, by_round: bool, across: np.ndarray, slots: np.ndarray
) -> None:
    """Give out the slots. Of teams still tied after schedule strength, the loser picks first."""
    # Teams pick by the playoff round that they reached, where it counts, and then by record.
    for team in range(32):
        reached = table[ROUND, team]
        counts = by_round or reached >= RUNNER_UP
        table[STANDING, team] = table[RECORD, team] + 2 * reached * counts
    left, level = EVERYONE, 0
    for slot in range(1, 33):
        if not level:
            level = _extreme(left, table[STANDING], -1.0)
            left ^= level
        tied = level
        for row in (ROUND, FACED):
            if _several(tied):
                tied = _extreme(tied, table[row], -1.0)
        if _several(tied):
            tied = _one_a_division(tied, table, 1.0)
            afc = _lose_tie(tied & 0xFFFF, STEPS[SAME_CONFERENCE], won, table)
            nfc = _lose_tie(tied & ~0xFFFF, STEPS[SAME_CONFERENCE], won, table)
            tied = _lose_tie(afc | nfc, across, won, table)
        slots[_member(tied)] = slot
        level ^= tied


@compiled
def settle_seasons(
    home: np.ndarray,
    away: np.ndarray,
    margins: np.ndarray,
    strength: np.ndarray,
    home_edge: float,
    luck: np.ndarray,
    decided: np.ndarray,
    tosses: np.ndarray,
    by_round: bool,
    across_conferences: bool,
    seeds: np.ndarray,
    slots: np.ndarray,
) -> None:
    """Fill `seeds` and `slots` for each row of regular-season margins.

    A playoff game goes by `decided[a, b]` (a's margin over b) where that is not 0, and
    otherwise by the row's strength and luck.
    """
    won, table = np.empty((32, 32)), np.empty((11, 32))
    across = STEPS[ACROSS if across_conferences else COIN_ONLY]
    for run in range(len(margins)):
        _tabulate(home, away, margins[run], won, table)
        for team in range(32):
            table[TOSS, team] = tosses[run, team]
        _seed(won, table, seeds[run])
        _play_off(seeds[run], strength[run], home_edge, luck[run], decided, table[ROUND])
        _order_draft(won, table, by_round, across, slots[run])
