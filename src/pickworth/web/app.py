"""One page for trades, searches and charts. Its address holds all that was typed."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import Flask, Response, abort, render_template, request
from markupsafe import Markup

from pickworth.core.errors import UserError
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk import wording
from pickworth.draft.desk.assets import next_draft
from pickworth.draft.desk.book import open_book
from pickworth.draft.desk.results import Found
from pickworth.files import as_text
from pickworth.web import query
from pickworth.web.picture import picture

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(host_names: Collection[str] | None = None) -> Flask:
    """The WSGI app. With `host_names`, it answers to those alone."""
    open_book()  # a damaged file should stop the server now, not fail each request
    app = Flask(__name__)
    app.jinja_options = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    helpers = {"picture": picture, "link": _link, "judged": _judged}
    app.jinja_env.globals.update(helpers, wording=wording, zip=zip)
    app.add_url_rule("/", view_func=page)
    app.add_url_rule("/verdict.svg", view_func=verdict_svg)
    app.add_url_rule("/verdict.csv", view_func=verdict_csv)
    app.add_url_rule("/packages.csv", view_func=packages_csv)
    app.add_url_rule("/charts.csv", view_func=charts_csv)

    @app.before_request
    def check_host() -> None:
        if host_names and urlsplit(f"//{request.host}").hostname not in host_names:
            abort(400, "This server does not answer to that host name.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(UserError)
    def refuse(error: UserError) -> Response:
        return Response(f"{error}\n", 400, mimetype="text/plain")

    return app


def page() -> str:
    book = open_book()
    shown: dict[str, Any] = {}
    for name, fields, answer in (
        ("verdicts", query.TRADE_FIELDS, query.verdicts),
        ("found", query.SEARCH_FIELDS, query.packages),
    ):
        try:
            shown[name] = answer(request.args) if query.asks_for(request.args, fields) else None
        except UserError as error:
            shown[f"{name}_error"] = str(error)
    return render_template(
        "page.html",
        typed=request.args,
        book=book,
        next_draft=next_draft(),
        charts_table=_charts_table(tuple(book.charts.values())),
        **shown,
    )


def verdict_svg() -> Response:
    verdicts = query.verdicts(request.args)
    teams = {verdict.team: verdict for verdict in verdicts}
    chosen = teams.get(request.args.get("team"), verdicts[0])
    return Response(picture(chosen), mimetype="image/svg+xml")


def verdict_csv() -> Response:
    return _csv(*wording.verdict_records(query.verdicts(request.args)))


def packages_csv() -> Response:
    return _csv(*wording.package_records(query.packages(request.args)))


def charts_csv() -> Response:
    table = wording.values_table(list(open_book().charts.values()))
    return _csv(table.header, table.keys)


def _csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Response:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in (header, *rows))
    attachment = {"Content-Disposition": "attachment"}
    return Response(text.getvalue(), mimetype="text/csv", headers=attachment)


@lru_cache(maxsize=1)
def _charts_table(charts: tuple[Chart, ...]) -> Markup:
    return Markup(render_template("charts.html", table=wording.values_table(charts)))


def _link(path: str, **changes: str | None) -> str:
    """An address on this server that keeps what was typed."""
    fields = request.args.to_dict() | changes
    return f"{path}?{urlencode({name: text for name, text in fields.items() if text})}"


def _judged(found: Found) -> list[str]:
    """The address of each package's verdict."""
    rows = wording.packages_table(found).rows
    return [_link("./", give=give, get=get, legs=None) for give, get, *_ in rows]
