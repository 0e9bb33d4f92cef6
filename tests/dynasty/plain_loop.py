"""The simulation written the obvious way, as an oracle and a baseline for the fast one."""

import numpy as np

from pickworth.dynasty.league import POSITIONS, SLOTS, Pick
from pickworth.dynasty.valuation import cast_of


def ticks(card):
    return card % 2**14 - 2048


def week_score(rules, world, season, week, roster, free):
    def card(player):
        return int(world.cards[season, player, week])

    choices = list(roster)
    for position in range(len(POSITIONS)):
        there = [player for player in free if world.position[player] == position]
        choices += [max(there, key=card)] if there else []
    choices = sorted((player for player in choices if card(player)), key=card, reverse=True)
    total = 0
    for slot in sorted(rules.slots, key=lambda slot: len(SLOTS[slot])):
        for player in choices:
            if POSITIONS[world.position[player]] in SLOTS[slot]:
                choices.remove(player)
                total += ticks(card(player))
                break
    return total


def standings(rules, scores, meetings, so_far):
    """Teams from first to last under one schedule."""
    teams = range(rules.teams)
    played, wins, points = so_far or (0, [0] * rules.teams, [0] * rules.teams)
    wins, points = list(wins), [round(50 * each) for each in points]
    for week in range(played, rules.weeks):
        ranked = sorted(teams, key=lambda team: (scores[team][week], team))
        for place, team in enumerate(ranked):
            points[team] += scores[team][week]
            wins[team] += any(meetings[team][other] >> week & 1 for other in ranked[:place])
            wins[team] += rules.median_games and place >= rules.teams / 2
    return sorted(teams, key=lambda team: (wins[team], points[team], team), reverse=True)


def play(league, world, trade=None, others=None):
    """Playoff odds as [season, team], and the scores. Teams not in the trade score `others`."""
    rules, teams = league.rules, range(league.rules.teams)
    moved = {}
    if trade:
        moved = dict.fromkeys(trade.gives, trade.second) | dict.fromkeys(trade.gets, trade.first)

    def owner(asset):
        return moved.get(asset, league.owner(asset))

    rostered = cast_of(league, ()).tolist()
    rosters = [[n for n, player in enumerate(rostered) if owner(player) == team] for team in teams]
    free = [[player for player in world.free_agents[team] if player >= 0] for team in teams]
    seasons, schedules = len(world.cards), world.meetings.shape[2]
    odds, order, history = np.zeros((seasons, rules.teams)), list(league.draft_order or teams), []
    for season in range(seasons):
        left = set(range(len(world.rookies[season])))
        for round_ in range(1, rules.draft_rounds + 1):
            for origin in order[::-1] if rules.snake_draft and round_ % 2 == 0 else order:
                team = owner(Pick(league.season + season, round_, origin))
                for rookie in world.wishes[season][team]:
                    if rookie in left:
                        left.remove(rookie)
                        rosters[team].append(world.rookies[season][rookie])
                        break
        priority = world.priority[season]
        for team in teams:
            here = [player for player in rosters[team] + free[team] if priority[player] >= 0]
            rosters[team] = sorted(here, key=priority.__getitem__)[-rules.roster_limit :]
            free[team] = [player for player in free[team] if player not in rosters[team]]
        scores = [
            others[season][team]
            if others and team not in (trade.first, trade.second)
            else [
                week_score(rules, world, season, w, rosters[team], free[team])
                for w in range(rules.weeks)
            ]
            for team in teams
        ]
        history.append(scores)
        so_far = None if season else league.standings
        for schedule in range(schedules):
            table = standings(rules, scores, world.meetings[:, :, schedule].tolist(), so_far)
            odds[season, table[: rules.playoff_places]] += 100 / schedules
            if schedule == 0:
                order = table[::-1]
    return odds, history
