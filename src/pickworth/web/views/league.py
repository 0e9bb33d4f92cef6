"""The views of the real league: likely packages, draft capital and past trades."""

from pickworth.core.teams import team_code
from pickworth.draft.desk import assets
from pickworth.draft.desk.capital import draft_capital
from pickworth.draft.desk.found import LIKELY
from pickworth.draft.desk.history import wording
from pickworth.draft.desk.history.search import find_history
from pickworth.draft.desk.packages import find_packages
from pickworth.draft.desk.search_parties import team_named
from pickworth.draft.trades.holdings import DRAFTS_AHEAD
from pickworth.draft.trades.notation import check_number, format_asset, parse_pick
from pickworth.draft.trades.stored import trades_of
from pickworth.web.answer import Answer, Fields, Listing
from pickworth.web.form import Form, between

TRADES_SHOWN = 100


def find(form: Form) -> Answer:
    options = form.pricing(
        rank_by=form.chart("rank_by", LIKELY) or LIKELY,
        max_picks=form.number("max_picks", int, "4", between(1, 20)) or 4,
    )
    for side in ("mine", "theirs"):
        form.read(side, lambda text: team_named(text) or assets.parse_side(text, form.season))
    form.read("pick", lambda text: parse_pick(text, form.season))
    if form.order:
        form.holdings("order")
    if form.errors or not (form["mine"] and form["pick"]):
        return Answer()
    options["down_from" if form["move"] == "down" else "up_to"] = form["pick"]
    same_kind = bool(team_named(form["mine"])) == bool(
        not form["theirs"] or team_named(form["theirs"])
    )
    with form.blaming("pick" if same_kind else "theirs"):
        found = find_packages(
            form["mine"],
            form["theirs"] or None,
            order=form.order if team_named(form["mine"]) else None,
            quarterback=form.quarterback,
            **options,
        )
        links: list[Fields] = [
            {
                "view": "trade",
                "give": " ".join(format_asset(pick, form.season) for pick in package.give),
                "get": " ".join(format_asset(pick, form.season) for pick in package.get),
                **dict.fromkeys(("legs", "you", "them")),
            }
            for package in found.packages
        ]
        listing = Listing("packages", "The packages", found.table(), links, "Judge")
        extras = {"assumption": found.assumption}
        return Answer(found.headline, [listing] * bool(links), found.remarks, extras)
    return Answer()


def capital(form: Form) -> Answer:
    team = form.read("holder", team_code)
    options = form.pricing(
        chart=form.chart("chart") or "market",
        drafts=form.number("drafts", int, "1", between(1, DRAFTS_AHEAD)) or 1,
    )
    if form.holdings("season") and not form.errors:
        with form.blaming("holder"):
            ranked = draft_capital(team, order=form.order, **options)
            listing = Listing("capital", "Its picks" if team else "The teams", ranked.table())
            if not team:
                listing.links = [{"holder": each.team} for each in ranked.teams]
                listing.link_text = "Picks"
            return Answer(str(ranked), [listing], ranked.remarks)
    return Answer()


def history(form: Form) -> Answer:
    form.read("years", trades_of)
    team = form.read("trader", team_code)
    pick = form.number("number", int, "12", check_number)
    if not form.errors:
        with form.blaming("name"):
            found = find_history(form["years"] or None, team, pick, form["name"] or None)
            trades = wording.trade_rows(found.trades[:TRADES_SHOWN])
            records = wording.record_rows(found.records)
            listings = [
                Listing.of_text("trades", "The trades", wording.TRADE_HEADER, trades, 5),
                Listing.of_text("records", "Teams' records", wording.RECORD_HEADER, records, 1),
            ]
            more = f". The latest {TRADES_SHOWN} are listed" * (len(found) > TRADES_SHOWN)
            return Answer(
                f"{found.summary()}{more}.",
                [each for each in listings[:: -1 if more else 1] if each.table.rows],
                [wording.ABOUT_RECORDS] * bool(records) + found.remarks,
            )
    return Answer()
