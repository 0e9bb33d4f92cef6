"""The views that look one thing up: a player, or a pick on every chart."""

from pickworth.draft.desk import verdict_tables, wording
from pickworth.draft.desk.assets import parse_day
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.pick import describe_pick
from pickworth.draft.desk.player import AmbiguousPlayer, price_player
from pickworth.draft.trades.notation import check_number
from pickworth.web.answer import Answer, Listing
from pickworth.web.form import Form


def player(form: Form) -> Answer:
    day = form.read("as_of", parse_day)
    if form["player"] and not form.errors:
        with form.blaming("player"):
            try:
                price = price_player(form["player"], day)
            except AmbiguousPlayer as doubt:
                return Answer("Which one do you mean?", extras={"choices": doubt.choices})
            listings = [
                Listing.of_text("drivers", "How the price builds up", *price.driver_rows(), 1),
                Listing.of_text(
                    "similar", "Real trades of similar players", *price.comparable_rows(), 3
                ),
            ]
            return Answer(price.headline(), [x for x in listings if x.table.rows], price.notes)
    return Answer()


def charts(form: Form) -> Answer:
    known = open_context().charts
    values = verdict_tables.values_table(list(known.values()))
    answer = Answer(
        listings=[Listing("charts", "Every pick on every chart", values)],
        remarks=[wording.origins(known.values())],
        extras={"charts": known},
    )
    if pick := form.number("lookup", int, "32", check_number):
        outlook = describe_pick(pick)
        chances = Listing.of_text("chances", "By position", *outlook.position_rows(), 1)
        answer.headline, answer.remarks = outlook.headline(), [*outlook.notes, *answer.remarks]
        answer.listings.insert(0, chances)
    return answer
