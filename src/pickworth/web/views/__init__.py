"""The desk's views. Each reads its fields from the form, and calls the library."""

from pickworth.web.answer import View
from pickworth.web.form import Form
from pickworth.web.views import league, lookup, trade

VIEWS = {
    "trade": View("Trade", "Judge a trade", ("give", "get", "legs"), trade.judge),
    "find": View("Find", "Find a likely package", ("mine", "theirs", "pick"), league.find),
    "capital": View("Capital", "Each team's draft capital", (), league.capital),
    "history": View("History", "Real trades, graded", (), league.history),
    "player": View("Player", "What a player would cost", ("player",), lookup.player),
    "charts": View("Charts", "Picks and value charts", (), lookup.charts),
}


def view_of(form: Form) -> str:
    if form["view"] in VIEWS:
        return form["view"]
    asked = (name for name, view in VIEWS.items() if any(form[each] for each in view.asked_by))
    return next(asked, "trade")
