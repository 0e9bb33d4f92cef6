"""The simulation's inner loops: rookie drafts, roster cuts, lineups and standings.

Nothing here is random. A world holds every draw, so the runs with and without a trade share
them. A run with a trade holds every draft again, but only its two teams' rosters are replayed:
the other teams keep the scores that they had without it.

A player's week is one integer: his manager's belief in the high bits, then his position, then
his score. The larger of two is the one to start, so `max` sets a lineup for all weeks at once
and carries the scores along unseen. A missed week is 0. A set of weeks is an integer too, with a
bit for each week.
"""

from typing import NamedTuple

import numpy as np

from pickworth.core.compiled import compiled

# Numba's cache watches this file alone, so all that the loops use is defined in it.
MAX_TEAMS = 32
MAX_WEEKS = 16  # a bit each
_POSITIONS = 4  # a bit each
TICKS_PER_POINT = 50
SCORE_OFFSET = 2048
_SCORE_BITS = 14
_SCORE_MASK = (1 << _SCORE_BITS) - 1
_BELIEF_SHIFT = _SCORE_BITS + _POSITIONS
_BELIEF_STEPS = 64
_BELIEF_MAX = (1 << (31 - _BELIEF_SHIFT)) - 1
# Lineups are set for this many squads at once, which fit in the processor's nearest cache.
_SIDE_BY_SIDE = 12


class Format(NamedTuple):
    """A league's rules, as arrays and numbers."""

    slots: np.ndarray  # [slot], narrowest first: a bit for each position allowed
    routes: np.ndarray  # [position, step]: the slots that a new player can disturb, then -1
    roster_limit: int
    playoff_places: int
    median_games: bool
    snake_draft: bool


class World(NamedTuple):
    """One way that the coming seasons could go. Players are numbered within the world."""

    cards: np.ndarray  # [season, player, week], packed by `pack_weeks`
    position: np.ndarray  # [player]
    priority: np.ndarray  # [season, player]: who is kept; all differ, and below 0 is not yet here
    rookies: list[np.ndarray]  # [season][rookie]: each draft's class, no larger than its picks
    wishes: list[np.ndarray]  # [season][team, rank]: that class in each manager's order
    free_agents: np.ndarray  # [team, place]: those whom this team can claim, padded with -1
    meetings: np.ndarray  # [team, opponent, schedule]: the set of weeks in which the two meet


class Start(NamedTuple):
    """Where the league stands."""

    draft_order: np.ndarray  # [slot]: that of a draft held before the first season
    weeks: np.ndarray  # [season]: the set of weeks still to be played
    half_wins: np.ndarray  # [season, team]: from games already played; a tie is one
    ticks: np.ndarray  # [season, team]: the points scored in those games


@compiled
def pack_weeks(
    points: np.ndarray,
    belief: np.ndarray,
    rows: np.ndarray,
    scale: np.ndarray,
    position: np.ndarray,
    errors: np.ndarray,
    error_rows: np.ndarray,
) -> np.ndarray:
    """Cards for players who live the season `rows[season, player]`, scaled; -1 is no season.

    `belief` is 0 for a missed week, and each row of `errors` multiplies a season's beliefs.
    """
    cards = np.zeros((*rows.shape, MAX_WEEKS), np.int32)
    for season in range(rows.shape[0]):
        for player in range(rows.shape[1]):
            row, error = rows[season, player], error_rows[season, player]
            if row < 0:
                continue
            size = scale[season, player]
            bit = 1 << (_SCORE_BITS + position[player])
            for week in range(MAX_WEEKS):
                ticks = np.int32(points[row, week] * size * TICKS_PER_POINT + SCORE_OFFSET + 0.5)
                steps = np.int32(belief[row, week] * size * errors[error, week] * _BELIEF_STEPS)
                believed, scored = np.minimum(steps, _BELIEF_MAX), np.minimum(ticks, _SCORE_MASK)
                card = believed << _BELIEF_SHIFT | bit | np.maximum(scored, 0)
                cards[season, player, week] = card if belief[row, week] > 0 else 0
    return cards


class Runs(NamedTuple):
    """Run 0 is the league without a trade, and each later run has one.

    A squad is one team in one run: first every team of run 0, then the two sides of each trade.
    """

    team: np.ndarray  # [squad]
    rosters: np.ndarray  # [squad, place], once the trade is made; padded with -1
    pick_owner: np.ndarray  # [season, round, run, team of origin]


class _Squads(NamedTuple):
    team: np.ndarray  # [squad]
    members: np.ndarray  # [squad, place]: the signed players, then the team's free agents
    signed: np.ndarray  # [squad]
    listed: np.ndarray  # [squad]: signed and free together


def play(rules: Format, world: World, start: Start, runs: Runs) -> np.ndarray:
    """For each `[season, squad]`, the schedules under which it makes the playoffs."""
    seasons, _, count, _ = runs.pick_owner.shape
    squads = _open(runs.team, runs.rosters, world.free_agents, sum(map(len, world.rookies)))
    order = np.tile(start.draft_order, (count, 1))
    scores = np.empty((len(runs.team), MAX_WEEKS), np.int32)
    berths = np.empty((seasons, len(runs.team)), np.int32)
    for season in range(seasons):
        taker = _hold_drafts(rules, world.wishes[season], runs.pick_owner[season], order)
        _sign_and_cut(rules, world.priority[season], world.rookies[season], taker, squads)
        _set_lineups(rules, world.cards[season], world.position, squads, scores)
        so_far = start.weeks[season], start.half_wins[season], start.ticks[season]
        _standings(rules, world.meetings, *so_far, runs.team, scores, order, berths[season])
    return berths


@compiled
def _open(team: np.ndarray, rosters: np.ndarray, free_agents: np.ndarray, rookies: int) -> _Squads:
    members = np.empty((len(team), rosters.shape[1] + free_agents.shape[1] + rookies + 1), np.int32)
    signed, listed = np.empty(len(team), np.int64), np.empty(len(team), np.int64)
    for squad in range(len(team)):
        count = 0
        for place in range(rosters.shape[1]):
            members[squad, count] = rosters[squad, place]
            count += rosters[squad, place] >= 0
        signed[squad] = count
        for place in range(free_agents.shape[1]):
            members[squad, count] = free_agents[team[squad], place]
            count += free_agents[team[squad], place] >= 0
        listed[squad] = count
    return _Squads(team, members, signed, listed)


@compiled
def _hold_drafts(
    rules: Format, wishes: np.ndarray, owner: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """The team that takes each `[run, rookie]`. A pick's owner takes the one whom he likes best."""
    teams, rookies = wishes.shape
    taker = np.full((len(order), rookies), -1, np.int32)
    looked = np.empty(teams, np.uint32)
    for run in range(len(order)):
        looked[:] = 0
        for round_ in range(len(owner)):
            backwards = rules.snake_draft and round_ % 2 == 1
            for turn in range(min(teams, rookies - round_ * teams)):
                team = owner[round_, run, order[run, teams - 1 - turn if backwards else turn]]
                while taker[run, wishes[team, looked[team]]] >= 0:
                    looked[team] += 1
                taker[run, wishes[team, looked[team]]] = team
    return taker


@compiled
def _sign_and_cut(
    rules: Format, priority: np.ndarray, rookies: np.ndarray, taker: np.ndarray, squads: _Squads
) -> None:
    """Sign the best of the roster, the rookies and the free agents. Whoever is cut is gone."""
    team_of, members, signed, listed = squads
    teams = len(members) - 2 * (len(taker) - 1)
    players, ranks = np.empty(members.shape[1], np.int32), np.empty(members.shape[1], np.int32)
    # The lowest priority that each team last kept, which is nearly right for its next squad.
    bars = np.zeros(teams, np.int64)
    for squad in range(len(members)):
        team, known = team_of[squad], listed[squad]
        run = max((squad - teams) // 2 + 1, 0)
        for place in range(known):
            players[place] = members[squad, place]
        total = known
        for rookie in range(len(rookies)):
            # Writing always and advancing sometimes avoids a branch that cannot be predicted.
            players[total] = rookies[rookie]
            total += taker[run, rookie] == team
        for place in range(total):
            ranks[place] = priority[players[place]]
        bar = bars[team] = _lowest_kept(ranks, total, rules.roster_limit, bars[team])

        count = unsigned = 0
        for place in range(total):
            kept = ranks[place] >= bar
            members[squad, count] = players[unsigned] = players[place]
            count += kept
            unsigned += (not kept) & (place >= signed[squad]) & (place < known)
        for place in range(unsigned):
            members[squad, count + place] = players[place]
        signed[squad], listed[squad] = count, count + unsigned


@compiled
def _lowest_kept(ranks: np.ndarray, total: int, limit: int, bar: np.int64) -> np.int64:
    """Move `bar`, a player at a time, until `limit` of the ranks reach it or it is 0."""
    kept = 0
    for place in range(total):
        kept += ranks[place] >= bar
    while kept > limit:
        lowest = np.int32(2**31 - 1)
        for place in range(total):
            lowest = min(lowest, ranks[place] if ranks[place] >= bar else np.int32(2**31 - 1))
        bar, kept = np.int64(lowest) + 1, kept - 1
    while kept < limit and bar > 0:
        highest = np.int32(0)
        for place in range(total):
            highest = max(highest, ranks[place] if ranks[place] < bar else np.int32(0))
        bar, kept = np.int64(highest), kept + 1
    return bar


@compiled
def _set_lineups(
    rules: Format, cards: np.ndarray, position: np.ndarray, squads: _Squads, scores: np.ndarray
) -> None:
    """Score each squad's weeks. Each week it may also start one free agent at each position."""
    _, members, signed, listed = squads
    # Numba unrolls a loop of constant length, but vectorises one whose length it must read.
    weeks = cards.shape[1]
    lanes = _SIDE_BY_SIDE * weeks
    # Depth charts as [position, depth, squad and week], with the best free agent at depth 0.
    charts = np.zeros((_POSITIONS, rules.roster_limit + 1, lanes), np.int32)
    starters = np.zeros((len(rules.slots), lanes), np.int32)
    depth, deepest = np.zeros(_POSITIONS, np.int64), np.zeros(_POSITIONS, np.int64)
    for first in range(0, len(members), _SIDE_BY_SIDE):
        count = min(_SIDE_BY_SIDE, len(members) - first)
        deepest[:] = 0
        for column in range(count):
            squad, offset = first + column, np.uint32(column * weeks)
            depth[:] = 0
            for place in range(listed[squad]):
                player = members[squad, place]
                at = position[player]
                depth[at] += place < signed[squad]
                row = depth[at] if place < signed[squad] else 0
                deepest[at] = max(deepest[at], row)
                for week in range(np.uint32(weeks)):
                    charts[at, row, offset + week] = max(
                        charts[at, row, offset + week], cards[player, week]
                    )
        for at in range(_POSITIONS):
            for row in range(deepest[at] + 1):
                # The better player takes the slot, and the other goes on to try the wider slots.
                for step in range(rules.routes.shape[1]):
                    slot = rules.routes[at, step]
                    if slot < 0:
                        break
                    allowed = np.int32(rules.slots[slot] << _SCORE_BITS)
                    for lane in range(count * weeks):
                        new, old = charts[at, row, lane], starters[slot, lane]
                        better = max(old, new if np.int32(new & allowed) else np.int32(0))
                        starters[slot, lane], charts[at, row, lane] = better, new + old - better
                for lane in range(lanes):
                    charts[at, row, lane] = 0
        totals = scores[first : first + count].reshape(-1)
        totals[:] = 0
        for slot in range(len(starters)):
            for lane in range(len(totals)):
                card, starters[slot, lane] = starters[slot, lane], 0
                totals[lane] += (card & _SCORE_MASK) - SCORE_OFFSET if card else 0


@compiled
def _standings(
    rules: Format,
    meetings: np.ndarray,
    to_play: int,
    half_wins: np.ndarray,
    ticks: np.ndarray,
    team_of: np.ndarray,
    scores: np.ndarray,
    order: np.ndarray,
    berths: np.ndarray,
) -> None:
    """Rank by wins, then points, under every schedule. Exact ties go to the later team.

    A run with a trade starts from the games of run 0, and turns over those that now go otherwise.
    """
    (teams, _, schedules), weeks = meetings.shape, scores.shape[1]
    base_beats = np.zeros((teams, teams), np.uint16)  # the weeks in which one outscores the other
    base_won, won = np.zeros((teams, schedules), np.uint16), np.zeros((teams, schedules), np.uint16)
    record, ahead = np.empty((teams, schedules), np.int16), np.empty(schedules, np.int16)
    squad_of, points = np.empty(teams, np.int64), np.empty(teams, np.int64)
    scored = np.zeros(len(scores), np.int64)
    bits = np.zeros(weeks, np.int32)  # 0 for a week that is not to be played
    for week in range(weeks):
        bits[week] = to_play & 1 << week
        for squad in range(len(scores) if bits[week] else 0):
            scored[squad] += scores[squad, week]
    for run in range(len(order)):
        first, stop = (teams + 2 * run - 2, teams + 2 * run) if run else (0, teams)
        for team in range(teams):
            squad_of[team] = team
            for schedule in range(schedules):
                won[team, schedule] = base_won[team, schedule]
        for squad in range(first, stop):
            squad_of[team_of[squad]] = squad
        for squad in range(first, stop):
            team = team_of[squad]
            for other in range(teams):
                rival = squad_of[other]
                if first <= rival <= squad:
                    continue
                beats, edge = np.int32(0), np.int32(team > other)
                for week in range(weeks):
                    wins = np.int32(scores[squad, week] + edge) > scores[rival, week]
                    beats = np.int32(beats + (bits[week] & -np.int32(wins)))
                mine = np.uint16(beats ^ base_beats[team, other])
                theirs = np.uint16(to_play ^ beats ^ base_beats[other, team])
                if run == 0:
                    base_beats[team, other], base_beats[other, team] = mine, theirs
                for winner, turned in ((np.int64(team), mine), (other, theirs)):
                    for schedule in range(schedules if turned else 0):
                        won[winner, schedule] ^= meetings[team, other, schedule] & turned
        for team in range(teams if run == 0 else 0):
            for schedule in range(schedules):
                base_won[team, schedule] = won[team, schedule]

        for team in range(teams):
            points[team] = (ticks[team] + scored[squad_of[team]]) * teams + team
        for team in range(teams):
            halves, outscored = half_wins[team], 0
            for other in range(teams):
                outscored += points[team] > points[other]
            for week in range(weeks if rules.median_games else 0):
                mine, lower = scores[squad_of[team], week], 0
                for other in range(teams):
                    lower += mine + (team > other) > scores[squad_of[other], week]
                halves += 2 * (2 * lower >= teams) * (bits[week] > 0)
            so_far = np.int16(halves * MAX_TEAMS + outscored)
            for schedule in range(schedules):
                record[team, schedule] = so_far + 2 * MAX_TEAMS * _count_weeks(won[team, schedule])
        for squad in range(first, stop):
            team, places = team_of[squad], np.int16(rules.playoff_places)
            ahead[:] = 0
            for other in range(teams):
                for schedule in range(schedules):
                    ahead[schedule] += record[other, schedule] > record[team, schedule]
            qualified = np.int32(0)
            for schedule in range(schedules):
                qualified = np.int32(qualified + (ahead[schedule] < places))
            berths[squad] = qualified
        # The first schedule is the one that the next draft follows.
        for team in range(teams):
            behind = 0
            for other in range(teams):
                behind += record[other, 0] < record[team, 0]
            order[run, behind] = team


@compiled
def _count_weeks(weeks: np.uint16) -> np.uint16:
    """The bits that are set, added up in pairs, fours and eights."""
    twos = np.uint16(weeks - np.uint16(weeks >> 1 & 0x5555))
    fours = np.uint16((twos & 0x3333) + (twos >> 2 & 0x3333))
    eights = np.uint16(np.uint16(fours + (fours >> 4)) & 0x0F0F)
    return np.uint16(np.uint16(eights + (eights >> 8)) & 0x1F)
