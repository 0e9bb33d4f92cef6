"""The verdict on a trade of two sides, or on a deal among more teams."""

from itertools import groupby
from math import inf
from typing import NamedTuple

from pickworth.core.teams import nickname, team_code
from pickworth.draft.desk import assets, verdict_tables
from pickworth.draft.desk.assets import Side
from pickworth.draft.desk.holdings import pick_record
from pickworth.draft.desk.results import Verdict
from pickworth.draft.desk.verdict import judge_deal, judge_trade
from pickworth.web.answer import Answer, Listing
from pickworth.web.form import Form, between

TEAM_OF = {"give": "you", "get": "them"}  # each side's field, and that of its team
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


class Choice(NamedTuple):
    """One of a team's picks, as a button."""

    label: str
    typed: str


def judge(form: Form) -> Answer:
    answer = Answer()
    if not form["legs"]:
        _add_choices(form, answer)
    if verdicts := verdicts_of(form):
        answer.extras["verdicts"] = verdicts
        answer.extras["charts"] = verdicts[0].charts
        answer.listings = _listings(verdicts)
        answer.remarks = [*(each for v in verdicts for each in v.remarks), *answer.remarks]
    return answer


def verdicts_of(form: Form) -> list[Verdict]:
    """One verdict, or one for each team of a deal. None where a field is empty or wrong."""
    options = form.pricing(norm=form.number("norm", float, "2", between(0.1, inf)))
    if legs := [line for line in form["legs"].splitlines() if line.strip()]:
        with form.blaming("legs"):
            verdicts = list(judge_deal(legs, **options).values())
            return [] if form.errors else verdicts
        return []

    def side(text: str) -> Side:
        parsed = assets.parse_side(text, form.season)
        assets.check_distinct(parsed, ())
        return parsed

    give, get = form.read("give", side), form.read("get", side)
    if give and get and not form.errors.keys() - TEAM_OF.values():
        with form.blaming("get"):
            return [judge_trade(give, get, quarterback=form.quarterback, **options)]
    return []


def _add_choices(form: Form, answer: Answer) -> None:
    teams = {side: form.read(field, team_code) for side, field in TEAM_OF.items()}
    first = next((TEAM_OF[side] for side, team in teams.items() if team), None)
    if not (first and (holdings := form.holdings(first))):
        return
    answer.remarks, answer.extras["as_of"] = holdings.remarks, holdings.as_of
    for side, team in teams.items():
        with form.blaming(TEAM_OF[side]):
            picks = (
                [pick_record(pick, form.season) for pick in holdings.picks_of(team)] if team else []
            )
            picks.sort(key=lambda pick: (pick["season"], pick["round"], pick["number"] or 0))
            answer.extras[side] = {
                season: [Choice(_label(pick, team), pick["pick"]) for pick in of_season]
                for season, of_season in groupby(picks, lambda pick: pick["season"])
            }


def _label(pick: dict, team: str | None) -> str:
    origin = pick["original"] not in (None, team) and f" ({nickname(pick['original'])})"
    return f"{pick['number'] or ORDINALS[pick['round'] - 1]}{origin or ''}"


def _listings(verdicts: list[Verdict]) -> list[Listing]:
    first = verdicts[0]
    main = verdict_tables.main_charts(first)
    if first.team:
        caption = "Each team's gain, in each chart's own points"
        tables = [verdict_tables.balances_table(verdicts, names) for names in (main, None)]
    elif not first.picks_both_ways:
        return []  # a chart would count that side as nothing
    else:
        caption = "Both sides, in each chart's own points"
        tables = [verdict_tables.charts_table(first, names) for names in (main, None)]
    listings = [
        Listing("main", caption, tables[0]),
        Listing("verdict", "On every chart", tables[1], folded=True),
    ]
    if first.nearest:
        nearest = verdict_tables.nearest_table(first)
        listings.append(Listing("nearest", "Real trades most like this one", nearest))
    return listings
