"""`pickworth dynasty`: a fantasy league's outlook, and a trade's worth to both teams."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from pickworth.cli.options import Column, chosen_columns
from pickworth.cli.output import note, print_json, print_table, wrapped
from pickworth.core.errors import UserError
from pickworth.core.left_out import LeftOutRows

if TYPE_CHECKING:
    from pickworth.dynasty.advice import Advice


def _rule(name: str, text: str) -> Any:
    return typer.Option(name, help=f"Roster files: {text}", show_default=False)


def command(
    league: Annotated[
        str, typer.Argument(help="A Sleeper league id, a folder of its JSON, or a roster file.")
    ],
    give: Annotated[str | None, typer.Argument(help="What one team sends.")] = None,
    get: Annotated[str | None, typer.Argument(help="What it receives.")] = None,
    team: Annotated[str | None, typer.Option(help="Who sends GIVE, if no player says.")] = None,
    partner: Annotated[str | None, typer.Option(help="Who sends GET, likewise.")] = None,
    slots: Annotated[
        str | None,
        _rule("--slots", "the lineup (QB,2RB,3WR,TE,2FLEX); SF is superflex."),
    ] = None,
    scoring: Annotated[
        str | None, _rule("--scoring", "ppr (default), half or standard, and rules like pass_td=6.")
    ] = None,
    playoff_places: Annotated[
        int | None, _rule("--playoff-places", "by default half of the teams.")
    ] = None,
    roster_limit: Annotated[
        int | None, _rule("--roster-limit", "by default the largest roster.")
    ] = None,
    weeks: Annotated[int | None, _rule("--weeks", "weeks before the playoffs (14).")] = None,
    draft_rounds: Annotated[int | None, _rule("--draft-rounds", "rookie rounds (4).")] = None,
    median: Annotated[bool, _rule("--median", "a weekly game against the median.")] = False,
    season: Annotated[int | None, _rule("--season", "by default the first not yet over.")] = None,
    column: Column = None,
    futures: Annotated[
        int | None, typer.Option(min=2, max=100_000, help="Futures to simulate (480).")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="By default the config's.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Value a dynasty fantasy trade by the change in playoff odds.

    \b
      pickworth dynasty 1048273645
      pickworth dynasty 1048273645 "Josh Allen" "Drake Maye, 2027 R1"

    A folder holds Sleeper's league.json, rosters.json and traded_picks.json, and may hold
    users.json, draft.json and players.json. A roster file has columns for the owner and the
    player; a row such as "2027 R1 from Ann" is a pick that the team has acquired.
    """
    if give is not None and get is None:
        raise UserError('A trade has two sides, as in "Josh Allen" "Drake Maye, 2027 R1".')
    if give is None and (team or partner):
        raise UserError("--team and --partner say who makes a trade, but no trade was given.")

    from pickworth.core.config.load import load_config
    from pickworth.dynasty.advice import Adviser, open_league
    from pickworth.dynasty.data import read_football
    from pickworth.dynasty.house_rules import HouseRules
    from pickworth.dynasty.settings import FUTURES
    from pickworth.dynasty.typed import parse_trade

    config = load_config()
    options: dict[str, Any] = {
        "slots": slots,
        "scoring": scoring,
        "playoff_places": playoff_places,
        "roster_limit": roster_limit,
        "weeks": weeks,
        "draft_rounds": draft_rounds,
        "median_games": median or None,
        "season": season,
    }
    chosen = {name: value for name, value in options.items() if value is not None}
    house, columns = HouseRules(**chosen) if chosen else None, chosen_columns(column)
    football = read_football(None)
    found, notes = open_league(league, football, house, columns)
    for text in notes:
        note(wrapped(text, "  "))
    trade = None
    if give is not None and get is not None:
        trade = parse_trade(give, get, found, football.directory, team, partner)
    advice = Adviser(found, football).advise(
        trade, futures or FUTURES, config.seed if seed is None else seed, config.dynasty.managers
    )
    for text in advice.notes:
        note(wrapped(text, "  "))
    if json:
        left_out = LeftOutRows(found.left_out).records()
        print_json(vars(advice) | {"notes": notes + advice.notes, "left_out": left_out})
        return
    print(wrapped(f"Playoff odds in percent: {found.rules}."))
    _print_outlook(advice)
    if trade:
        _print_trade(advice)


def _print_outlook(advice: Advice) -> None:
    rows = [
        (
            team["team"],
            team["outlook"],
            *(f"{odds:.0f}" for odds in team["playoff_odds"]),
            f"{team['market']:,.0f}",
        )
        for team in sorted(advice.teams, key=lambda team: -team["playoff_odds"][0])
    ]
    print_table(["Team", "Outlook", *map(str, advice.seasons), "Players' price"], rows, left=2)


def _print_trade(advice: Advice) -> None:
    from pickworth.dynasty.league import GRADED_SEASONS
    from pickworth.dynasty.valuation import RANGE

    print()
    for side in advice.sides:
        print(wrapped(f"{side['team']} gets {', '.join(side['gets']) or 'nothing'}.", "  "))
    print()
    labels = [
        *map(str, advice.seasons),
        "Worth, in points of playoff odds",
        "Simulation error",
        f"{RANGE:.0%} of futures fall within",
        "Chance that it gains",
        "Chance that it loses",
        "Market price received",
        "Market price sent",
        "Market's view",
        f"First {GRADED_SEASONS} seasons: the model",
        "  corrected by the market",
    ]
    columns = [
        [
            *(
                f"{before:.0f}% to {before + change:.0f}% ({change:+.1f})"
                for before, change in zip(side["odds_before"], side["change"], strict=True)
            ),
            f"{side['value']:+.1f}",
            f"±{side['standard_error']:.1f}",
            f"{side['low']:+.0f} to {side['high']:+.0f}",
            f"{side['chance_gain']:.0%}",
            f"{side['chance_loss']:.0%}",
            f"{side['market']['gets']:,.0f}",
            f"{side['market']['gives']:,.0f}",
            f"{side['market']['net']:+,.0f}",
            f"{side['graded_value']:+.1f}",
            f"{side['corrected_value']:+.1f}",
        ]
        for side in advice.sides
    ]
    names = (side["team"] for side in advice.sides)
    print_table(["", *names], zip(labels, *columns, strict=True))
